// What holds of one candidate: the equivalence, else an implication, else either under a guard.
// For the short list, it must also be new and have enough behind it.
#include "laws/law.h"

#include <math.h>

enum {
  GLANCE_ROWS = 512,
  AMPLE_SUPPORT = 10000,
  MOST_GUARDED_CALLS = 3,
};

// The chance below which agreement is taken to be no accident.
static const double accident = 1e-4;

typedef enum { VERDICT_REFUTED, VERDICT_HOLDS, VERDICT_FOLLOWS } Verdict;

static bool is_slight(Judge *judge, const Law *law, uint64_t least) {
  Asking asking = {.most = least, .budget = judge->patience};
  return evidence_for(&judge->evaluator, law, asking) < least;
}

// Most candidates fall to the first few rows. Of the rest, most follow from what is known, and a
// proof is cheaper than a pass over many rows.
static Verdict examine(Judge *judge, const Law *law) {
  Evaluator *evaluator = &judge->evaluator;
  evaluator->gave_up = false;
  if (evidence_against(evaluator, law, (Asking){.most = 1, .budget = GLANCE_ROWS}))
    return VERDICT_REFUTED;
  if (!evaluator->gave_up)
    return VERDICT_HOLDS;
  if (judge->patience && is_slight(judge, law, 1))
    return VERDICT_REFUTED;
  if (judge->theory && theory_proves(judge->theory, law))
    return VERDICT_FOLLOWS;
  evaluator->gave_up = false;
  bool is_refuted = evidence_against(evaluator, law, (Asking){.most = 1});
  return is_refuted || evaluator->gave_up ? VERDICT_REFUTED : VERDICT_HOLDS;
}

// How often the outer function of `term = constant` returns that constant.
static double constant_rate(const Data *data, const Law *law) {
  const Table *table = &data->tables[law->atoms[0].term.symbols[0]];
  ValueId constant = data->sorts[table_result_sort(table)].constants[law->guards[0].detail];
  return (double)column_rows(&table->columns[table->arity], constant).count / table->rows.count;
}

// How often a guarded law would hold anyway, without its guards.
static double base_rate(Evaluator *evaluator, const Law *law) {
  Law bare = *law;
  bare.guard_count = law->atom_count == 1 && law_pinned(law) & ~law_arguments(law);
  if (bare.guard_count == law->guard_count)
    return law->guard_count && law_call_count(law) > 1 ? constant_rate(evaluator->data, law) : 0;
  double positives = (double)evidence_for(evaluator, &bare, (Asking){0});
  double negatives = (double)evidence_against(evaluator, &bare, (Asking){0});
  return positives / (positives + negatives);
}

// A law over truth values or an enumeration can have no more support than it has cases.
static uint64_t least_support(const Data *data, const Law *law, uint64_t least) {
  uint64_t cases = 1;
  for (Variables left = law_arguments(law) & ~law_pinned(law); left; left &= left - 1) {
    const Sort *sort = &data->sorts[law->sorts[__builtin_ctz(left)]];
    cases = MIN(least, sort->is_closed ? cases * sort->domain.count : least);
  }
  return cases > 1 ? cases : least;
}

// Only an equation between two terms may be long; the other forms are soon too hard to read.
static bool is_readable(const Judge *judge, const Law *law) {
  uint32_t calls = law_call_count(law);
  if (law_is_equation(law) && !law->guard_count)
    return true;
  if (law->atom_count == 2 && law->guard_count) {
    const Sort *sort = &judge->evaluator.data->sorts[law->sorts[law->atoms[0].result]];
    if (!law_is_equation(law) || (sort->is_boolean && law->guards[0].kind == GUARD_CALL))
      return false;
  }
  return law_weight(law) <= judge->size + 1 && calls <= (law->atom_count == 1 ? 2 : 3);
}

// Whether a guarded `f(g(x, y), a) = constant` holds with any value in place of the inner call. It
// is then an instance of that law, and only as convincing.
static bool has_idle_call(Evaluator *evaluator, const Law *law) {
  const Term *term = &law->atoms[0].term;
  Variables constant = law_pinned(law) & ~law_arguments(law);
  if (law->atom_count != 1 || law->guard_count != 2 || !constant || law_call_count(law) != 2)
    return false;
  uint32_t at = 1;
  while (term->symbols[at] >= VARIABLE)
    at++;
  const Table *inner = &evaluator->data->tables[term->symbols[at]];
  Law general = *law;
  Term *outer = &general.atoms[0].term;
  *outer = (Term){0};
  for (uint32_t i = 0; i < term->length; i += i == at ? 1 + inner->arity : 1)
    outer->symbols[outer->length++] = i == at ? VARIABLE + law->variable_count : term->symbols[i];
  general.sorts[general.variable_count++] = table_result_sort(inner);
  Variables guarded = guard_variables(&law->guards[0]) | guard_variables(&law->guards[1]);
  if (guarded & ~(term_variables(outer) | constant))
    return false;
  general = law_renumber(&general, NULL);
  return !evidence_against(evaluator, &general, (Asking){.most = 1});
}

static bool is_convincing(Judge *judge, const Law *law) {
  Evaluator *evaluator = &judge->evaluator;
  uint64_t least = least_support(evaluator->data, law, LEAST_SUPPORT);
  return is_readable(judge, law) && !is_slight(judge, law, judge->patience ? 1 : least) &&
         evidence_for(evaluator, law, (Asking){.most = least}) == least &&
         evidence_is_varied(evaluator, law) && !has_idle_call(evaluator, law) &&
         !theory_proves(judge->theory, law);
}

// Only above the exhaustive size may a law be tried on part of a vast join.
static void begin(Judge *judge, const Law *law) {
  judge->evaluator.may_thin = law_size(law) > judge->size;
  judge->evaluator.has_thinned = judge->evaluator.gave_up = false;
}

static void keep(Judge *judge, Law law) {
  Evaluator *evaluator = &judge->evaluator;
  if (judge->theory && !is_convincing(judge, &law))
    return;
  evaluator->gave_up = false;
  law.support = evidence_for(evaluator, &law, (Asking){0});
  law.is_sampled = evaluator->has_thinned;
  if (judge->theory && law.support < AMPLE_SUPPORT &&
      pow(base_rate(evaluator, &law), (double)law.support) > accident)
    return;
  if (law.support && !evaluator->gave_up) {
    law = law_canonical(&law);
    g_array_append_val(judge->found, law);
  }
}

static bool try_guard(Judge *judge, Law law) {
  if (!abduce(&judge->evaluator, &law, judge->theory != NULL))
    return false;
  keep(judge, law);
  return true;
}

static void rescue_equation(Judge *judge, Law law) {
  if (judge->theory && is_slight(judge, &law, judge->patience ? 1 : LEAST_SUPPORT))
    return;
  uint32_t most_calls = judge->theory && law.atom_count == 1 ? 2 : MOST_GUARDED_CALLS;
  if (law_call_count(&law) <= most_calls && try_guard(judge, law))
    return;
  if (judge->theory && !law.guard_count && near_test(&judge->evaluator, &law)) {
    law = law_canonical(&law);
    g_array_append_val(judge->found, law);
  }
}

static void settle_equation(Judge *judge, const Law *law) {
  Verdict verdict = examine(judge, law);
  if (verdict == VERDICT_HOLDS)
    keep(judge, *law);
  else if (verdict == VERDICT_REFUTED)
    rescue_equation(judge, *law);
}

// `term = y`, where y is nowhere else, can hold only under a guard that makes y a constant.
static void judge_lone_result(Judge *judge, const Law *candidate) {
  uint8_t result = candidate->atoms[0].result;
  const Sort *sort = &judge->evaluator.data->sorts[candidate->sorts[result]];
  for (Constant constant = 0; constant < CONSTANT_COUNT; constant++) {
    Law law = *candidate;
    law.guards[law.guard_count++] = guard_constant(result, constant);
    if (sort->constants[constant] != NO_VALUE && (!judge->theory || is_readable(judge, &law)))
      settle_equation(judge, &law);
  }
}

static void judge_relation(Judge *judge, const Law *candidate) {
  Law forward = *candidate;
  forward.is_equivalence = false;
  Law directions[2] = {forward, law_converse(&forward)};
  Verdict verdicts[2] = {examine(judge, &directions[0]), VERDICT_HOLDS};
  if (!law_side_count(candidate, false)) {
    if (verdicts[0] == VERDICT_HOLDS)
      keep(judge, *candidate);
    return;
  }
  verdicts[1] = examine(judge, &directions[1]);
  if (verdicts[0] == VERDICT_HOLDS && verdicts[1] == VERDICT_HOLDS) {
    keep(judge, *candidate);
  } else if (verdicts[0] != VERDICT_REFUTED || verdicts[1] != VERDICT_REFUTED) {
    for (uint32_t i = 0; i < 2; i++)
      if (verdicts[i] == VERDICT_HOLDS)
        keep(judge, verdicts[!i] == VERDICT_FOLLOWS ? *candidate : directions[i]);
  } else if (!judge->theory && candidate->atom_count == 2 &&
             law_call_count(candidate) <= MOST_GUARDED_CALLS && !try_guard(judge, *candidate) &&
             !try_guard(judge, directions[0])) {
    try_guard(judge, directions[1]);
  }
}

void judge_candidate(Judge *judge, const Law *candidate) {
  begin(judge, candidate);
  if (candidate->atom_count == 1 && !(law_arguments(candidate) >> candidate->atoms[0].result & 1))
    judge_lone_result(judge, candidate);
  else if (law_is_equation(candidate))
    settle_equation(judge, candidate);
  else if (!judge->theory || (law_side_count(candidate, false) && is_readable(judge, candidate)))
    judge_relation(judge, candidate);
}

// Whether the data has many chances to refute it, though few may support it.
static bool is_well_tried(Evaluator *evaluator, const Law *law) {
  Law converse = law_converse(law);
  return law->support >= LEAST_SUPPORT || law->is_equivalence ||
         evidence_against(evaluator, &converse, (Asking){.most = LEAST_SUPPORT}) == LEAST_SUPPORT;
}

// A named law keeps its name under one guard that leaves its arguments free.
static bool guard_known(Evaluator *evaluator, Law *law) {
  Law guarded = *law;
  guarded.guards[guarded.guard_count++] = guard_natural(evaluator->data, law, false);
  if (guarded.guards[0].count < 2 || evidence_against(evaluator, &guarded, (Asking){.most = 1})) {
    guarded = *law;
    if (law->atom_count > 1 || !abduce(evaluator, &guarded, true) || guarded.guard_count > 1 ||
        guarded.guards[0].kind == GUARD_CALL || law_pinned(&guarded))
      return false;
  }
  *law = guarded;
  return true;
}

void judge_known(Judge *judge, const Known *known) {
  Evaluator *evaluator = &judge->evaluator;
  Law law = known->law;
  begin(judge, &law);
  if (evidence_against(evaluator, &law, (Asking){.most = 1}) &&
      !(known->may_need_guard && guard_known(evaluator, &law))) {
    if (near_test(evaluator, &law))
      g_array_append_val(judge->found, law);
    return;
  }
  law.support = evidence_for(evaluator, &law, (Asking){0});
  law.is_sampled = evaluator->has_thinned;
  uint64_t least = judge->theory ? least_support(evaluator->data, &law, known->least_support) : 1;
  if (law.support >= least && !evaluator->gave_up &&
      (!judge->theory || is_well_tried(evaluator, &law)))
    g_array_append_val(judge->found, law);
}

static bool is_linear(const Term *term) {
  int uses = 0;
  for (uint32_t at = 0; at < term->length; at++)
    uses += term->symbols[at] >= VARIABLE;
  return uses == __builtin_popcount(term_variables(term));
}

// Large equations abound. The short list takes those that use each variable once on each side.
static bool is_rearrangement(const Law *law) {
  const Term *first = &law->atoms[0].term;
  const Term *second = &law->atoms[law->atom_count - 1].term;
  return term_variables(first) == term_variables(second) && is_linear(first) && is_linear(second);
}

void judge_equation(Judge *judge, const Law *equation) {
  begin(judge, equation);
  if ((!judge->theory || is_rearrangement(equation)) && examine(judge, equation) == VERDICT_HOLDS)
    keep(judge, *equation);
}
