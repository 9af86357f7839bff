// Choosing the calls to make. A few simple values of each sort are combined in every way, and the
// commonest results join them, so that nested calls have rows.
#include "laws/caller.h"

#include <math.h>

enum {
  FIRST_POOL = 14,
  POOL_GROWTH = 8,
  GROWTH_ROUNDS = 3,
  CALLS_IN_ROUND = 1600,
  UNARY_VALUES = 1000,
  CHALLENGES = 150,
  ANY_ORDINAL = 1000,
};

typedef struct {
  uint32_t count;
  ValueId values[FIRST_POOL + GROWTH_ROUNDS * POOL_GROWTH];
} Pool;

static ValueId make_value(Subject *subject, uint8_t sort, uint32_t ordinal, bool is_wide) {
  Caller *caller = subject->caller;
  datum_generate(g_string_truncate(caller->datum, 0), &caller->forms[sort], ordinal,
                 &(Chance){caller->random, caller->literals, is_wide});
  return caller_intern(subject, sort);
}

static void add_to_pool(Pool *pool, ValueId value) {
  for (uint32_t i = 0; i < pool->count; i++)
    if (pool->values[i] == value)
      return;
  pool->values[pool->count++] = value;
}

// Every combination of the pools' first values, and then random ones from all of them.
static void call_on_pools(Subject *subject, uint32_t function, const Pool *pools) {
  const Record *record = &subject->functions[function];
  uint32_t arity = record->rows.arity;
  uint32_t reach = arity ? (uint32_t)pow(CALLS_IN_ROUND + 0.5, 1.0 / arity) : 1;
  bool is_whole = true;
  for (uint32_t call = 0; call < CALLS_IN_ROUND; call++) {
    ValueId arguments[MOST_ARITY];
    uint32_t rest = call;
    for (uint32_t i = 0; i < arity; i++) {
      const Pool *pool = &pools[record->sorts[i]];
      is_whole &= pool->count <= reach;
      arguments[i] = pool->values[rest % MIN(pool->count, reach)];
      rest /= MIN(pool->count, reach);
    }
    if (rest && is_whole)
      return;
    for (uint32_t i = 0; rest && i < arity; i++) {
      const Pool *pool = &pools[record->sorts[i]];
      arguments[i] = pool->values[g_rand_int(subject->caller->random) % pool->count];
    }
    caller_call(subject, function, arguments);
  }
}

static void grow_pool(Subject *subject, uint8_t sort, Pool *pool) {
  uint32_t value_count = subject->sorts[sort].texts->len;
  g_autofree uint32_t *uses = g_new0(uint32_t, value_count);
  for (uint32_t i = 0; i < subject->function_count; i++) {
    const RowSet *rows = &subject->functions[i].rows;
    for (uint32_t row = 0; subject->functions[i].sorts[rows->arity] == sort && row < rows->count;
         row++)
      if (row_at(rows, row)[rows->arity] != NO_VALUE)
        uses[row_at(rows, row)[rows->arity]] += 1 + CALLS_IN_ROUND / rows->count;
  }
  for (uint32_t i = 0; i < pool->count; i++)
    uses[pool->values[i]] = 0;
  for (uint32_t added = 0; added < POOL_GROWTH; added++) {
    ValueId best = 0;
    for (ValueId value = 0; value < value_count; value++)
      best = uses[value] > uses[best] ? value : best;
    add_to_pool(pool, uses[best] ? best : make_value(subject, sort, ANY_ORDINAL + added, false));
    uses[best] = 0;
  }
}

// Functions of one argument are cheap to tabulate, so they get results and fresh values too.
static void call_unary_functions(Subject *subject) {
  for (uint32_t sort = 0; sort < subject->sort_count; sort++)
    for (uint32_t i = 0; i < 100; i++)
      make_value(subject, sort, ANY_ORDINAL + i, false);
  for (uint32_t round = 0; round < 2; round++) {
    uint32_t counts[G_N_ELEMENTS(subject->sorts)];
    for (uint32_t sort = 0; sort < subject->sort_count; sort++)
      counts[sort] = MIN(subject->sorts[sort].texts->len, UNARY_VALUES);
    for (uint32_t i = 0; i < subject->function_count; i++) {
      const Record *record = &subject->functions[i];
      for (ValueId value = 0; record->rows.arity == 1 && value < counts[record->sorts[0]]; value++)
        caller_call(subject, i, &value);
    }
  }
}

void generate_rows(Subject *subject) {
  g_autofree Pool *pools = g_new0(Pool, subject->sort_count);
  for (uint32_t sort = 0; sort < subject->sort_count; sort++)
    for (uint32_t ordinal = 0; ordinal < FIRST_POOL; ordinal++)
      add_to_pool(&pools[sort], make_value(subject, sort, ordinal, false));
  for (uint32_t round = 0; round <= GROWTH_ROUNDS; round++) {
    for (uint32_t sort = 0; round && sort < subject->sort_count; sort++)
      grow_pool(subject, sort, &pools[sort]);
    for (uint32_t i = 0; i < subject->function_count; i++)
      call_on_pools(subject, i, pools);
  }
  call_unary_functions(subject);
}

// ---- Challenges ---------------------------------------------------------------------------------

static ValueId evaluate(Subject *subject, const uint8_t **cursor, const ValueId *values) {
  uint8_t symbol = *(*cursor)++;
  if (symbol >= VARIABLE)
    return values[symbol - VARIABLE];
  ValueId arguments[MOST_ARITY];
  bool is_defined = true;
  for (uint32_t i = 0; i < subject->functions[symbol].rows.arity; i++)
    is_defined &= (arguments[i] = evaluate(subject, cursor, values)) != NO_VALUE;
  return is_defined ? caller_call(subject, symbol, arguments) : NO_VALUE;
}

static void meet_guard(Subject *subject, const Law *law, const Guard *guard, ValueId *values) {
  Caller *caller = subject->caller;
  uint8_t variable = guard->operands[0];
  uint8_t sort = law->sorts[variable];
  const Form *form = &caller->forms[sort];
  if (guard->kind == GUARD_CALL) {
    ValueId arguments[MOST_OPERANDS];
    for (uint32_t i = 0; i < guard->count; i++)
      arguments[i] = values[guard->operands[i]];
    caller_call(subject, guard->detail, arguments);
  } else if (guard_pins(guard)) {
    bool is_one = guard->detail == CONSTANT_ONE || guard->detail == CONSTANT_TRUE;
    values[variable] = make_value(subject, sort, is_one, false);
  } else if ((guard->kind == GUARD_OPPOSITE || guard->kind == GUARD_CONGRUENT) &&
             form->kind == FORM_PLAIN && form->type->scalar) {
    double other = number_read(subject_text(subject, sort, values[guard->operands[1]]));
    double turns = g_rand_int_range(caller->random, -3, 4);
    double number = guard->kind == GUARD_OPPOSITE ? -other : other + turns * guard->period;
    if (isnan(number) || (number < 0 && !scalar_is_signed(form->type->scalar)))
      return;
    datum_of_number(g_string_truncate(caller->datum, 0), form, number);
    values[variable] = caller_intern(subject, sort);
  }
}

// An atom whose variable no earlier term used is made true by giving it the term's value.
static void call_atoms(Subject *subject, const Law *law, uint32_t first, ValueId *values) {
  Variables used = law_pinned(law);
  for (uint32_t i = 0; i < law->atom_count; i++) {
    const Atom *atom = &law->atoms[(first + i) % law->atom_count];
    const uint8_t *cursor = atom->term.symbols;
    ValueId value = evaluate(subject, &cursor, values);
    used |= term_variables(&atom->term);
    if (value != NO_VALUE && !(used >> atom->result & 1))
      values[atom->result] = value;
    used |= 1U << atom->result;
  }
}

void generate_challenge(Subject *subject, const Law *law) {
  GRand *random = subject->caller->random;
  for (uint32_t trial = 0; trial < CHALLENGES; trial++) {
    ValueId values[MOST_VARIABLES];
    for (uint32_t i = 0; i < law->variable_count; i++) {
      uint32_t ordinal = g_rand_int_range(random, 0, 4) ? ANY_ORDINAL + g_rand_int(random) % 2
                                                        : g_rand_int(random) % FIRST_POOL;
      values[i] = make_value(subject, law->sorts[i], ordinal, true);
    }
    for (uint32_t i = 0; i < law->guard_count; i++)
      meet_guard(subject, law, &law->guards[i], values);
    call_atoms(subject, law, law->is_equivalence ? trial : 0, values);
  }
}
