#include "fix/syntax_scene.h"

#include <string.h>

enum { TAB_WIDTH = 4 };

static Row start_row(const Scene *scene, uint32_t token, uint32_t number) {
  Row row = {.first = token, .number = number, .is_directive = lexed_is(&scene->lexed, token, "#")};
  row.margin = sources_line(scene->sources, scene->file, number);
  const char *text = scene->lexed.text.data;
  row.margin.end = row.margin.begin + (uint32_t)strspn(text + row.margin.begin, " \t");
  for (uint32_t at = row.margin.begin; at < row.margin.end; at++)
    row.indent += text[at] == '\t' ? TAB_WIDTH - row.indent % TAB_WIDTH : 1;
  return row;
}

bool scene_open(Scene *scene) {
  scene->file = scene->error->span.file;
  Bytes text = sources_file(scene->sources, scene->file)->text;
  scene->lexed = lexer_split(scene->out, text, scene->file);
  scene->newline = strstr(text.data, "\r\n") ? "\r\n" : "\n";
  uint32_t count = scene->lexed.count;
  if (!count)
    return false;
  Row *rows = ARENA_ARRAY(scene->out, Row,
                          MIN(count, sources_file(scene->sources, scene->file)->line_count));
  uint32_t *row_of = ARENA_ARRAY(scene->out, uint32_t, count);
  for (uint32_t token = 0; token < count; token++) {
    uint32_t number = sources_position(scene->sources, scene_span(scene, token)).line;
    if (!token || rows[scene->row_count - 1].number != number)
      rows[scene->row_count++] = start_row(scene, token, number);
    rows[scene->row_count - 1].last = token;
    row_of[token] = scene->row_count - 1;
  }
  scene->rows = rows;
  scene->row_of = row_of;
  scene->at = MAX(lexed_at(&scene->lexed, scene->error->span.begin + 1), 1) - 1;
  const Row *row = scene_row(scene, scene->at);
  bool looks_back = scene->at && row->first == scene->at && !row[-1].is_directive;
  scene->first = looks_back ? row[-1].first : row->first;
  scene->last = row->last;
  return true;
}

Span scene_span(const Scene *scene, uint32_t token) {
  return scene->lexed.tokens[token].span;
}

Span scene_before(const Scene *scene, uint32_t token) {
  Span span = scene_span(scene, token);
  return (Span){span.file, span.begin, span.begin};
}

Span scene_after(const Scene *scene, uint32_t token) {
  Span span = scene_span(scene, token);
  return (Span){span.file, span.end, span.end};
}

const Row *scene_row(const Scene *scene, uint32_t token) {
  return &scene->rows[scene->row_of[token]];
}

const char *scene_text(const Scene *scene, uint32_t token) {
  return bytes_copy(scene->out, lexed_text(&scene->lexed, token)).data;
}

bool scene_is(const Scene *scene, uint32_t token, const char *words) {
  Bytes text = lexed_text(&scene->lexed, token);
  while (*words) {
    size_t size = strcspn(words, " ");
    if (bytes_equal(text, (Bytes){words, size}))
      return true;
    words += size + (words[size] == ' ');
  }
  return false;
}

static bool has_kind(const Scene *scene, uint32_t token, TokenKind kind) {
  return token < scene->lexed.count && scene->lexed.tokens[token].kind == kind;
}

bool scene_is_name(const Scene *scene, uint32_t token) {
  return has_kind(scene, token, TOKEN_IDENTIFIER);
}

bool scene_ends_operand(const Scene *scene, uint32_t token) {
  return scene_is_name(scene, token) || has_kind(scene, token, TOKEN_LITERAL) ||
         scene_is(scene, token, ") ] ++ --");
}

bool scene_starts_operand(const Scene *scene, uint32_t token) {
  return scene_is_name(scene, token) || has_kind(scene, token, TOKEN_LITERAL) ||
         scene_is(scene, token, "( ! & sizeof");
}

bool scene_says(const Scene *scene, const char *part_of_message) {
  return strstr(scene->error->message, part_of_message) != NULL;
}

uint32_t scene_partner(const Scene *scene, uint32_t token) {
  const Lexed *lexed = &scene->lexed;
  const char *pair = scene_is(scene, token, "( )")   ? "()"
                     : scene_is(scene, token, "[ ]") ? "[]"
                                                     : "{}";
  uint32_t step = (uint32_t)lexed_bracket(lexed, token);
  for (int depth = 0; step && token < lexed->count; token += step) {
    depth += scene_excess(lexed, pair, token, token + 1);
    if (!depth)
      return token;
  }
  return lexed->count;
}

Span scene_removal(const Scene *scene, uint32_t first, uint32_t last) {
  const Row *row = scene_row(scene, first);
  Span span = {scene->file, scene_span(scene, first).begin, scene_span(scene, last).end};
  const char *text = scene->lexed.text.data;
  uint32_t end = span.end + (uint32_t)strspn(text + span.end, " \t\r");
  if (span.begin == row->margin.end && text[end] == '\n')
    return (Span){scene->file, row->margin.begin, end + 1};
  return span;
}

Replacement scene_line_above(const Scene *scene, const Row *row, Span margin, const char *text) {
  // Something other than blanks, such as the end of a comment, may come before the first token.
  Span place = scene_before(scene, row->first);
  if (place.begin == row->margin.end)
    place.begin = place.end = row->margin.begin;
  Bytes blanks = margin.file ? sources_text(scene->sources, margin) : bytes_of("");
  return REPLACE(
      place, arena_printf(scene->out, "%.*s%s%s", BYTES_ARGUMENTS(blanks), text, scene->newline));
}

int scene_excess(const Lexed *lexed, const char *pair, uint32_t begin, uint32_t end) {
  int excess = 0;
  for (uint32_t token = begin; token < end; token++) {
    char first = lexed->text.data[lexed->tokens[token].span.begin];
    excess += (first == pair[0]) - (first == pair[1]);
  }
  return excess;
}

void scene_propose_all(Scene *scene, double cost, const Replacement *replacements, uint32_t count,
                       const char *why, ...) {
  for (uint32_t index = 1; index < count; index++)
    if (replacements[index].span.begin < replacements[index - 1].span.end)
      return;
  if (!count)
    return;
  va_list arguments;
  va_start(arguments, why);
  g_autofree char *sentence = g_strdup_vprintf(why, arguments);
  va_end(arguments);
  Mend mend = {(float)cost,
               {count, arena_copy(scene->out, replacements, count * sizeof(Replacement))},
               arena_string(scene->out, sentence)};
  g_array_append_val(scene->mends, mend);
}
