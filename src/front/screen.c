// Refuses what is not C, and what would hang libclang or overflow its stack, before it sees it.
#include "front/parse.h"

#include <string.h>
#include <sys/stat.h>

// The estimate of depth counts some tokens that add none, so it refuses only far past the limit.
// Conversion enforces the limit itself.
enum { NESTING_SLACK = 16 };
enum { MOST_TOKENS = 4 * TREE_MOST_NODES, MOST_INITIALIZED = 1 << 24 };
// Finding and entering even an empty header takes as long as this many tokens.
enum { INCLUDE_COST = 100 };

bool screen_text(const char *path, Bytes text, Diag *diag) {
  static const char *const cplusplus[] = {".cpp", ".cc", ".cxx", ".c++", ".hpp"};
  if (!file_check_encoding(path, text, diag))
    return false;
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

static double number_at(const Lexed *lexed, uint32_t index) {
  const char *text = lexed_text(lexed, index).data;
  return g_ascii_isdigit(*text) ? (double)g_ascii_strtoull(text, NULL, 0) : 0;
}

// As in `[-1UL]`, which is not refused as negative, and on which libclang writes out of bounds.
static bool is_wrapped_index(const Lexed *lexed, uint32_t index) {
  Bytes number = lexed_text(lexed, index + 1);
  return lexed_is(lexed, index, "-") && number_at(lexed, index + 1) > 0 &&
         (memchr(number.data, 'u', number.size) || memchr(number.data, 'U', number.size)) &&
         lexed_is(lexed, index + 2, "]");
}

// clang makes room for every element up to a designated one, and walks nested ranges in full. Only
// literal bounds are seen here.
static void screen_designators(Parse *parse, const Lexed *lexed, Span blame) {
  g_autoptr(GArray) outside = g_array_new(false, false, sizeof(double));
  double copies = 1;
  uint32_t chain_end = 0;
  for (uint32_t index = 0; index < lexed->count && !parse->failed; index++) {
    Span span = lexed->tokens[index].span;
    char first = lexed->text.data[span.begin];
    if (first == '{')
      g_array_append_val(outside, copies);
    else if (first == '}' && outside->len)
      g_array_set_size(outside, outside->len - 1);
    if (first == ',' || first == '}')
      copies = outside->len ? g_array_index(outside, double, outside->len - 1) : 1;
    if (first != '[')
      continue;
    bool is_range = lexed_is(lexed, index + 2, "...");
    // After `]`, it is a designator only if that ended one.
    bool is_chained = lexed_is(lexed, index - 1, "]") && index - 1 == chain_end;
    if (!is_range && !is_chained && !lexed_is(lexed, index - 1, "{") &&
        !lexed_is(lexed, index - 1, ","))
      continue;
    uint32_t last = index + (is_range ? 3 : 1);
    bool is_literal =
        lexed_is(lexed, last + 1, "]") && g_ascii_isdigit(*lexed_text(lexed, index + 1).data);
    double highest = is_literal ? number_at(lexed, last) : 0;
    copies *= MAX(1, highest - number_at(lexed, index + 1) + 1);
    chain_end = last + 1;
    if (copies > MOST_INITIALIZED || highest >= MOST_INITIALIZED || is_wrapped_index(lexed, last))
      parse_fail(parse, DIAG_SOURCE_LIMIT, blame.file ? blame : span,
                 "this initializer covers more than %d elements", MOST_INITIALIZED);
  }
}

// ---- Following headers --------------------------------------------------------------------------

typedef struct {
  Parse *parse;
  GHashTable *known;   // by canonical path: the Lexed of each of the sources
  GHashTable *repeats; // by canonical path: the tokens that including it again would cost
  GHashTable *macros;
  double total;
  Span paste; // the first `##`
} Screening;

static void screen_file(Screening *screening, const char *path, const Lexed *lexed, Span blame);

static void charge(Screening *screening, double tokens, Span span) {
  screening->total += tokens;
  if (screening->total > MOST_TOKENS)
    parse_fail(screening->parse, DIAG_SOURCE_LIMIT, span,
               "from here on, macros and headers expand to more than %d tokens", MOST_TOKENS);
}

static char *canonical_path(Parse *parse, const char *path) {
  g_autofree char *canonical = g_canonicalize_filename(path, NULL);
  return arena_string(parse->scratch, canonical);
}

static void screen_new_header(Screening *screening, const char *path, const char *name,
                              Span blame) {
  Parse *parse = screening->parse;
  Bytes text;
  Diag diag = {0};
  if (!file_read(parse->scratch, path, parse->options.most_source_size, &text, &diag) ||
      !screen_text(name, text, &diag)) {
    parse_report(parse, &diag)->span = blame;
    return;
  }
  Lexed *lexed = ARENA_NEW(parse->scratch, Lexed);
  *lexed = lexer_split(parse->scratch, text, 0);
  screen_file(screening, path, lexed, blame);
}

// Returns whether there is such a file.
static bool screen_header(Screening *screening, const char *folder, const char *name, Span blame) {
  Parse *parse = screening->parse;
  g_autofree char *path =
      g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
  const char *canonical = canonical_path(parse, path);
  const double *repeat = g_hash_table_lookup(screening->repeats, canonical);
  const Lexed *known = g_hash_table_lookup(screening->known, canonical);
  const char *real = parse->confinement ? confinement_find(parse->confinement, path) : path;
  struct stat status;
  if (repeat)
    charge(screening, *repeat, blame);
  else if (known)
    screen_file(screening, path, known, (Span){0});
  else if (!real || stat(real, &status) || S_ISDIR(status.st_mode))
    return false;
  else if (!S_ISREG(status.st_mode))
    parse_fail(parse, DIAG_FILE, blame, "cannot include %s: it is not a regular file", name);
  else
    screen_new_header(screening, path, name, blame);
  return true;
}

static void screen_include(Screening *screening, const char *folder, const Lexed *lexed,
                           uint32_t at, Span span) {
  g_autofree char *name = header_name(lexed, at);
  if (!name)
    return;
  bool looks_nearby = !lexed_is(lexed, at, "<") || g_path_is_absolute(name);
  bool found = looks_nearby && screen_header(screening, folder, name, span);
  for (const char *const *other = screening->parse->options.include_folders;
       !found && other && *other; other++)
    found = screen_header(screening, *other, name, span);
}

// Weighs the tokens from `at` to `end`.
static void screen_expansion(Screening *screening, const Lexed *lexed, uint32_t *at, uint32_t end,
                             Span blame) {
  while (*at < end && !screening->parse->failed) {
    Span span = blame.file ? blame : lexed->tokens[*at].span;
    charge(screening, expansion_weigh(screening->parse->scratch, screening->macros, lexed, at, end),
           span);
  }
}

static void screen_directives(Screening *screening, const char *path, const Lexed *lexed,
                              Span blame) {
  // After `#include NAME`, any macro that looks like a header's name may be one.
  bool computes_names = false;
  for (uint32_t index = 0; index + 2 < lexed->count; index++)
    computes_names |= lexed_is_directive(lexed, index, "include") &&
                      lexed->tokens[index + 2].kind == TOKEN_IDENTIFIER;
  g_autofree char *folder = g_path_get_dirname(path);
  uint32_t weighed = 0;
  for (uint32_t index = 0; index + 2 < lexed->count && !screening->parse->failed; index++) {
    if (!screening->paste.file && lexed_is(lexed, index, "##"))
      screening->paste = blame.file ? blame : lexed->tokens[index].span;
    bool defines = computes_names && lexed_is_directive(lexed, index, "define");
    uint32_t at = index + 2 + defines;
    if (at == lexed->count || !(defines || lexed_is_directive(lexed, index, "include")))
      continue;
    Span span = blame.file ? blame : lexed->tokens[at].span;
    screen_expansion(screening, lexed, &weighed, index, blame);
    charge(screening, defines ? 0 : INCLUDE_COST, span);
    screen_include(screening, folder, lexed, at, span);
  }
  screen_expansion(screening, lexed, &weighed, lexed->count, blame);
}

static bool may_be_guarded(const Lexed *lexed) {
  for (uint32_t index = 0; index < lexed->count; index++)
    if (lexed_is_directive(lexed, index, "endif") || lexed_is_directive(lexed, index, "pragma"))
      return true;
  return false;
}

// A header that is not yet among the sources has its faults reported at `blame`.
static void screen_file(Screening *screening, const char *path, const Lexed *lexed, Span blame) {
  Parse *parse = screening->parse;
  double *repeat = ARENA_NEW(parse->scratch, double);
  g_hash_table_insert(screening->repeats, canonical_path(parse, path), repeat);
  double before = screening->total;
  screen_nesting(parse, lexed, blame);
  screen_designators(parse, lexed, blame);
  screen_directives(screening, path, lexed, blame);
  *repeat = may_be_guarded(lexed) ? 0 : screening->total - before;
}

void screen_sources(Parse *parse) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
  Screening screening = {parse, known, repeats, macros, 0, {0}};
  uint32_t count = sources_count(parse->sources);
  const char **paths = ARENA_ARRAY(parse->scratch, const char *, count + 1);
  for (uint32_t file = 1; file <= count; file++) {
    paths[file] = canonical_path(parse, parse_file(parse, file)->name);
    g_hash_table_insert(known, (char *)paths[file], &parse_file(parse, file)->lexed);
  }
  for (uint32_t file = 1; file <= count; file++)
    if (!g_hash_table_contains(repeats, paths[file]))
      screen_file(&screening, sources_file(parse->sources, file)->path,
                  &parse_file(parse, file)->lexed, (Span){0});
  // Pasting can make any macro's name.
  if (screening.paste.file)
    charge(&screening, expansion_heaviest(parse->scratch, macros), screening.paste);
}
