// The either/or facts of state-space partitioning: tests that are never true together, the states
// that a function is called in, and those that it leads to.
#include "invariants/facts.h"

#include <math.h>

static void add_fact(Point *point, InvariantKind kind, const Condition *premise,
                     const Condition *claim, uint64_t support) {
  Fact fact = {.template = TEMPLATE_STATES,
               .kind = kind,
               .premise = premise,
               .claim = claim,
               .support = support};
  g_array_append_val(point->facts, fact);
}

static bool is_ruled_out(Model *model, const Knowledge *known, const Condition *condition) {
  if (knowledge_entails(known, condition_not(model->arena, condition)))
    return true;
  if (condition->operation != OPERATOR_AND)
    return false;
  g_autoptr(Knowledge) supposing = knowledge_copy(known);
  knowledge_assume(supposing, condition->left);
  return is_ruled_out(model, known, condition->left) ||
         is_ruled_out(model, supposing, condition->right);
}

// Whether the two are over the same terms, in which case logic relates them, not the program.
static bool share_terms(const Point *point, const Condition *first, const Condition *second) {
  g_autofree bool *marks = g_new0(bool, 2 * (size_t)point->term_count);
  condition_mark_terms(first, marks);
  condition_mark_terms(second, marks + point->term_count);
  for (uint32_t i = 0; i < point->term_count; i++)
    if (marks[i] && marks[point->term_count + i])
      return true;
  return false;
}

void states_propagate(Model *model, const Point *point, Knowledge *known) {
  EACH(Fact, fact, point->facts) {
    if (fact->kind == INVARIANT_IMPLICATION && knowledge_entails(known, fact->premise))
      knowledge_add(known, fact);
    else if (fact->kind == INVARIANT_IMPLICATION && knowledge_refutes(known, fact))
      knowledge_assume(known, condition_not(model->arena, fact->premise));
    if (fact->kind != INVARIANT_EXCLUSION)
      continue;
    if (is_ruled_out(model, known, fact->claim->left))
      knowledge_assume(known, fact->claim->right);
    else if (is_ruled_out(model, known, fact->claim->right))
      knowledge_assume(known, fact->claim->left);
  }
}

static bool excludes(Model *model, const Point *point, const Knowledge *known,
                     const Condition *first, const Condition *second) {
  g_autoptr(Knowledge) supposing = knowledge_copy(known);
  knowledge_assume(supposing, first);
  states_propagate(model, point, supposing);
  return is_ruled_out(model, supposing, second);
}

static bool is_flag(const Condition *test) {
  return (test->operation == OPERATOR_NOT ? test->left : test)->term >= 0;
}

void states_find_exclusions(Model *model, Point *point, const Knowledge *known, bool of_flags) {
  EACH(Crossing, crossing, point->crossings) {
    if ((is_flag(crossing->tests[0]) && is_flag(crossing->tests[1])) != of_flags)
      continue;
    for (int way = 0; way < 4; way++) {
      int first = way / 2;
      int second = way % 2;
      double only_first = (double)crossing->counts[first][!second];
      double only_second = (double)crossing->counts[!first][second];
      double total = only_first + only_second + (double)crossing->counts[!first][!second];
      // If the tests were independent, this many samples would have them both.
      double expected = total ? only_first * only_second / total : 0;
      if (crossing->counts[first][second] || exp(-expected) >= CHANCE ||
          share_terms(point, crossing->tests[0], crossing->tests[1]))
        continue;
      const Condition *const *tests = crossing->tests;
      const Condition *both = condition_join(
          model->arena, OPERATOR_AND, first ? tests[0] : condition_not(model->arena, tests[0]),
          second ? tests[1] : condition_not(model->arena, tests[1]));
      const Condition *claim = condition_not(model->arena, both);
      if (model->options.keeps_all || !(excludes(model, point, known, both->left, both->right) ||
                                        excludes(model, point, known, both->right, both->left)))
        add_fact(point, INVARIANT_EXCLUSION, NULL, claim, (uint64_t)total);
    }
  }
}

// The same chain at the object that this point's samples count for.
static const Space *object_space(const Point *point, const Space *space) {
  EACH(Link, link, point->links) {
    EACH(Space, other, link->target->spaces) {
      if (other->chain == space->chain && other->count && link->target->samples && !link->is_muted)
        return other;
    }
  }
  return NULL;
}

// The states that were seen, or else the one that was not: whichever is shorter.
static const Condition *either_of(Model *model, const Space *space, const bool *is_seen,
                                  bool is_after) {
  const Condition *seen = NULL;
  const Condition *unseen = NULL;
  uint32_t seen_count = 0;
  for (uint32_t i = 0; i < space->count; i++) {
    const Condition *state = is_after ? space->states[i].after : space->states[i].condition;
    if (is_seen[i])
      seen = condition_join(model->arena, OPERATOR_OR, seen, state);
    else
      unseen = state;
    seen_count += is_seen[i];
  }
  if (!seen || !unseen)
    return NULL;
  return seen_count > 1 && seen_count + 1 == space->count ? condition_not(model->arena, unseen)
                                                          : seen;
}

void states_find_use_case(Model *model, Point *point, const Space *space, const Knowledge *known) {
  const Space *general = object_space(point, space);
  if (space->chain->guard || point->samples < ENOUGH_SAMPLES)
    return;
  g_autofree bool *is_seen = g_new(bool, space->count);
  double total = 0;
  double avoided = 0; // the object's samples in states that need this fact to rule them out
  uint64_t support = 0;
  for (uint32_t i = 0; i < space->count; i++) {
    is_seen[i] = space->states[i].samples > 0;
    support += space->states[i].samples;
    double weight = general ? (double)general->states[i].samples : 1;
    total += weight;
    if (!is_seen[i] &&
        (model->options.keeps_all || !is_ruled_out(model, known, space->states[i].condition)))
      avoided += weight;
  }
  const Condition *claim = either_of(model, space, is_seen, false);
  if (claim && total && pow(1 - avoided / total, (double)support) < CHANCE)
    add_fact(point, INVARIANT_USE_CASE, NULL, claim, support);
}

static bool is_unchanged(const Point *point, const Knowledge *known, const Condition *condition) {
  if (!condition)
    return true;
  int32_t term = condition->term;
  if (term >= 0 && point->terms[term].twin >= 0)
    return knowledge_same(known, term, point->terms[term].twin);
  return is_unchanged(point, known, condition->left) &&
         is_unchanged(point, known, condition->right);
}

void states_find_transition(Model *model, Point *point, const Space *space, uint32_t from,
                            const Knowledge *known) {
  const Space *general = object_space(point, space);
  const State *start = &space->states[from];
  g_autofree bool *is_seen = g_new(bool, space->count);
  bool is_news = false;
  for (uint32_t to = 0; to < space->count; to++) {
    is_seen[to] = space->moves[from * space->count + to] > 0;
    is_news |= !is_seen[to] && (!general || general->states[to].samples) &&
               !is_ruled_out(model, known, space->states[to].after);
  }
  // To stay in a state that the function does not look at is as likely to be luck.
  bool stays = is_seen[from] && !space->is_own;
  is_news &= !stays && !is_unchanged(point, known, space->states[space->count - 1].after);
  const Condition *claim = either_of(model, space, is_seen, true);
  if (claim && (is_news || model->options.keeps_all))
    add_fact(point, INVARIANT_TRANSITION, start->condition, claim, start->samples);
}
