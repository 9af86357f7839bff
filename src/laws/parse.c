// Laws from words: those that a user saved, and those of the catalog.
#include "laws/law.h"

#include <jansson.h>
#include <string.h>

enum { SAVED_SCHEMA = 1 };

typedef struct {
  Arena *arena;
  const Data *data;
  Law *law;
  Names names;
  const char *at;
  const char *problem; // NULL for a plain error of syntax
} Parser;

static bool take(Parser *parser, char wanted) {
  parser->at += strspn(parser->at, " ");
  if (*parser->at != wanted)
    return false;
  parser->at += wanted != '\0';
  return true;
}

static Bytes take_name(Parser *parser) {
  parser->at += strspn(parser->at, " ");
  Bytes name = {parser->at, strcspn(parser->at, "(),=")};
  // A function is named after its file, which may be `add (1).csv`.
  for (uint32_t i = 0; i < parser->data->table_count; i++) {
    const char *known = parser->data->tables[i].name;
    if (g_str_has_prefix(parser->at, known) && parser->at[strlen(known)] == '(')
      name.size = MAX(name.size, strlen(known));
  }
  parser->at += name.size;
  while (name.size && name.data[name.size - 1] == ' ')
    name.size--;
  return name;
}

static bool fail_on(Parser *parser, Bytes name, const char *complaint) {
  parser->problem = arena_printf(parser->arena, "`%.*s` %s", BYTES_ARGUMENTS(name), complaint);
  return false;
}

static bool find_variable(Parser *parser, Bytes name, int sort, uint8_t *variable) {
  Law *law = parser->law;
  for (size_t i = 0; i < name.size; i++)
    if (!g_ascii_isalpha(name.data[i]) && (!i || !g_ascii_isdigit(name.data[i])))
      return fail_on(parser, name, "is not a variable");
  for (*variable = 0; *variable < law->variable_count; ++*variable)
    if (bytes_is(name, parser->names.of[*variable]))
      return law->sorts[*variable] == sort || fail_on(parser, name, "would have two types");
  if (!name.size || sort < 0 || law->variable_count == MOST_VARIABLES)
    return false;
  parser->names.of[law->variable_count] = bytes_copy(parser->arena, name).data;
  law->sorts[law->variable_count++] = sort;
  return true;
}

// A negative `sort` stands for any, and then the term must be a call.
static bool parse_term(Parser *parser, int sort, Term *term) {
  const Data *data = parser->data;
  Bytes name = take_name(parser);
  if (term->length == MOST_TERM)
    return fail_on(parser, name, "makes the term too large");
  uint8_t *symbol = &term->symbols[term->length++];
  if (!take(parser, '(')) {
    bool is_found = find_variable(parser, name, sort, symbol);
    *symbol += VARIABLE;
    return is_found;
  }
  while (*symbol < data->table_count && !bytes_is(name, data->tables[*symbol].name))
    ++*symbol;
  if (*symbol == data->table_count)
    return fail_on(parser, name, "is not among the functions");
  const Table *table = &data->tables[*symbol];
  if (sort >= 0 && table_result_sort(table) != sort)
    return fail_on(parser, name, "returns another type");
  for (uint32_t i = 0; i < table->arity; i++) {
    if (i && !take(parser, ','))
      return fail_on(parser, name, "takes more arguments");
    if (!parse_term(parser, table->sorts[i], term))
      return false;
  }
  return take(parser, ')') || fail_on(parser, name, "takes fewer arguments");
}

static bool parse_atom(Parser *parser, const char *text, bool is_right) {
  Law *law = parser->law;
  if (law->atom_count == MOST_ATOMS)
    return fail_on(parser, bytes_of(text), "is one atom too many");
  Atom *atom = &law->atoms[law->atom_count++];
  atom->is_right = is_right;
  parser->at = text;
  if (parse_term(parser, -1, &atom->term) && take(parser, '=') &&
      find_variable(parser, take_name(parser),
                    table_result_sort(&parser->data->tables[atom->term.symbols[0]]),
                    &atom->result) &&
      take(parser, '\0'))
    return law_call_count(law) <= MOST_CALLS || fail_on(parser, bytes_of(text), "is too large");
  return !parser->problem && fail_on(parser, bytes_of(text), "is not `call = variable`");
}

static double period_in(const char *text) {
  const char *plus = strstr(text, " + ");
  char *end = NULL;
  double factor = plus ? g_ascii_strtod(plus + strlen(" + "), &end) : 0;
  return end && strstr(end, "pi") ? MAX(factor, 1) * G_PI : factor;
}

// A guard is whichever predicate is spelled that way, so the two cannot drift apart.
static bool parse_guard(Parser *parser, const char *text) {
  Law *law = parser->law;
  g_autoptr(GArray) guards = g_array_new(false, false, sizeof(Guard));
  guard_list(parser->data, law, true, guards);
  for (uint32_t i = 0; i < 2 * guards->len && law->guard_count < MOST_GUARDS; i++) {
    Guard guard = g_array_index(guards, Guard, i / 2);
    guard.is_negated = i % 2;
    guard.period = guard.kind == GUARD_CONGRUENT ? period_in(text) : 0;
    if (g_str_equal(text, spell_guard(parser->arena, parser->data, &guard, &parser->names))) {
      law->guards[law->guard_count++] = guard;
      return true;
    }
  }
  return fail_on(parser, bytes_of(text), "is not a guard that fits it");
}

const char *parse_law(Arena *out, const Data *data, const LawStatement *statement, Law *law) {
  *law = (Law){.is_equivalence = statement->is_equivalence};
  Parser parser = {.arena = out, .data = data, .law = law};
  bool is_good = true;
  for (const char *const *text = statement->left; is_good && *text; text++)
    is_good = parse_atom(&parser, *text, false);
  for (const char *const *text = statement->right; is_good && *text; text++)
    is_good = parse_atom(&parser, *text, true);
  for (const char *const *text = statement->guards; is_good && *text; text++)
    is_good = parse_guard(&parser, *text);
  if (is_good && law->is_equivalence && !statement->right[0])
    *law = law_converse(law);
  return is_good && !law_side_count(law, true) ? "it claims nothing" : parser.problem;
}

// ---- Saved answers ------------------------------------------------------------------------------

static const char *const *read_strings(Arena *out, const json_t *law, const char *key) {
  const json_t *array = json_object_get(law, key);
  const char **strings = ARENA_ARRAY(out, const char *, json_array_size(array) + 1);
  for (size_t i = 0; i < json_array_size(array); i++) {
    const char *text = json_string_value(json_array_get(array, i));
    if (!text)
      return NULL;
    strings[i] = arena_string(out, text);
  }
  return json_is_array(array) ? strings : NULL;
}

static bool read_statement(Arena *out, const json_t *law, LawStatement *statement) {
  const char *relation = json_string_value(json_object_get(law, "relation"));
  const char *name = json_string_value(json_object_get(law, "name"));
  *statement = (LawStatement){.guards = read_strings(out, law, "if"),
                              .left = read_strings(out, law, "left"),
                              .right = read_strings(out, law, "right"),
                              .is_equivalence = !g_strcmp0(relation, "<=>"),
                              .name = name ? arena_string(out, name) : NULL};
  return statement->guards && statement->left && statement->right &&
         (statement->is_equivalence || !g_strcmp0(relation, "=>"));
}

bool laws_read_saved(Arena *out, const char *path, size_t most_size, const LawStatement **saved,
                     uint32_t *count, Diag *diag) {
  Bytes text;
  if (!file_read_text(out, path, most_size, &text, diag))
    return false;
  json_error_t error;
  json_auto_t *answer = json_loadb(text.data, text.size, 0, &error);
  const json_t *laws = json_object_get(answer, "laws");
  if (!json_is_array(laws)) {
    diag_fail(diag, DIAG_FILE, (Span){0}, "%s holds no saved laws%s", path,
              answer ? "" : arena_printf(out, ": line %d: %s", error.line, error.text));
    diag_help(diag, "`darn laws ... --format json > laws.json` saves them");
    return false;
  }
  if (json_integer_value(json_object_get(answer, "schema")) > SAVED_SCHEMA)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s was saved by a later release of darn", path);
  *count = json_array_size(laws);
  LawStatement *statements = ARENA_ARRAY(out, LawStatement, *count);
  for (uint32_t i = 0; i < *count; i++)
    if (!read_statement(out, json_array_get(laws, i), &statements[i]))
      return diag_fail(diag, DIAG_FILE, (Span){0},
                       "law %u of %s needs the lists `if`, `left` and `right`, and a `relation` "
                       "of <=> or =>",
                       i + 1, path);
  *saved = statements;
  return true;
}
