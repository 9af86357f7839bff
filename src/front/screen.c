// Refuses what is not C, and what would hang libclang or overflow its stack, before it sees it.
#include "front/parse.h"

#include <string.h>
#include <sys/stat.h>

// The estimate of depth counts some tokens that add none, so it refuses only far past the limit.
// Conversion enforces the limit itself.
enum { NESTING_SLACK = 16 };

static bool starts_with(Bytes text, const char *start) {
  return text.size >= strlen(start) && !memcmp(text.data, start, strlen(start));
}

bool screen_text(const char *path, Bytes text, Diag *diag) {
  static const char *const cplusplus[] = {".cpp", ".cc", ".cxx", ".c++", ".hpp"};
  if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF"))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s is saved as UTF-16; save it as UTF-8", path);
  // Compilers pass over a stray NUL, but no text has one this early.
  if (memchr(text.data, 0, MIN(text.size, 64)))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s is a binary file, not C source", path);
  size_t controls = 0;
  for (size_t at = 0; at < text.size; at++)
    controls += text.data[at] && (uint8_t)text.data[at] < '\t';
  if (controls > 4 && controls > text.size / 100)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s is a binary file, not C source", path);
  for (size_t index = 0; index < G_N_ELEMENTS(cplusplus); index++)
    if (g_str_has_suffix(path, cplusplus[index]))
      return diag_fail(diag, DIAG_FILE, (Span){0}, "%s is C++, and darn reads only C", path);
  return true;
}

// The name between the quotes or angle brackets that start at token `index`, or NULL.
static char *header_name(const Lexed *lexed, uint32_t index) {
  const char *name = lexed_text(lexed, index).data;
  if (name[0] != '"' && name[0] != '<')
    return NULL;
  return g_strndup(name + 1, strcspn(name + 1, "\">\r\n"));
}

static bool is_cplusplus_at(const Lexed *lexed, uint32_t index) {
  static const char *const pairs[][2] = {
      {"using", "namespace"}, {"std", ":"}, {"template", "<"}, {"cout", "<<"}, {"cin", ">>"}};
  static const char *const headers[] = {"iostream", "bits/stdc++.h", "cstdio",
                                        "cstdlib",  "cstring",       "cmath",
                                        "vector",   "string",        "algorithm"};
  for (size_t pair = 0; pair < G_N_ELEMENTS(pairs); pair++)
    if (lexed_is(lexed, index, pairs[pair][0]) && lexed_is(lexed, index + 1, pairs[pair][1]))
      return true;
  g_autofree char *name = lexed_is(lexed, index - 1, "include") ? header_name(lexed, index) : NULL;
  for (size_t header = 0; name && header < G_N_ELEMENTS(headers); header++)
    if (!strcmp(name, headers[header]))
      return true;
  return lexed_is(lexed, index, "class") && lexed_is(lexed, index + 2, "{");
}

bool screen_is_cplusplus(const Lexed *lexed, Diag *diag) {
  for (uint32_t index = 0; index < lexed->count; index++)
    if (is_cplusplus_at(lexed, index))
      return !diag_fail(diag, DIAG_COMPILE, lexed->tokens[index].span,
                        "this is C++, and darn reads only C");
  return false;
}

typedef struct {
  uint32_t base;   // the depth just inside the bracket
  uint32_t commas; // these nest as operators, unless they turn out to be in a braced list
} Bracket;

// Estimates the depth at each token as the operators and keywords since its statement or list item
// began, in each bracket that is open.
static void screen_nesting(Parse *parse, const Lexed *lexed, Span blame) {
  g_autoptr(GArray) outside = g_array_new(false, false, sizeof(Bracket));
  Bracket open = {0};
  uint32_t depth = 0;
  for (uint32_t index = 0; index < lexed->count && !parse->failed; index++) {
    const Token *token = &lexed->tokens[index];
    char first = lexed->text.data[token->span.begin];
    depth += token->kind == TOKEN_PUNCTUATION || token->kind == TOKEN_KEYWORD;
    uint32_t commas = first == ';' || first == ')' || first == ']' ? open.commas : 0;
    if ((depth + commas) / NESTING_SLACK > parse->options.most_nesting)
      parse_fail(parse, DIAG_NESTING_LIMIT, blame.file ? blame : token->span,
                 "the code is nested more than %u levels deep", parse->options.most_nesting);
    open.commas = first == ';' || first == '#' ? 0 : open.commas + (first == ',');
    if (lexed_bracket(lexed, index) > 0) {
      g_array_append_val(outside, open);
      open = (Bracket){depth, 0};
    } else if (lexed_bracket(lexed, index) < 0 && outside->len) {
      depth = open.base;
      open = g_array_index(outside, Bracket, outside->len - 1);
      g_array_set_size(outside, outside->len - 1);
    }
    bool ends_item = first == ';' || first == '}' || first == ',' || first == '#';
    if (ends_item && !lexed_is(lexed, index + 1, "else"))
      depth = open.base;
  }
}

typedef struct {
  Parse *parse;
  GHashTable *seen; // canonical paths
} Screening;

static void screen_file(Screening *screening, const char *path, const Lexed *lexed, Span blame);

// Returns whether there is such a file.
static bool screen_header(Screening *screening, const char *folder, const char *name, Span blame) {
  Parse *parse = screening->parse;
  g_autofree char *path =
      g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
  const char *real = parse->confinement ? confinement_find(parse->confinement, path) : path;
  struct stat status;
  if (!real || stat(real, &status) || S_ISDIR(status.st_mode))
    return false;
  if (!S_ISREG(status.st_mode))
    return !parse_fail(parse, DIAG_FILE, blame, "cannot include %s: it is not a regular file",
                       name);
  if (!g_hash_table_add(screening->seen, g_canonicalize_filename(path, NULL)))
    return true;
  g_autoptr(Arena) arena = arena_new();
  Bytes text;
  Diag diag = {0};
  if (file_read(arena, path, parse->options.most_source_size, &text, &diag) &&
      screen_text(name, text, &diag)) {
    Lexed lexed = lexer_split(arena, text, 0);
    screen_file(screening, path, &lexed, blame);
  } else {
    parse_report(parse, &diag)->span = blame;
  }
  return true;
}

// A header that is not yet among the sources has its faults reported at `blame`.
static void screen_file(Screening *screening, const char *path, const Lexed *lexed, Span blame) {
  Parse *parse = screening->parse;
  screen_nesting(parse, lexed, blame);
  screen_expansion(parse, lexed, blame);
  // After `#include NAME`, any macro that looks like a header's name may be one.
  bool computes_names = false;
  for (uint32_t index = 0; index + 2 < lexed->count; index++)
    computes_names |= lexed_is_directive(lexed, index, "include") &&
                      lexed->tokens[index + 2].kind == TOKEN_IDENTIFIER;
  g_autofree char *folder = g_path_get_dirname(path);
  for (uint32_t index = 0; index < lexed->count && !parse->failed; index++) {
    uint32_t at = index + 2;
    if (computes_names && lexed_is_directive(lexed, index, "define"))
      at++;
    else if (!lexed_is_directive(lexed, index, "include"))
      continue;
    g_autofree char *name = header_name(lexed, at);
    if (!name)
      continue;
    Span span = blame.file ? blame : lexed->tokens[at].span;
    bool looks_nearby = !lexed_is(lexed, at, "<") || g_path_is_absolute(name);
    bool found = looks_nearby && screen_header(screening, folder, name, span);
    for (const char *const *other = parse->options.include_folders; !found && other && *other;
         other++)
      found = screen_header(screening, *other, name, span);
  }
}

void screen_sources(Parse *parse) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Screening screening = {parse, seen};
  uint32_t count = sources_count(parse->sources);
  for (uint32_t file = 1; file <= count; file++)
    g_hash_table_add(seen, g_canonicalize_filename(parse_file(parse, file)->name, NULL));
  for (uint32_t file = 1; file <= count; file++)
    screen_file(&screening, sources_file(parse->sources, file)->path,
                &parse_file(parse, file)->lexed, (Span){0});
}
