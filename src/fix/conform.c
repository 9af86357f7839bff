// A tie-break among the best patches: the facts that held throughout the original's passing tests
// should go on holding, in the patched program, on inputs near those tests.
#include "fix/search.h"
#include "invariants/invariants.h"

enum { MOST_FINALISTS = 4, LONGEST_RUN = 5000, MOST_TESTS = 40 };
enum { MOST_STEPS = 6000 }; // on the tests, and again on inputs near them: a watched step is slow

static const Invariants *learn(Search *search, Arena *out, const Code *code, const Suite *suite,
                               const Suite *fresh) {
  Judging judging = search->request->judging;
  judging.setup.deadline = &search->deadline;
  judging.setup.steps = 4 * (uint64_t)LONGEST_RUN;
  Diag ignored;
  return invariants_of_program(out, search->workers->vm, code, suite, &judging,
                               &(InvariantOptions){.is_unsplit = true, .fresh = fresh}, &ignored);
}

static bool has_fact(const Invariants *learnt, const Breach *breach) {
  for (uint32_t point = 0; point < learnt->point_count; point++)
    for (uint32_t index = 0; g_str_equal(learnt->points[point].title, breach->point) &&
                             index < learnt->points[point].count;
         index++)
      if (g_str_equal(learnt->points[point].invariants[index].text, breach->fact))
        return true;
  return false;
}

static uint32_t count_broken(Search *search, const Invariants *learnt, const Suite *suite,
                             const Suite *fresh, const Fix *fix) {
  Build build;
  if (!build_open(search->workers, &search->original, fix->patch, &build))
    return 0;
  const Invariants *own = learn(search, build.arena, build.code, suite, fresh);
  uint32_t count = 0;
  for (uint32_t index = 0; own && index < own->refuted_count; index++)
    count += has_fact(learnt, &own->refuted[index]);
  build_close(&build);
  return count;
}

void conform_solutions(Search *search) {
  const double margin = 0.4;
  Solution *solutions = (Solution *)search->solutions->data;
  guint count = 0;
  while (count < MIN(search->solutions->len, MOST_FINALISTS) &&
         solutions[count].fix.score < solutions[0].fix.score + margin)
    count++;
  Test tests[MOST_TESTS];
  Suite suite = {.tests = tests};
  uint64_t steps = 0;
  for (uint32_t index = 0; index < search->goal_count && suite.count < MOST_TESTS; index++) {
    const Goal *goal = &search->goals[index];
    if (!goal->failed_at_first && !goal->wish && !goal->is_prefix &&
        goal->usual_steps < LONGEST_RUN && (steps < MOST_STEPS || suite.count < 2)) {
      tests[suite.count++] = goal->test;
      steps += goal->usual_steps + 1;
    }
  }
  if (count < 2 || suite.count < 2 || search->request->reference)
    return;
  Suite fresh = search->nearby;
  fresh.count = (uint32_t)MIN(fresh.count, 1 + (uint64_t)MOST_STEPS * suite.count / steps);
  g_autoptr(Arena) scratch = arena_new();
  const Invariants *learnt = learn(search, scratch, search->request->code, &suite, NULL);
  for (guint index = 0; learnt && index < count; index++) {
    double broken = count_broken(search, learnt, &suite, &fresh, &solutions[index].fix);
    solutions[index].fix.score += margin * (broken / (broken + 2) - 1);
  }
  g_array_sort(search->solutions, solution_order);
}
