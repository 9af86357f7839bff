// Counting the answers of a conjunctive query by nested loops over indexes. The calls are ordered
// greedily, fewest expected rows first. Where the rest of a join depends on at most two slots, its
// count is remembered, so independent calls cost their sum and not their product.
#include "laws/law.h"

#include <math.h>

enum {
  MEMO_BITS = 16,
  CLOCK_ROWS = 1 << 16,
  SAMPLE_SIZE = 64,
  UNREMEMBERED_ROWS = 4,
  WORTH_PLANNING = 20000,
  MOST_EXACT_ROWS = 4000000,
  THINNED_ROWS = 100000,
};

typedef uint32_t Slots;

typedef struct Memo {
  uint64_t key;
  uint64_t count;
  uint32_t owner; // the query's generation plus the step
} Memo;

typedef struct {
  const Table *table; // NULL to run over a sort's domain
  const uint8_t *slots;
  uint32_t width;
  List rows;      // what to scan, failing a better index; no items means all
  uint8_t known;  // columns whose slots an earlier step set
  uint8_t tested; // those, and repeats of a slot within the call
  bool is_lookup;
  bool tests_inequality;
  uint8_t guards; // that can be tested from here on
  bool is_remembered;
  uint8_t keys[2];
  Slots before;
  Slots reads;
} Step;

typedef struct {
  Evaluator *evaluator;
  const Query *query;
  const Asking *asking;
  uint32_t step_count;
  Step steps[MOST_SLOTS];
  ValueId values[MOST_SLOTS + 1]; // the last stays 0, for keys with fewer than two slots
  uint64_t found;
  uint64_t looked;
  uint64_t next_pause;
  double cost; // rows expected to be looked at
  bool is_thinned;
  // For a sample or a thinned join: the counts at which to move to the next outermost row.
  uint64_t found_end;
  uint64_t looked_end;
  bool is_done;
} Join;

Evaluator evaluator_new(const Data *data, const Deadline *deadline) {
  return (Evaluator){.data = data, .deadline = deadline, .memo = g_new0(Memo, 1 << MEMO_BITS)};
}

void evaluator_free(Evaluator *evaluator) {
  g_free(evaluator->memo);
}

// ---- Planning -----------------------------------------------------------------------------------

// Returns the rows expected for each entry to the step.
static double plan_call(const Data *data, const Call *call, Slots bound, Step *step) {
  const Table *table = &data->tables[call->function];
  *step = (Step){.table = table,
                 .slots = call->slots,
                 .width = table->arity + 1,
                 .rows.count = table->rows.count};
  double share = 1;
  for (uint32_t i = 0; i < step->width; i++) {
    step->reads |= 1U << call->slots[i];
    if (bound >> call->slots[i] & 1) {
      step->known |= 1U << i;
      share /= MAX(1, table->columns[i].distinct);
    }
    for (uint32_t j = 0; j < i; j++) {
      if (call->slots[i] != call->slots[j])
        continue;
      step->tested |= 1U << i;
      if (!(step->known >> i & 1) && table->diagonals[i][j].count < step->rows.count)
        step->rows = table->diagonals[i][j];
    }
  }
  step->tested |= step->known;
  step->is_lookup = (step->known | 1U << table->arity) == (1U << step->width) - 1;
  double expected = share * step->rows.count;
  return step->is_lookup ? MIN(expected, 1) - 1 : expected;
}

static Slots inequality_slots(const Query *query) {
  return query->has_inequality ? 1U << query->unequal[0] | 1U << query->unequal[1] : 0;
}

static bool is_first_ready(const Join *join, Slots needed, Slots before, Slots after) {
  return needed && !(needed & ~after) && (needed & ~before || !join->step_count);
}

// Gives the step every test that it is the first to make possible.
static void add_step(Join *join, Step step, Slots *bound) {
  const Law *law = join->query->law;
  step.before = *bound;
  *bound |= step.reads;
  step.tests_inequality = is_first_ready(join, inequality_slots(join->query), step.before, *bound);
  step.reads |= step.tests_inequality ? inequality_slots(join->query) : 0;
  for (uint32_t i = 0; i < law->guard_count; i++) {
    if (is_first_ready(join, guard_variables(&law->guards[i]), step.before, *bound)) {
      step.guards |= 1U << i;
      step.reads |= guard_variables(&law->guards[i]);
    }
  }
  join->steps[join->step_count++] = step;
}

// The rows that one entry to the step looks at.
static double step_cost(const Step *step) {
  double cost = step->is_lookup ? 1 : step->rows.count;
  for (uint32_t i = 0; step->known >> i; i++)
    if (step->known >> i & 1)
      cost = MIN(cost, (double)step->table->rows.count / MAX(1, step->table->columns[i].distinct));
  return cost;
}

// Takes the first step from among `openings`. Returns the slots that are then bound.
static Slots plan_greedily(Join *join, uint32_t openings) {
  const Calls *calls = &join->query->calls;
  Slots bound = law_pinned(join->query->law);
  double entries = 1;
  join->step_count = 0;
  join->cost = 0;
  for (uint32_t left = (1U << calls->call_count) - 1; left; openings = left) {
    Step best = {0};
    uint32_t chosen = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < calls->call_count; i++) {
      if (!((left & openings) >> i & 1))
        continue;
      Step step;
      double expected = plan_call(join->evaluator->data, &calls->calls[i], bound, &step);
      if (expected < least) {
        least = expected;
        best = step;
        chosen = i;
      }
    }
    left &= ~(1U << chosen);
    join->cost += entries * step_cost(&best);
    entries *= least + best.is_lookup;
    add_step(join, best, &bound);
  }
  return bound;
}

// Greed can start with a small table and then have to search the large ones backwards.
static Slots plan_calls(Join *join) {
  uint32_t best = UINT32_MAX;
  Slots bound = plan_greedily(join, best);
  double least = join->cost;
  if (least < WORTH_PLANNING)
    return bound;
  for (uint32_t i = 0; i < join->query->calls.call_count; i++) {
    plan_greedily(join, 1U << i);
    best = join->cost < least ? 1U << i : best;
    least = MIN(least, join->cost);
  }
  return plan_greedily(join, best);
}

static void plan_memory(Join *join, Slots constant) {
  Slots later = 0;
  for (uint32_t i = join->step_count; i-- > 1;) {
    Step *step = &join->steps[i];
    later |= step->reads;
    Slots live = later & step->before & ~constant;
    Slots beyond_two = live & (live - 1);
    beyond_two &= beyond_two - 1;
    step->is_remembered = !step->is_lookup && !beyond_two && (step->before & ~constant) != live;
    for (uint32_t key = 0; key < 2; key++, live &= live - 1)
      step->keys[key] = live ? __builtin_ctz(live) : MOST_SLOTS;
  }
}

// False where a guard wants a constant that the data lacks.
static bool plan(Join *join) {
  static const uint8_t variables[MOST_VARIABLES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};
  const Law *law = join->query->law;
  const Sort *sorts = join->evaluator->data->sorts;
  for (const Guard *guard = law->guards; guard < law->guards + law->guard_count; guard++) {
    uint8_t variable = guard->operands[0];
    if (!guard_pins(guard))
      continue;
    join->values[variable] = sorts[law->sorts[variable]].constants[guard->detail];
    if (join->values[variable] == NO_VALUE)
      return false;
  }
  Slots bound = plan_calls(join);
  for (uint32_t i = 0; i < law->variable_count; i++) {
    if (bound >> i & 1)
      continue;
    Step step = {.slots = &variables[i], .rows = sorts[law->sorts[i]].domain, .reads = 1U << i};
    add_step(join, step, &bound);
  }
  plan_memory(join, law_pinned(law));
  return true;
}

// ---- Running ------------------------------------------------------------------------------------

static void descend(Join *join, uint32_t depth);

static void pause_join(Join *join) {
  uint64_t budget = join->asking->budget;
  if ((budget && join->looked >= budget) || deadline_passed(join->evaluator->deadline))
    join->is_done = join->evaluator->gave_up = true;
  join->next_pause = budget ? MIN(budget, join->looked + CLOCK_ROWS) : join->looked + CLOCK_ROWS;
}

static inline bool passes_tests(const Join *join, const Step *step) {
  const Query *query = join->query;
  const ValueId *values = join->values;
  if (step->tests_inequality && values[query->unequal[0]] == values[query->unequal[1]])
    return false;
  for (uint32_t i = 0; step->guards >> i; i++)
    if (step->guards >> i & 1 &&
        guard_test(join->evaluator->data, query->law, &query->law->guards[i], values) != TRUTH_TRUE)
      return false;
  return true;
}

static inline bool take_cell(Join *join, const Step *step, uint32_t column, ValueId cell) {
  if (step->tested >> column & 1)
    return join->values[step->slots[column]] == cell;
  join->values[step->slots[column]] = cell;
  return true;
}

static inline bool take_row(Join *join, const Step *step, uint32_t row) {
  if (!step->table)
    join->values[step->slots[0]] = row;
  for (uint32_t i = 0; i < step->width; i++)
    if (!take_cell(join, step, i, row_at(&step->table->rows, row)[i]))
      return false;
  return passes_tests(join, step);
}

static inline bool look_up(Join *join, const Step *step) {
  const Table *table = step->table;
  ValueId arguments[MOST_ARITY];
  size_t at = 0;
  for (uint32_t i = 0; i < table->arity; i++) {
    arguments[i] = join->values[step->slots[i]];
    at += (size_t)arguments[i] * table->strides[i];
  }
  ValueId result = table->grid ? table->grid[at] : row_result(&table->rows, arguments);
  return result != NO_VALUE && take_cell(join, step, table->arity, result) &&
         passes_tests(join, step);
}

static List shortest_rows(const Join *join, const Step *step) {
  List rows = step->rows;
  for (uint32_t i = 0; step->known >> i; i++) {
    if (step->known >> i & 1) {
      List other = column_rows(&step->table->columns[i], join->values[step->slots[i]]);
      rows = other.count < rows.count ? other : rows;
    }
  }
  return rows;
}

// False where the current outermost row has had its share.
static inline bool has_share(Join *join, uint32_t depth, uint32_t row_count) {
  if (!depth) {
    if (join->asking->is_sample)
      join->found_end = join->found + 1 + SAMPLE_SIZE / row_count;
    if (join->is_thinned)
      join->looked_end = join->looked + MAX(1, THINNED_ROWS / row_count);
    return true;
  }
  join->evaluator->has_thinned |= join->looked > join->looked_end;
  return join->found < join->found_end && join->looked <= join->looked_end;
}

static void scan(Join *join, uint32_t depth, List rows) {
  bool is_partial = depth && rows.count && (join->asking->is_sample || join->is_thinned);
  uint32_t at = is_partial ? (uint32_t)(join->looked * 2654435761U) % rows.count : 0;
  for (uint32_t i = 0; i < rows.count && !join->is_done; i++) {
    if (++join->looked >= join->next_pause)
      pause_join(join);
    if (!has_share(join, depth, rows.count))
      return;
    if (take_row(join, &join->steps[depth], rows.items ? rows.items[at] : at))
      descend(join, depth + 1);
    at = at + 1 < rows.count ? at + 1 : 0;
  }
}

static void add_answers(Join *join, uint64_t count) {
  if (__builtin_add_overflow(join->found, count, &join->found) || join->found > INT64_MAX)
    join->found = INT64_MAX;
  join->is_done |= join->asking->most && join->found >= join->asking->most;
}

// A visitor must see each answer, so for it only dead ends are remembered.
static void scan_or_recall(Join *join, uint32_t depth, List rows) {
  const Step *step = &join->steps[depth];
  uint64_t key = (uint64_t)join->values[step->keys[0]] << 32 | join->values[step->keys[1]];
  uint32_t owner = join->evaluator->generation + depth;
  uint64_t hash = ((key ^ key >> 29) * 0x9e3779b97f4a7c15 + depth) * 0x9e3779b97f4a7c15;
  Memo *memo = &join->evaluator->memo[hash >> (64 - MEMO_BITS)];
  if (memo->owner == owner && memo->key == key) {
    add_answers(join, memo->count);
    return;
  }
  uint64_t before = join->found;
  scan(join, depth, rows);
  if (join->found == before || !join->asking->visit)
    *memo = (Memo){key, join->found - before, owner};
}

static void descend(Join *join, uint32_t depth) {
  for (; depth < join->step_count && join->steps[depth].is_lookup; depth++)
    if (!look_up(join, &join->steps[depth]))
      return;
  if (depth == join->step_count) {
    add_answers(join, 1);
    if (join->asking->visit && !join->asking->visit(join->asking->context, join->values))
      join->is_done = true;
    return;
  }
  const Step *step = &join->steps[depth];
  List rows = shortest_rows(join, step);
  if (step->is_remembered && !join->is_thinned && rows.count > UNREMEMBERED_ROWS)
    scan_or_recall(join, depth, rows);
  else
    scan(join, depth, rows);
}

uint64_t query_count(Evaluator *evaluator, const Query *query, const Asking *asking) {
  // The steps are left unset: clearing them would cost more than most queries do.
  Join join;
  join.evaluator = evaluator;
  join.query = query;
  join.asking = asking;
  join.step_count = join.values[MOST_SLOTS] = 0;
  join.found = join.looked = 0;
  join.next_pause = asking->budget ? MIN(asking->budget, CLOCK_ROWS) : CLOCK_ROWS;
  join.found_end = join.looked_end = UINT64_MAX;

  join.is_done = false;
  evaluator->generation += MOST_SLOTS;
  if (!evaluator->generation)
    memset(evaluator->memo, 0, sizeof(Memo) << MEMO_BITS);
  if (!plan(&join))
    return 0;
  join.is_thinned = evaluator->may_thin && join.cost > MOST_EXACT_ROWS;
  descend(&join, 0);
  return asking->most ? MIN(join.found, asking->most) : join.found;
}
