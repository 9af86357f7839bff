// Mends for names: a misspelling, or a missing declaration, prototype or #include.
#include "fix/syntax_scene.h"

#include <string.h>

enum { LONGEST_NAME = 40, REACH = 30 };

static const char type_words[] = "int char float double long short unsigned signed void bool";

// Tokens [first, last].
typedef struct {
  uint32_t first;
  uint32_t last;
} Range;

static bool are_same(const Scene *scene, uint32_t left, uint32_t right) {
  return bytes_equal(lexed_text(&scene->lexed, left), lexed_text(&scene->lexed, right));
}

// The outermost braces around the token, or else the token alone.
static Range body_around(const Scene *scene, uint32_t token) {
  for (uint32_t open = 0; open < token; open++) {
    if (!scene_is(scene, open, "{"))
      continue;
    uint32_t close = MIN(scene_partner(scene, open), scene->lexed.count - 1);
    if (close >= token)
      return (Range){open, close};
    open = close;
  }
  return (Range){token, token};
}

// The first token of the declaration at file scope that holds `token`, which is outside its braces.
static uint32_t declaration_start(const Scene *scene, uint32_t token) {
  while (token && !scene_is(scene, token - 1, "; }") && !scene_row(scene, token - 1)->is_directive)
    token--;
  return token;
}

static uint32_t count_uses(const Scene *scene, uint32_t name, Range range) {
  uint32_t count = 0;
  for (uint32_t token = range.first; token <= range.last; token++)
    count += are_same(scene, token, name);
  return count;
}

static const LibraryName *find_in_library(const Scene *scene, const char *name) {
  for (guint index = 0; index < scene->library->len; index++)
    if (g_str_equal(g_array_index(scene->library, LibraryName, index).name, name))
      return &g_array_index(scene->library, LibraryName, index);
  return NULL;
}

// ---- Spelling -----------------------------------------------------------------------------------

// 0 where `typed` is no slip for `meant`. Short names are alike by chance, so they cost more.
static double slip_cost(const char *typed, const char *meant) {
  size_t longer = MAX(strlen(typed), strlen(meant));
  size_t shorter = MIN(strlen(typed), strlen(meant));
  if (longer > LONGEST_NAME || longer > shorter + 2 || g_str_equal(typed, meant))
    return 0;
  g_autofree char *left = g_ascii_strdown(typed, -1);
  g_autofree char *right = g_ascii_strdown(meant, -1);
  size_t distance = bytes_distance(bytes_of(left), bytes_of(right));
  if (!distance)
    return 0.7;
  if (distance > (longer >= 5 ? 2U : 1U))
    return 0;
  return (distance == 1 ? 0.7 : 1.8) + 1.6 / (double)longer;
}

static void rename_uses(Scene *scene, double cost, uint32_t name, Range range, const char *meant) {
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(Replacement));
  for (uint32_t token = range.first; token <= range.last; token++) {
    Replacement part = REPLACE(scene_span(scene, token), meant);
    if (are_same(scene, token, name))
      g_array_append_val(parts, part);
  }
  // The more often a name is written, the less likely it is to be a slip.
  scene_propose_all(scene, cost + 0.3 * MIN(parts->len - 1, 3), (const Replacement *)parts->data,
                    parts->len, "`%s` should be spelt `%s`.", scene_text(scene, name), meant);
}

typedef struct {
  uint32_t token;
  const char *text;
  bool is_blamed; // the error names it
  Range rest;     // where the same slip may be repeated
} Suspect;

static void respell(Scene *scene, const Suspect *suspect, const char *meant, double extra) {
  double cost = slip_cost(suspect->text, meant);
  if (cost > 0) {
    rename_uses(scene, cost + extra, suspect->token, suspect->rest, meant);
    rename_uses(scene, cost + extra + 1, suspect->token, (Range){suspect->token, suspect->token},
                meant);
  }
  // Two words may have run together, as in `return0`.
  const char *rest = suspect->text + strlen(meant);
  if (!g_str_has_prefix(suspect->text, meant) || !*rest)
    return;
  bool is_keyword = strstr(lexer_keywords, arena_printf(scene->out, " %s ", meant)) != NULL;
  const Row *row = scene_row(scene, suspect->token);
  const char *joint = scene_excess(&scene->lexed, "()", row->first, row->last + 1) < 0   ? "("
                      : scene_excess(&scene->lexed, "[]", row->first, row->last + 1) < 0 ? "["
                      : is_keyword                                                       ? " "
                                                                                         : NULL;
  Span place = scene_before(scene, suspect->token);
  place.begin = place.end += (uint32_t)strlen(meant);
  if (joint)
    PROPOSE(scene, 1.3, REPLACE(place, joint), "`%s` and `%s` have run together.", meant, rest);
}

static void propose_own_names(Scene *scene, const Suspect *suspect) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  Range body = body_around(scene, suspect->token);
  Range file = {0, scene->lexed.count - 1};
  for (uint32_t token = 0; token <= file.last; token++) {
    const char *name = scene_is_name(scene, token) ? scene_text(scene, token) : NULL;
    if (!name || !g_hash_table_add(seen, (char *)name))
      continue;
    double cost = slip_cost(suspect->text, name);
    respell(scene, suspect, name, cost > 0 && !count_uses(scene, token, body) ? 0.2 : 0);
    // The slip may be in the declaration, which is then the only place that has it.
    if (cost > 0 && suspect->is_blamed && count_uses(scene, token, file) == 1)
      rename_uses(scene, cost + (count_uses(scene, suspect->token, file) > 1 ? -0.1 : 0.5), token,
                  (Range){token, token}, suspect->text);
  }
}

static void propose_spellings(Scene *scene, const Suspect *suspect) {
  g_auto(GStrv) keywords = g_strsplit(lexer_keywords, " ", -1);
  for (char **keyword = keywords; *keyword; keyword++)
    if (**keyword)
      respell(scene, suspect, arena_string(scene->out, *keyword), 0);
  if (g_str_equal(suspect->text, "elif"))
    PROPOSE(scene, 0.8, REPLACE(scene_span(scene, suspect->token), "else if"),
            "C spells `elif` as `else if`.");
  if (scene_is(scene, suspect->token - 1, "#"))
    respell(scene, suspect, "define", 0);
  if (!suspect->is_blamed)
    return;
  respell(scene, suspect, "main", 0);
  propose_own_names(scene, suspect);
  bool is_called = scene_is(scene, suspect->token + 1, "(");
  for (guint index = 0; index < scene->library->len; index++) {
    const LibraryName *known = &g_array_index(scene->library, LibraryName, index);
    if (is_called || strlen(suspect->text) > 2)
      respell(scene, suspect, known->name, (is_called ? 0.3 : 0.6) + (known->is_everyday ? 0 : 1));
  }
}

// ---- Declarations -------------------------------------------------------------------------------

// The type that the program's formats suggest for the variable.
static const char *likely_type(const Scene *scene, uint32_t name, Range body) {
  static const char *const conversions[][2] = {
      {"lf", "double"}, {"f", "float"}, {"c", "char"}, {"lld", "long long"}, {"ld", "long"}};
  for (uint32_t token = name; token <= body.last; token++) {
    if (!are_same(scene, token, name) || !scene_is(scene, token + 1, ", )"))
      continue;
    uint32_t format = token;
    uint32_t position = 0;
    for (; format > scene_row(scene, token)->first && *scene_text(scene, format) != '"'; format--)
      position += scene_is(scene, format, ",");
    const char *text = position ? scene_text(scene, format) : NULL;
    for (; text && position; position--)
      text = strchr(text + 1, '%');
    for (size_t index = 0; text && index < G_N_ELEMENTS(conversions); index++)
      if (g_str_has_prefix(text + strspn(text, "%.0123456789"), conversions[index][0]))
        return conversions[index][1];
  }
  return "int";
}

static void declare_in_function(Scene *scene, double cost, uint32_t name, Range body,
                                const char *type) {
  const char *text = arena_printf(scene->out, "%s %s;", type, scene_text(scene, name));
  const Row *row = scene_row(scene, body.first + 1);
  Replacement parts[2] = {
      row->first == body.first + 1
          ? scene_line_above(scene, row, row->margin, text)
          : REPLACE(scene_after(scene, body.first), arena_printf(scene->out, " %s", text))};
  // If it was declared in a block that has ended, that declaration must become an assignment.
  uint32_t earlier = name - 1;
  while (earlier > body.first &&
         !(are_same(scene, earlier, name) && scene_is(scene, earlier - 1, type) &&
           scene_is(scene, earlier + 1, "=")))
    earlier--;
  if (earlier > body.first) {
    parts[1] = REPLACE(((Span){scene->file, scene_span(scene, earlier - 1).begin,
                               scene_span(scene, earlier).begin}),
                       "");
    scene_propose_all(scene, cost - 0.2, parts, 2,
                      "`%s` is used outside the block that declares it.", scene_text(scene, name));
  }
  PROPOSE(scene, cost, parts[0], "`%s` is never declared.", scene_text(scene, name));
}

static void propose_declarations(Scene *scene, uint32_t name) {
  Range body = body_around(scene, name);
  bool is_set = false;
  for (uint32_t token = body.first; token <= body.last; token++)
    is_set |= are_same(scene, token, name) &&
              (scene_is(scene, token + 1, "= ++ +=") || scene_is(scene, token - 1, "&"));
  if (body.first == name || !is_set)
    return;
  if (scene_is(scene, name - 2, "for") && scene_is(scene, name + 1, "="))
    PROPOSE(scene, 1.1, REPLACE(scene_before(scene, name), "int "),
            "The loop's variable `%s` is never declared.", scene_text(scene, name));
  const char *type = likely_type(scene, name, body);
  double cost = count_uses(scene, name, body) > 1 ? 1.5 : 3;
  declare_in_function(scene, cost, name, body, type);
  declare_in_function(scene, cost + 0.8, name, body,
                      g_str_equal(type, "double") ? "int" : "double");
}

static void propose_prototype(Scene *scene) {
  const Diag *error = scene->error;
  if (!error->note_count || !strstr(error->notes[0].message, "implicit declaration") ||
      error->notes[0].span.file != scene->file)
    return;
  uint32_t close = scene_partner(scene, scene->at + 1);
  if (close == scene->lexed.count || close < scene->at)
    return;
  Span header = {scene->file, scene_span(scene, declaration_start(scene, scene->at)).begin,
                 scene_span(scene, close).end};
  Range caller =
      body_around(scene, MIN(lexed_at(&scene->lexed, error->notes[0].span.begin), scene->at));
  const char *text =
      arena_printf(scene->out, "%.*s;", BYTES_ARGUMENTS(sources_text(scene->sources, header)));
  PROPOSE(scene, 0.8,
          scene_line_above(scene, scene_row(scene, declaration_start(scene, caller.first)),
                           (Span){0}, text),
          "`%s` is called before it is declared.", scene_text(scene, scene->at));
}

static void propose_single_declaration(Scene *scene) {
  uint32_t at = scene->at;
  uint32_t first = at;
  while (scene_is(scene, first - 1, type_words))
    first--;
  if (!scene_says(scene, "redefinition of") || scene_is(scene, at + 1, "("))
    return;
  static const char why[] = "`%s` is already declared.";
  const char *name = scene_text(scene, at);
  Span span = {scene->file, scene_span(scene, first).begin, scene_span(scene, at).begin};
  if (first < at && scene_is(scene, at + 1, "="))
    PROPOSE(scene, 1, REPLACE(span, ""), why, name);
  else if (first < at && scene_is(scene, at + 1, ";"))
    PROPOSE(scene, 1, REPLACE(scene_removal(scene, first, at + 1), ""), why, name);
  else if (scene_is(scene, at - 1, ",") && scene_is(scene, at + 1, ", ;"))
    PROPOSE(
        scene, 1,
        REPLACE(((Span){scene->file, scene_span(scene, at - 1).begin, scene_span(scene, at).end}),
                ""),
        why, name);
  else if (scene_is(scene, at + 1, ",") && at + 2 < scene->lexed.count)
    PROPOSE(scene, 1, REPLACE(((Span){scene->file, span.end, scene_span(scene, at + 2).begin}), ""),
            why, name);
}

// ---- Headers ------------------------------------------------------------------------------------

static void propose_include(Scene *scene, const char *name) {
  const LibraryName *known = find_in_library(scene, name);
  if (!known)
    return;
  const Row *row = scene->rows;
  while (row < scene_row(scene, scene->at) &&
         lexed_is_directive(&scene->lexed, row->first, "include"))
    row++;
  const char *text = arena_printf(scene->out, "#include <%s>", known->header);
  Replacement line = scene_line_above(scene, row, (Span){0}, text);
  if (row > scene->rows) {
    line.span = sources_line(scene->sources, scene->file, row[-1].number);
    line.span.begin = line.span.end;
    line.text = bytes_of(arena_printf(scene->out, "%s%s", scene->newline, text));
  }
  PROPOSE(scene,
          known->is_everyday ? 0.6
          : strlen(name) > 2 ? 1
                             : 3,
          line, "`%s` needs `%s`.", name, text);
}

// Writes afresh a line that was meant to include one of the library's headers.
static void propose_directive(Scene *scene) {
  const Row *row = scene_row(scene, scene->at);
  uint32_t word = row->first + row->is_directive;
  if (word >= row->last ||
      (!scene_is(scene, word, "include") && slip_cost(scene_text(scene, word), "include") <= 0))
    return;
  Span span = {scene->file, scene_span(scene, word + 1).begin, scene_span(scene, row->last).end};
  g_autofree char *written = g_strndup(scene->lexed.text.data + span.begin, span.end - span.begin);
  const char *typed = g_strstrip(g_strdelimit(written, "<>\"();", ' '));
  span.begin = scene_span(scene, row->first).begin;
  if (g_str_equal(typed, "conio.h"))
    PROPOSE(scene, 1, REPLACE(scene_removal(scene, row->first, row->last), ""),
            "<conio.h> is not standard C.");
  // A header of the user's that is merely missing must not be taken for a slip.
  bool is_quoted = *scene_text(scene, word + 1) == '"';
  const char *previous = "";
  for (guint index = 0; index < scene->library->len; index++) {
    const LibraryName *known = &g_array_index(scene->library, LibraryName, index);
    if (g_str_equal(known->header, previous))
      continue;
    previous = known->header;
    double cost = g_str_equal(typed, known->header) ? 0.5 : slip_cost(typed, known->header);
    const char *text = arena_printf(scene->out, "#include <%s>", known->header);
    if (cost > 0 && (!is_quoted || cost < 1.5))
      PROPOSE(scene, cost + (known->is_everyday ? 0 : 0.3), REPLACE(span, text),
              "This should be written `%s`.", text);
  }
}

// These come with <conio.h>, and only clear the window or hold it open.
static void propose_without_console(Scene *scene) {
  uint32_t at = scene->at;
  if (scene_is(scene, at, "clrscr getch") && scene_is(scene, at - 1, "; { }") &&
      scene_is(scene, at + 3, ";"))
    PROPOSE(scene, 0.5, REPLACE(scene_removal(scene, at, at + 3), ""),
            "`%s` is not standard C, and is not needed.", scene_text(scene, at));
}

void syntax_propose_names(Scene *scene) {
  propose_directive(scene);
  propose_prototype(scene);
  propose_single_declaration(scene);
  propose_without_console(scene);
  Range file = {0, scene->lexed.count - 1};
  bool is_link = scene->error->kind == DIAG_LINK;
  bool is_unknown = is_link || scene_says(scene, "undeclared") ||
                    scene_says(scene, "unknown type") || scene_says(scene, "no member") ||
                    scene_says(scene, "incomplete") || scene_says(scene, "must use");
  uint32_t first = MAX(scene->first, scene->at - MIN(scene->at, REACH));
  for (uint32_t token = first; token <= MIN(scene->last, scene->at + REACH); token++) {
    if (!scene_is_name(scene, token))
      continue;
    Suspect suspect = {token, scene_text(scene, token), false, {token, token}};
    suspect.is_blamed =
        is_unknown &&
        (token == scene->at
             ? !scene_says(scene, "incomplete")
             : scene_says(scene, arena_printf(scene->out, "'struct %s'", suspect.text)));
    if (suspect.is_blamed) {
      suspect.rest.last = is_link ? file.last : body_around(scene, token).last;
      if (!is_link)
        propose_include(scene, suspect.text);
      if (scene_says(scene, "undeclared identifier"))
        propose_declarations(scene, token);
    }
    // A misspelt keyword passes for a call or a name, and the error comes a little later.
    bool starts_statement =
        token == scene_row(scene, token)->first || scene_is(scene, token - 1, "; { } else #");
    if (suspect.is_blamed ||
        (!is_link && (starts_statement || count_uses(scene, token, file) == 1) &&
         token <= scene->at + 1))
      propose_spellings(scene, &suspect);
  }
}
