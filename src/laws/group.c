// Equations above the exhaustive size, as QuickSpec finds them (Claessen, Smallbone and Hughes,
// 2010): evaluate each term on the same few assignments, and equate terms whose values agree.
// Larger terms are built only from one term of each group. Unlike QuickSpec's, our values may be
// unknown, so a term is compared with each small term and not hashed. The caller checks on all the
// rows.
#include "laws/law.h"

#include <string.h>

enum {
  TESTS = 64,
  LEAST_COMMON_TESTS = 8,
  VARIABLES_OF_SORT = 3,
  SMALL_TERM = 5,
  LARGE_TERM = 7,
  MOST_CALLS_IN_TERM = 3,
  MOST_GROUPS = 3000,
  MOST_TERMS = 100000,
  CHOICES = 256,
};

// Its variables are numbered across all the sorts, in order of `Grouping.sorts`.
typedef struct {
  Term term;
  uint8_t sort;
  uint8_t call_count;
  uint64_t defined;
  ValueId values[TESTS];
} Group;

typedef struct {
  const Data *data;
  uint32_t size;
  const Deadline *deadline;
  uint8_t sorts[MOST_VARIABLES];
  uint32_t variable_count;
  GArray *groups; // small terms that equal no earlier one
  uint32_t tried;
  GArray *laws;
} Grouping;

static int compare_lengths(const void *left, const void *right, void *sort) {
  const char *const *texts = ((const Sort *)sort)->texts;
  return (int)strlen(texts[*(const ValueId *)left]) - (int)strlen(texts[*(const ValueId *)right]);
}

// Values that are used as arguments, shortest first: calls on those most often have rows.
static uint32_t list_choices(const Data *data, uint8_t sort, ValueId *choices) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  uint32_t count = 0;
  for (uint32_t row = 0; row < CHOICES; row++)
    for (const Table *table = data->tables; table < data->tables + data->table_count; table++)
      for (uint32_t i = 0; i < table->arity && row < table->rows.count && count < CHOICES; i++)
        if (table->sorts[i] == sort &&
            g_hash_table_add(seen, GUINT_TO_POINTER(1 + row_at(&table->rows, row)[i])))
          choices[count++] = row_at(&table->rows, row)[i];
  g_qsort_with_data(choices, (int)count, sizeof *choices, compare_lengths, &data->sorts[sort]);
  return count;
}

static void add_variables(Grouping *grouping, uint8_t sort, GRand *random) {
  ValueId choices[CHOICES];
  uint32_t count = list_choices(grouping->data, sort, choices);
  for (uint32_t i = 0; count && i < VARIABLES_OF_SORT; i++) {
    if (grouping->variable_count + 1 == MOST_VARIABLES)
      return;
    Group group = {{1, {VARIABLE + grouping->variable_count}}, sort, 0, UINT64_MAX, {0}};
    for (uint32_t test = 0; test < TESTS; test++)
      group.values[test] = choices[g_rand_int(random) % MIN(count, 4 + test * test / 64)];
    grouping->sorts[grouping->variable_count++] = sort;
    g_array_append_val(grouping->groups, group);
  }
}

static bool agree(const Group *left, const Group *right) {
  uint32_t count = 0;
  for (uint64_t common = left->defined & right->defined; common; common &= common - 1, count++)
    if (left->values[__builtin_ctzll(common)] != right->values[__builtin_ctzll(common)])
      return false;
  return count >= LEAST_COMMON_TESTS;
}

static void propose(Grouping *grouping, const Group *small, const Group *large) {
  Law law = {.is_equivalence = true, .atom_count = small->call_count ? 2 : 1};
  memcpy(law.sorts, grouping->sorts, sizeof law.sorts);
  uint8_t result =
      small->call_count ? (int)grouping->variable_count : small->term.symbols[0] - VARIABLE;
  law.sorts[result] = small->sort;
  law.atoms[0] = (Atom){small->term, result, false};
  law.atoms[law.atom_count - 1] = (Atom){large->term, result, true};
  if (law_size(&law) <= grouping->size ||
      term_variables(&small->term) & ~term_variables(&large->term))
    return;
  law = law_canonical(&law);
  g_array_append_val(grouping->laws, law);
}

static void place(Grouping *grouping, Group *group, const uint32_t *arguments) {
  const Table *table = &grouping->data->tables[group->term.symbols[0]];
  const Group *groups = (const Group *)grouping->groups->data;
  uint32_t known = 0;
  uint64_t defined = group->defined;
  for (uint64_t left = defined; left; left &= left - 1) {
    uint32_t test = __builtin_ctzll(left);
    ValueId cells[MOST_ARITY];
    for (uint32_t i = 0; i < table->arity; i++)
      cells[i] = groups[arguments[i]].values[test];
    group->values[test] = row_result(&table->rows, cells);
    if (group->values[test] == NO_VALUE)
      group->defined &= ~(1ULL << test);
    else
      known++;
  }
  if (++grouping->tried % 1024 == 0 && deadline_passed(grouping->deadline))
    grouping->tried = MOST_TERMS;
  if (known < LEAST_COMMON_TESTS)
    return;
  for (uint32_t i = 0; i < grouping->groups->len; i++) {
    if (groups[i].sort == group->sort && agree(&groups[i], group)) {
      propose(grouping, &groups[i], group);
      return;
    }
  }
  if (group->term.length <= SMALL_TERM && grouping->groups->len < MOST_GROUPS)
    g_array_append_vals(grouping->groups, group, 1);
}

static void build(Grouping *grouping, const Group *start, uint32_t *arguments, uint32_t position,
                  uint32_t length) {
  const Table *table = &grouping->data->tables[start->term.symbols[0]];
  Group longer = *start;
  if (position == table->arity) {
    if (start->term.length == length)
      place(grouping, &longer, arguments);
    return;
  }
  for (uint32_t i = 0; i < grouping->groups->len && grouping->tried < MOST_TERMS; i++) {
    const Group *inner = &g_array_index(grouping->groups, Group, i);
    uint32_t least = start->term.length + inner->term.length + table->arity - position - 1;
    if (least > length)
      return;
    if (inner->sort != table->sorts[position] || (position + 1 == table->arity && least < length) ||
        start->call_count + inner->call_count > MOST_CALLS_IN_TERM)
      continue;
    memcpy(longer.term.symbols + start->term.length, inner->term.symbols, inner->term.length);
    longer.term.length = start->term.length + inner->term.length;
    longer.call_count = start->call_count + inner->call_count;
    longer.defined = start->defined & inner->defined;
    arguments[position] = i;
    build(grouping, &longer, arguments, position + 1, length);
  }
}

void group_terms(const Data *data, uint32_t size, const LawsOptions *options, GArray *laws) {
  g_autoptr(GArray) groups = g_array_new(false, false, sizeof(Group));
  g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
  Grouping grouping = {
      .data = data, .size = size, .deadline = options->deadline, .groups = groups, .laws = laws};
  for (uint32_t sort = 0; sort < data->sort_count; sort++)
    add_variables(&grouping, sort, random);
  for (uint32_t length = 1; length <= LARGE_TERM; length++) {
    for (uint32_t i = 0; i < data->table_count; i++) {
      Group start = {{1, {i}}, table_result_sort(&data->tables[i]), 1, UINT64_MAX, {0}};
      uint32_t arguments[MOST_ARITY];
      build(&grouping, &start, arguments, 0, length);
    }
  }
}
