// Repair by formula (Bavishi, Pandey and Roy, 2016, after DirectFix). Each edit has a flag, and the
// solver sets as few as make every goal pass. A passing test may be a goal too, or else a proof:
// then each edited statement need only lead from that run's state to its next interpolant.
#include "logic/encode.h"

enum { GROWTH = 30, SPARE_WORK = 60000, MOST_ALIKE = 24 };

typedef struct {
  Logic *logic;
  GArray *choices;
  GPtrArray *flags;  // for each choice
  GPtrArray *broken; // for each proof
  bool (*take)(void *context, const Repair *repairs, uint32_t count);
  void *context;
  bool is_taken;
} Repairer;

// NULL if it is too large.
static const Term *encode_edited(Logic *logic, Goal *goal, Proof *proof) {
  g_autoptr(Arena) scratch = arena_new();
  Encoder encoder = {.logic = logic,
                     .arena = scratch,
                     .mode = proof ? MODE_SUMMARIES : MODE_EDITED,
                     .goal = goal,
                     .proof = proof,
                     .most_work = GROWTH * goal->work + SPARE_WORK};
  if (deadline_passed(logic->judging.setup.deadline))
    return NULL;
  encode(&encoder);
  return encoder.is_abandoned ? NULL : encoder.passes;
}

static void list_choices(Repairer *repairer) {
  Logic *logic = repairer->logic;
  for (uint32_t site = 0; site < logic->probes->site_count; site++) {
    Operator operations[OPERATOR_COUNT];
    const Term *flags[OPERATOR_COUNT];
    uint32_t count = relax_choices(&logic->probes->sites[site], operations);
    for (uint32_t index = 0; index < count; index++) {
      Choice choice = {site, operations[index]};
      g_array_append_val(repairer->choices, choice);
      flags[index] = relax_flag(logic, choice);
      g_ptr_array_add(repairer->flags, (void *)flags[index]);
    }
    logic_assert_at_most(logic, flags, count, 1);
  }
}

static bool state_goals(Repairer *repairer) {
  Logic *logic = repairer->logic;
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  for (guint index = 0; index < logic->goals->len; index++) {
    const Term *passes = encode_edited(logic, &g_array_index(logic->goals, Goal, index), NULL);
    if (!passes)
      continue;
    logic_assert(logic, passes);
    g_ptr_array_add(all, (void *)passes);
  }
  bool has_goal = all->len > 0;
  for (guint index = 0; index < logic->proofs->len; index++) {
    Proof *proof = &g_array_index(logic->proofs, Proof, index);
    const Term *holds = encode_edited(logic, &proof->run, proof);
    if (!holds)
      continue;
    g_ptr_array_add(repairer->broken, (void *)term_not(&logic->terms, holds));
    g_ptr_array_add(all, (void *)holds);
  }
  logic->cost.terms +=
      term_size(&logic->terms, logic->terms.yes, (const Term **)all->pdata, all->len);
  return has_goal;
}

// Returns what rules out just this set.
static const Term *read_repair(const Repairer *repairer, Z3_model model, Repair *repair) {
  Terms *terms = &repairer->logic->terms;
  const Term *const *flags = (const Term **)repairer->flags->pdata;
  g_autofree int64_t *is_made = g_new(int64_t, repairer->flags->len);
  logic_evaluate(repairer->logic, model, flags, repairer->flags->len, is_made);
  const Term *all = terms->yes;
  *repair = (Repair){0};
  for (guint index = 0; index < repairer->flags->len; index++) {
    if (is_made[index] && repair->count < LOGIC_LARGEST_SET) {
      repair->choices[repair->count++] = g_array_index(repairer->choices, Choice, index);
      all = term_and(terms, all, flags[index]);
    }
  }
  return term_not(terms, all);
}

// Offers those that break the fewest proofs, and rules them out.
static void offer_best(Repairer *repairer, Z3_model *model) {
  Logic *logic = repairer->logic;
  const Term *const *broken = (const Term **)repairer->broken->pdata;
  uint32_t least = logic_minimise(logic, model, broken, repairer->broken->len);
  Repair repairs[MOST_ALIKE];
  const Term *others = logic->terms.yes;
  uint32_t count = 0;
  logic_push(logic);
  logic_assert_at_most(logic, broken, repairer->broken->len, least);
  do {
    const Term *exclusion = read_repair(repairer, *model, &repairs[count++]);
    logic_assert(logic, exclusion);
    others = term_and(&logic->terms, others, exclusion);
  } while (count < MOST_ALIKE && logic_check(logic, model) == ANSWER_YES);
  logic_pop(logic);
  logic_assert(logic, others);
  repairer->is_taken = repairer->take(repairer->context, repairs, count);
}

static bool search_size(Repairer *repairer, uint32_t size) {
  const uint32_t most_rounds = 12;
  Logic *logic = repairer->logic;
  Z3_model model = NULL;
  Answer answer = ANSWER_YES;
  logic_push(logic);
  logic_assert_at_most(logic, (const Term **)repairer->flags->pdata, repairer->flags->len, size);
  for (uint32_t round = 0; round < most_rounds && !repairer->is_taken &&
                           (answer = logic_check(logic, &model)) == ANSWER_YES;
       round++)
    offer_best(repairer, &model);
  logic_release(logic, model);
  logic_pop(logic);
  return answer == ANSWER_NO || repairer->is_taken;
}

bool logic_repair(Logic *logic, bool (*take)(void *context, const Repair *repairs, uint32_t count),
                  void *context) {
  g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Choice));
  g_autoptr(GPtrArray) flags = g_ptr_array_new();
  g_autoptr(GPtrArray) broken = g_ptr_array_new();
  Repairer repairer = {logic, choices, flags, broken, take, context, false};
  // There is one large formula here and nothing to fall back on, so only the deadline limits it.
  z3->solver_dec_ref(logic->solver->context, logic->assertions);
  logic->assertions = solver_open(logic->solver, 0);
  list_choices(&repairer);
  if (!state_goals(&repairer))
    return false;
  bool is_complete = true;
  for (uint32_t size = 1; size <= LOGIC_LARGEST_SET && !repairer.is_taken; size++)
    is_complete &= search_size(&repairer, size);
  return is_complete;
}
