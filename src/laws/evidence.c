// The evidence for and against a law, as conjunctive queries. Every call of the law is in each of
// them, so an assignment that lacks a row counts for neither.
#include "laws/law.h"

#include <string.h>

enum { EXAMPLE_COUNT = 3, MOST_COUNTEREXAMPLES = 100000 };

// The atoms in `true_atoms` hold, `false_atom` fails if there is such an atom, and the rest are
// merely defined.
static void make_query(const Data *data, const Law *law, uint32_t true_atoms, uint32_t false_atom,
                       Query *query) {
  query->law = law;
  query->calls.call_count = 0;
  query->calls.slot_count = law->variable_count;
  query->has_inequality = false_atom < law->atom_count;
  for (uint32_t i = 0; i < law->atom_count; i++) {
    const Atom *atom = &law->atoms[i];
    uint8_t result = true_atoms >> i & 1 ? atom->result : FRESH_SLOT;
    uint8_t slot = calls_add_term(&query->calls, data, &atom->term, result);
    if (i == false_atom) {
      query->unequal[0] = slot;
      query->unequal[1] = atom->result;
    }
  }
}

static Query evidence_positive_query(const Data *data, const Law *law) {
  Query query;
  make_query(data, law, UINT32_MAX, UINT32_MAX, &query);
  return query;
}

uint32_t evidence_negative_queries(const Data *data, const Law *law, Query queries[MOST_ATOMS]) {
  // An equation that fails one way fails the other way on the same arguments.
  bool has_converse = law->is_equivalence && !law_is_equation(law);
  uint32_t count = 0;
  for (int failing = 1; failing >= !has_converse; failing--) {
    uint32_t true_atoms = 0;
    for (uint32_t i = 0; i < law->atom_count; i++)
      true_atoms |= (uint32_t)(law->atoms[i].is_right != failing) << i;
    for (uint32_t i = 0; i < law->atom_count; i++) {
      if (law->atoms[i].is_right == failing) {
        make_query(data, law, true_atoms, i, &queries[count++]);
        true_atoms |= 1U << i;
      }
    }
  }
  return count;
}

uint64_t evidence_for(Evaluator *evaluator, const Law *law, Asking asking) {
  Query query = evidence_positive_query(evaluator->data, law);
  return query_count(evaluator, &query, &asking);
}

uint64_t evidence_against(Evaluator *evaluator, const Law *law, Asking asking) {
  Query queries[MOST_ATOMS];
  uint32_t count = evidence_negative_queries(evaluator->data, law, queries);
  uint64_t found = 0;
  for (uint32_t i = 0; i < count && (!asking.most || found < asking.most); i++) {
    Asking rest = asking;
    rest.most -= asking.most ? found : 0;
    found += query_count(evaluator, &queries[i], &rest);
    found = MIN(found, INT64_MAX);
  }
  return found;
}

// ---- Variety ------------------------------------------------------------------------------------

typedef struct {
  Variables lacking;
  bool has_first;
  ValueId first[MOST_VARIABLES];
} Variety;

static bool note_variety(void *context, const ValueId *values) {
  Variety *variety = context;
  if (!variety->has_first)
    memcpy(variety->first, values, sizeof variety->first);
  variety->has_first = true;
  for (Variables left = variety->lacking; left; left &= left - 1)
    if (variety->first[__builtin_ctz(left)] != values[__builtin_ctz(left)])
      variety->lacking &= ~(left & -left);
  return variety->lacking;
}

bool evidence_is_varied(Evaluator *evaluator, const Law *law) {
  Variety variety = {.lacking = law_arguments(law) & ~law_pinned(law)};
  Asking asking = {.most = 4096, .visit = note_variety, .context = &variety, .is_sample = true};
  evidence_for(evaluator, law, asking);
  return !variety.lacking;
}

// ---- Examples -----------------------------------------------------------------------------------

typedef struct {
  const Data *data;
  const Law *law;
  uint32_t count;
  uint32_t room;
  ValueId values[EXAMPLE_COUNT][MOST_VARIABLES];
} Examples;

static const char *text_of(const Examples *examples, const ValueId *values, uint32_t variable) {
  return examples->data->sorts[examples->law->sorts[variable]].texts[values[variable]];
}

// Shorter texts first, and then by the texts, so that the order of rows does not matter.
static bool is_smaller(const Examples *examples, const ValueId *left, const ValueId *right) {
  int64_t longer = 0;
  int order = 0;
  for (uint32_t i = 0; i < examples->law->variable_count; i++) {
    const char *first = text_of(examples, left, i);
    const char *second = text_of(examples, right, i);
    longer += (int64_t)strlen(first) - (int64_t)strlen(second);
    order = order ? order : strcmp(first, second);
  }
  return longer ? longer < 0 : order < 0;
}

static bool keep_example(void *context, const ValueId *values) {
  Examples *examples = context;
  size_t size = examples->law->variable_count * sizeof *values;
  if (examples->count < examples->room)
    memcpy(examples->values[examples->count++], values, size);
  else if (is_smaller(examples, values, examples->values[0]))
    memcpy(examples->values[0], values, size);
  return true;
}

static const char *shown(const char *text) {
  return *text ? text : "\"\"";
}

static const char *describe_call(Arena *out, const Data *data, const Call *call, ValueId *values) {
  const Table *table = &data->tables[call->function];
  g_autoptr(GString) text = g_string_new(NULL);
  ValueId cells[MOST_WIDTH];
  for (uint32_t i = 0; i < table->arity; i++) {
    cells[i] = values[call->slots[i]];
    g_string_append_printf(text, "%s%s", i ? ", " : "",
                           shown(data->sorts[table->sorts[i]].texts[cells[i]]));
  }
  ValueId result = values[call->slots[table->arity]] = row_result(&table->rows, cells);
  return arena_printf(out, "%s(%s) = %s", table->name, text->str,
                      shown(data->sorts[table_result_sort(table)].texts[result]));
}

static LawExample describe(Arena *out, const Examples *examples, uint32_t index) {
  const Law *law = examples->law;
  Names names = spell_names(out, examples->data, law);
  ValueId values[MOST_SLOTS];
  memcpy(values, examples->values[index], sizeof examples->values[index]);
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  for (uint32_t i = 0; i < law->variable_count; i++)
    g_ptr_array_add(variables,
                    arena_printf(out, "%s = %s", names.of[i], shown(text_of(examples, values, i))));
  Query query;
  make_query(examples->data, law, 0, UINT32_MAX, &query);
  g_autoptr(GPtrArray) calls = g_ptr_array_new();
  for (uint32_t i = 0; i < query.calls.call_count; i++) {
    const char *call = describe_call(out, examples->data, &query.calls.calls[i], values);
    if (!g_ptr_array_find_with_equal_func(calls, call, g_str_equal, NULL))
      g_ptr_array_add(calls, (char *)call);
  }
  return (LawExample){strings_keep(out, variables), strings_keep(out, calls)};
}

void evidence_describe(Arena *out, Evaluator *evaluator, const Law *law, bool explain,
                       LawStatement *statement) {
  const Data *data = evaluator->data;
  Examples examples = {.data = data, .law = law, .room = 1};
  Asking asking = {.most = MOST_COUNTEREXAMPLES, .visit = keep_example, .context = &examples};
  if (law->breaks && evidence_against(evaluator, law, asking)) {
    LawExample smallest = describe(out, &examples, 0);
    statement->counterexample = arena_copy(out, &smallest, sizeof smallest);
  }
  if (!explain)
    return;
  examples.count = 0;
  asking.most = examples.room = EXAMPLE_COUNT;
  asking.is_sample = law->support > 2 * EXAMPLE_COUNT;
  evidence_for(evaluator, law, asking);
  LawExample *described = ARENA_ARRAY(out, LawExample, examples.count);
  for (uint32_t i = 0; i < examples.count; i++)
    described[i] = describe(out, &examples, i);
  statement->examples = described;
  statement->example_count = examples.count;
  Query queries[MOST_ATOMS] = {evidence_positive_query(data, law)};
  statement->support_sql = sql_of_queries(out, data, queries, 1);
  uint32_t count = evidence_negative_queries(data, law, queries);
  statement->breaks_sql = sql_of_queries(out, data, queries, count);
}
