// Mends for punctuation: clang's own, quotes, semicolons, and one wrong mark beside the error.
#include "fix/syntax_scene.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 400 }; // in which a quote's place is sought

static void propose_fixits(Scene *scene) {
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(Replacement));
  for (guint index = 0; index < scene->fixits->len; index++) {
    const FrontFixit *fixit = &g_array_index(scene->fixits, FrontFixit, index);
    if (fixit->error.file != scene->file || fixit->error.begin != scene->error->span.begin ||
        fixit->span.file != scene->file)
      continue;
    Replacement part = REPLACE(fixit->span, arena_string(scene->out, fixit->text));
    g_array_append_val(parts, part);
  }
  if (!parts->len)
    return;
  const Replacement *first = (const Replacement *)parts->data;
  g_autofree char *old = g_strstrip(
      g_strndup(scene->lexed.text.data + first->span.begin, first->span.end - first->span.begin));
  g_autofree char *new = g_strstrip(g_strdup(first->text.data));
  const char *why = !*old  ? arena_printf(scene->out, "A `%s` is missing.", new)
                    : *new ? arena_printf(scene->out, "This `%s` should be `%s`.", old, new)
                           : arena_printf(scene->out, "This `%s` should not be there.", old);
  // clang's answer to most confusion is a semicolon, which is seldom right in the middle of a line.
  uint32_t next = lexed_at(&scene->lexed, first->span.end);
  bool is_doubtful =
      *new == ';' && next < scene->lexed.count &&scene_row(scene, next)->first != next;
  scene_propose_all(scene, is_doubtful ? 1.8 : 1, first, parts->len, "%s", why);
}

// ---- Characters and quotes ----------------------------------------------------------------------

static bool is_unclosed(const Lexed *lexed, uint32_t token) {
  Bytes text = lexed_text(lexed, token);
  if (text.data[0] != '"' && text.data[0] != '\'')
    return false;
  size_t at = 1;
  while (at < text.size && text.data[at] != text.data[0])
    at += text.data[at] == '\\' ? 2 : 1;
  return at >= text.size;
}

// What word processors and slides put in place of C's marks. One edit mends them all.
static void propose_plain_characters(Scene *scene) {
  static const char *const lookalikes[][2] = {
      {"“", "\""}, {"”", "\""},     {"„", "\""},     {"‘", "'"},     {"’", "'"},    {"´", "'"},
      {"`", "'"},  {"–", "-"},      {"—", "-"},      {"−", "-"},     {"×", "*"},    {"÷", "/"},
      {"≤", "<="}, {"≥", ">="},     {"≠", "!="},     {"；", ";"},    {"，", ","},   {"（", "("},
      {"）", ")"}, {"\u037E", ";"}, {"\u00A0", " "}, {"\u200B", ""}, {"\uFEFF", ""}};
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(Replacement));
  for (uint32_t token = scene->first; token < scene->lexed.count; token++) {
    Span span = scene_span(scene, token);
    const char *text = scene->lexed.text.data;
    if ((text[span.begin] == '"' || text[span.begin] == '\'') && !is_unclosed(&scene->lexed, token))
      continue;
    for (uint32_t at = span.begin; at < span.end; at++) {
      for (size_t index = 0;
           (text[at] & 0x80 || text[at] == '`') && index < G_N_ELEMENTS(lookalikes); index++) {
        uint32_t size = (uint32_t)strlen(lookalikes[index][0]);
        if (strncmp(text + at, lookalikes[index][0], size) != 0)
          continue;
        Replacement part = REPLACE(((Span){scene->file, at, at + size}), lookalikes[index][1]);
        g_array_append_val(parts, part);
      }
    }
  }
  const Replacement *first = (const Replacement *)parts->data;
  if (parts->len && first->span.begin < scene_span(scene, scene->last).end)
    scene_propose_all(scene, 0.5, first, parts->len,
                      "C needs plain characters, and `%.*s` is not one of its marks.",
                      BYTES_ARGUMENTS(sources_text(scene->sources, first->span)));
}

// How far the string at `token` is from having an argument for each of its conversions.
static int format_mismatch(const Lexed *lexed, uint32_t token) {
  Bytes text = lexed_text(lexed, token);
  int wanted = 0;
  for (size_t at = 0; at + 1 < text.size; at++)
    if (text.data[at] == '%')
      wanted += text.data[++at] != '%';
  for (token = lexed_find(lexed, token, ","); lexed_is(lexed, token, ",");
       token = lexed_find(lexed, token + 1, ","))
    wanted--;
  return abs(wanted);
}

// The cost of a quote at `offset` of the line, or 0 if it cannot belong there.
static double quote_cost(Bytes line, uint32_t offset, char quote) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GString) text =
      g_string_insert_c(g_string_new_len(line.data, (gssize)line.size), offset, quote);
  Lexed lexed = lexer_split(scratch, (Bytes){text->str, text->len}, 0);
  for (uint32_t token = 0; token < lexed.count; token++)
    if (is_unclosed(&lexed, token))
      return 0;
  uint32_t token = lexed_at(&lexed, offset + 1) - 1;
  Bytes literal = lexed_text(&lexed, token);
  if (literal.data[0] != quote)
    return 0;
  double unpaired = abs(scene_excess(&lexed, "()", 0, lexed.count));
  if (quote == '\'')
    return literal.size == (literal.data[1] == '\\' ? 4U : 3U) ? 0.8 + unpaired : 0;
  const char *before = lexed_text(&lexed, token - 1).data;
  if (!strchr("(,={?:", *before) || !strchr("),;}:", *lexed_text(&lexed, token + 1).data))
    return 0;
  return 0.8 + unpaired + 0.4 * MIN(format_mismatch(&lexed, token), 2) +
         (literal.size == 2 ? 0.3 : 0);
}

static void propose_quotes(Scene *scene) {
  for (const Row *row = scene_row(scene, scene->first); row <= scene_row(scene, scene->last);
       row++) {
    Span span = sources_line(scene->sources, scene->file, row->number);
    Bytes line = sources_text(scene->sources, span);
    if (!is_unclosed(&scene->lexed, row->last) || line.size > LONGEST_LINE)
      continue;
    for (uint32_t offset = 0; offset <= line.size; offset++) {
      for (const char *quote = "\"'"; *quote; quote++) {
        double cost = quote_cost(line, offset, *quote);
        Span place = {scene->file, span.begin + offset, span.begin + offset};
        if (cost > 0)
          PROPOSE(scene, cost, REPLACE(place, *quote == '"' ? "\"" : "'"),
                  "A quote, `%c`, is missing.", *quote);
        // As in "hello'.
        if (offset < line.size && line.data[offset] == (*quote == '"' ? '\'' : '"')) {
          place.end++;
          PROPOSE(scene, 1.1, REPLACE(place, *quote == '"' ? "\"" : "'"),
                  "These two quotes do not match.");
        }
      }
    }
  }
}

static void propose_comment_end(Scene *scene) {
  if (!scene_says(scene, "unterminated /*"))
    return;
  Span line = sources_line(scene->sources, scene->file,
                           sources_position(scene->sources, scene->error->span).line);
  line.begin = line.end;
  PROPOSE(scene, 1, REPLACE(line, " */"), "This comment is never closed.");
}

// ---- Semicolons ---------------------------------------------------------------------------------

static void propose_line_ends(Scene *scene) {
  const Row *row = scene_row(scene, scene->at);
  for (int back = 0; back < 3 && row - scene->rows >= back; back++) {
    uint32_t last = row[-back].last;
    bool is_header = scene_is(scene, last, ")") &&
                     scene_is(scene, scene_partner(scene, last) - 1, "if for switch");
    if (row[-back].is_directive || is_header || scene_is(scene, last + 1, "{"))
      continue;
    if (scene_ends_operand(scene, last) || scene_is(scene, last, "break continue return"))
      PROPOSE(scene, 1.3, REPLACE(scene_after(scene, last), ";"), "A `;` is missing.");
    else if (scene_is(scene, last, ": , ."))
      PROPOSE(scene, 1.3, REPLACE(scene_span(scene, last), ";"), "This `%s` should be `;`.",
              scene_text(scene, last));
  }
}

static void propose_in_for(Scene *scene, uint32_t open) {
  enum { MOST_COMMAS = 6 };
  static const char why[] = "The three parts of a `for` are separated by `;`, not by `,`.";
  Replacement commas[MOST_COMMAS];
  uint32_t count = 0;
  uint32_t semicolons = 0;
  uint32_t close = scene_partner(scene, open);
  for (uint32_t token = open + 1; token < close && close < scene->lexed.count; token++) {
    semicolons += scene_is(scene, token, ";");
    if (scene_is(scene, token, ",") && count < MOST_COMMAS)
      commas[count++] = REPLACE(scene_span(scene, token), ";");
    else if (scene_is(scene, token, "("))
      token = scene_partner(scene, token);
  }
  for (uint32_t first = 0; first < count; first++) {
    if (semicolons == 1)
      PROPOSE(scene, 0.9, commas[first], why);
    for (uint32_t second = first + 1; !semicolons && second < count; second++)
      scene_propose_all(scene, 0.9 + 0.1 * (second - first),
                        (Replacement[]){commas[first], commas[second]}, 2, why);
  }
}

// As in `#define N 10;` and `#define N = 10`, where the error shows at a use.
static void propose_in_macros(Scene *scene) {
  for (const Row *row = scene->rows; row < scene_row(scene, scene->at); row++) {
    uint32_t name = row->first + 2;
    if (!lexed_is_directive(&scene->lexed, row->first, "define") || name >= row->last)
      continue;
    bool is_used = false;
    for (uint32_t token = scene->first; token <= scene->last && !is_used; token++)
      is_used = bytes_equal(lexed_text(&scene->lexed, token), lexed_text(&scene->lexed, name));
    Replacement parts[2];
    uint32_t count = 0;
    if (scene_is(scene, name + 1, "=") && name + 1 < row->last)
      parts[count++] = REPLACE(
          ((Span){scene->file, scene_span(scene, name).end, scene_span(scene, name + 2).begin}),
          " ");
    if (scene_is(scene, row->last, ";"))
      parts[count++] = REPLACE(scene_span(scene, row->last), "");
    if (is_used)
      scene_propose_all(scene, 0.8, parts, count,
                        "A `#define` takes no `=` and no `;`: they become part of `%s`.",
                        scene_text(scene, name));
  }
}

// ---- One mark -----------------------------------------------------------------------------------

static void propose_pairs(Scene *scene, uint32_t token) {
  static const char *const pairs[][3] = {
      {"=", "<", "<="}, {"=", ">", ">="}, {"<", ">", "!="},  {"<", "=", "<="},  {">", "=", ">="},
      {"=", "=", "=="}, {"!", "=", "!="}, {"==", "=", "=="}, {"!=", "=", "!="}, {"+", "=", "+="},
      {"-", "=", "-="}, {"|", "|", "||"}, {"&", "&", "&&"},  {":", "=", "="}};
  for (size_t index = 0; index < G_N_ELEMENTS(pairs); index++) {
    if (!scene_is(scene, token, pairs[index][0]) || !scene_is(scene, token + 1, pairs[index][1]))
      continue;
    Span both = {scene->file, scene_span(scene, token).begin, scene_span(scene, token + 1).end};
    PROPOSE(scene, 1, REPLACE(both, pairs[index][2]), "This operator is written `%s`.",
            pairs[index][2]);
  }
}

static void propose_swaps(Scene *scene, uint32_t token, double cost) {
  static const char *const swaps[][2] = {{": , .", ";"}, {"; .", ","}, {";", ":"},    {"==", "="},
                                         {"] }", ")"},   {") }", "]"}, {") ]", "}"},  {"[ {", "("},
                                         {"(", "{"},     {"\\", "/"},  {"and", "&&"}, {"or", "||"},
                                         {"mod", "%"}};
  for (size_t index = 0; index < G_N_ELEMENTS(swaps); index++)
    if (scene_is(scene, token, swaps[index][0]))
      PROPOSE(scene, scene_is_name(scene, token) ? 1 : cost,
              REPLACE(scene_span(scene, token), swaps[index][1]), "This `%s` should be `%s`.",
              scene_text(scene, token), swaps[index][1]);
}

static void propose_between(Scene *scene, uint32_t token, double cost) {
  if (!scene_ends_operand(scene, token - 1) || scene_is(scene, token, "; , ) ]"))
    return;
  Span place = scene_after(scene, token - 1);
  bool is_close = place.end == scene_span(scene, token).begin;
  PROPOSE(scene, cost - 0.6, REPLACE(place, is_close ? ", " : ","), "A `,` is missing.");
  PROPOSE(scene, cost - 0.3, REPLACE(place, ";"), "A `;` is missing.");
  if (scene_is(scene, token, "(") || scene_is(scene, token - 1, ")"))
    PROPOSE(scene, cost, REPLACE(place, is_close ? "*" : " *"), "C needs a `*` to multiply.");
}

static void propose_nearby(Scene *scene) {
  uint32_t at = scene->at;
  for (uint32_t token = at - MIN(at, 2); token <= MIN(at + 1, scene->lexed.count - 1); token++) {
    double cost = token == at ? 2.2 : token + 1 == at ? 2.4 : 3;
    propose_pairs(scene, token);
    propose_swaps(scene, token, cost);
    propose_between(scene, token, cost);
    bool is_repeat = scene_is(scene, token - 1, scene_text(scene, token));
    if (is_repeat || scene_is(scene, token, "; , . : \\ @ # ="))
      PROPOSE(scene, is_repeat ? 2 : cost - 0.1, REPLACE(scene_removal(scene, token, token), ""),
              "This `%s` should not be there.", scene_text(scene, token));
  }
  if (scene_says(scene, "not assignable") && scene_is(scene, at, "="))
    PROPOSE(scene, 1, REPLACE(scene_span(scene, at), "=="), "`=` assigns; `==` compares.");
  if (scene_says(scene, "invalid suffix")) {
    Span place = scene_before(scene, at);
    place.begin = place.end += (uint32_t)strspn(scene_text(scene, at), "0123456789.");
    PROPOSE(scene, 1.5, REPLACE(place, "*"), "C needs a `*` to multiply.");
  }
}

// `r^2`, which compiles only for whole numbers.
static void propose_square(Scene *scene) {
  uint32_t mark = scene->at;
  if (!mark || !scene_is(scene, mark, "^") || !scene_is(scene, mark + 1, "2"))
    return;
  uint32_t first = mark - 1;
  while (first && first < mark && scene_is(scene, first, "]"))
    first = scene_partner(scene, first) - 1;
  if (first < mark && scene_is(scene, first, ")"))
    first = scene_partner(scene, first);
  if (!first || first >= mark)
    return;
  first -= scene_is(scene, first, "(") && scene_is_name(scene, first - 1);
  while (first > 2 && scene_is(scene, first - 1, ". ->"))
    first -= 2;
  Span whole = {scene->file, scene_span(scene, first).begin, scene_span(scene, mark + 1).end};
  Bytes base = bytes_slice(scene->lexed.text, whole.begin, scene_span(scene, mark - 1).end);
  const char *product =
      arena_printf(scene->out, "%.*s * %.*s", BYTES_ARGUMENTS(base), BYTES_ARGUMENTS(base));
  if (scene_is(scene, first - 1, "/"))
    product = arena_printf(scene->out, "(%s)", product);
  PROPOSE(scene, 0.5, REPLACE(whole, product), "In C, `^` is not a power.");
}

void syntax_propose_marks(Scene *scene) {
  propose_square(scene);
  propose_fixits(scene);
  propose_plain_characters(scene);
  propose_quotes(scene);
  propose_comment_end(scene);
  propose_line_ends(scene);
  for (uint32_t token = scene->first; token < scene->at; token++)
    if (scene_is(scene, token, "for") && scene_is(scene, token + 1, "("))
      propose_in_for(scene, token + 1);
  propose_in_macros(scene);
  propose_nearby(scene);
}
