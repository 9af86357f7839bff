// Near laws: those that would hold if a few rows were different.
#include "laws/law.h"

enum {
  NEAR_RATIO = 20, // the least support for each break
  MOST_BREAKS = 4096,
  FEW_ROWS = 3,
  MOST_FEW_ROWS = 10,
  ROWS_FOR_ONE_MORE = 2000,

  VOTES = 256,
  GLANCE_ROWS = 4096,
};

// The rows that one counterexample uses, each as its function and its number.
typedef struct {
  uint32_t count;
  uint64_t rows[MOST_CALLS];
} Suspects;

typedef struct {
  const Data *data;
  const Calls *calls;
  GArray *breaks; // of Suspects
} Inquiry;

static bool note_break(void *context, const ValueId *values) {
  Inquiry *inquiry = context;
  Suspects suspects = {.count = inquiry->calls->call_count};
  for (uint32_t i = 0; i < suspects.count; i++) {
    const Call *call = &inquiry->calls->calls[i];
    const Table *table = &inquiry->data->tables[call->function];
    ValueId arguments[MOST_ARITY];
    for (uint32_t j = 0; j < table->arity; j++)
      arguments[j] = values[call->slots[j]];
    suspects.rows[i] = (uint64_t)call->function << 32 | row_find(&table->rows, arguments);
  }
  g_array_append_val(inquiry->breaks, suspects);
  return true;
}

static bool uses(const Suspects *suspects, uint64_t row) {
  for (uint32_t i = 0; i < suspects->count; i++)
    if (suspects->rows[i] == row)
      return true;
  return false;
}

// Some row of the first break must be to blame: takes the one that explains the most others.
static void explain_first(GArray *breaks) {
  const Suspects *all = (const Suspects *)breaks->data;
  uint64_t best = 0;
  uint32_t most = 0;
  for (uint32_t i = 0; i < all->count; i++) {
    uint32_t count = 0;
    for (uint32_t j = 0; j < breaks->len; j++)
      count += uses(&all[j], all->rows[i]);
    best = count > most ? all->rows[i] : best;
    most = MAX(most, count);
  }
  for (uint32_t i = breaks->len; i--;)
    if (uses(&all[i], best))
      g_array_remove_index_fast(breaks, i);
}

static uint32_t few_rows(const Data *data, const Law *law) {
  uint32_t rows = data->tables[law->atoms[0].term.symbols[0]].rows.count;
  return MIN(MOST_FEW_ROWS, FEW_ROWS + rows / ROWS_FOR_ONE_MORE);
}

// The number of breaks if a few rows explain them all; else 0.
static uint64_t count_explained_breaks(Evaluator *evaluator, const Law *law, Asking asking) {
  const Data *data = evaluator->data;
  g_autoptr(GArray) breaks = g_array_new(false, false, sizeof(Suspects));
  Query queries[MOST_ATOMS];
  uint32_t query_total = evidence_negative_queries(data, law, queries);
  Inquiry inquiry = {data, NULL, breaks};
  asking.visit = note_break;
  asking.context = &inquiry;
  for (uint32_t i = 0; i < query_total; i++) {
    inquiry.calls = &queries[i].calls;
    query_count(evaluator, &queries[i], &asking);
  }
  uint64_t count = breaks->len;
  for (uint32_t i = 0; i < few_rows(data, law) && breaks->len; i++)
    explain_first(breaks);
  return breaks->len ? 0 : count;
}

typedef struct {
  uint8_t variable;
  ValueId leader;
  uint32_t lead;
} Vote;

// The majority vote of Boyer and Moore.
static bool cast_vote(void *context, const ValueId *values) {
  Vote *vote = context;
  vote->leader = vote->lead ? vote->leader : values[vote->variable];
  vote->lead += values[vote->variable] == vote->leader ? 1 : -1;
  return true;
}

// Two functions that nearly always return the same one value nearly always agree.
static bool is_lopsided(Evaluator *evaluator, const Law *law) {
  Vote vote = {.variable = law->atoms[0].result};
  uint64_t votes = evidence_for(evaluator, law, (Asking){VOTES, 0, cast_vote, &vote, true});
  return vote.lead > votes / 3 && !(law_pinned(law) >> vote.variable & 1);
}

bool near_test(Evaluator *evaluator, Law *law) {
  // Most laws break so often that a glance shows it, or else a sample.
  uint64_t early = evidence_against(evaluator, law, (Asking){.most = 16, .budget = GLANCE_ROWS});
  if (evidence_for(evaluator, law, (Asking){.most = 4 * early + 1, .budget = GLANCE_ROWS}) <=
      4 * early)
    return false;
  evaluator->gave_up = false;
  Asking sample = {.most = 8 * few_rows(evaluator->data, law), .is_sample = true};
  uint64_t breaks = count_explained_breaks(evaluator, law, sample);
  if (!breaks ||
      evidence_for(evaluator, law, (Asking){.most = NEAR_RATIO * breaks}) < NEAR_RATIO * breaks ||
      is_lopsided(evaluator, law))
    return false;
  breaks = count_explained_breaks(evaluator, law, (Asking){.most = MOST_BREAKS});
  uint64_t support = breaks && breaks < MOST_BREAKS ? evidence_for(evaluator, law, (Asking){0}) : 0;
  if (!support || support < NEAR_RATIO * breaks || evaluator->gave_up)
    return false;
  law->is_sampled = evaluator->has_thinned;
  law->support = support;
  law->breaks = breaks;
  return true;
}
