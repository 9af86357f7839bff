// Telling patches that are right from patches that merely pass. Each is run on inputs near the
// tests, where nobody knows the answer, and pays for crashing there and for changing much of what
// the original did. Patches that agree there support one another. With a reference the answers are
// known, and each wrong one costs dearly.
#include "fix/search.h"

#include <math.h>
#include <string.h>

static void observe(Search *search, const Code *code, Behaviour *behaviour) {
  uint64_t steps = NEARBY_STEPS;
  for (uint32_t index = 0; index < search->nearby.count; index++) {
    const Test *test = &search->nearby.tests[index];
    Outcome outcome =
        run_test(search->workers, code, test, (Running){.steps = steps, .measures = true});
    behaviour->fault_count += outcome.faulted;
    behaviour->failed_count += test->has_expected && !outcome.passed;
    behaviour->hashes[index] = outcome.faulted ? 0 : output_hash(search->workers->output);
    steps = outcome.is_stuck ? MAX(steps / 2, NEARBY_STEPS / 16) : steps;
  }
}

static bool mark_step(void *context, const Node *step) {
  ((bool *)context)[step->id] = true;
  return true;
}

static void mark_reached(Search *search, const Code *code, bool *reached) {
  Running running = {.steps = NEARBY_STEPS / 20,
                     .observer = &(Observer){.context = reached, .step = mark_step}};
  for (uint32_t index = 0; index < MIN(search->nearby.count, NEARBY_COUNT / 3); index++)
    run_test(search->workers, code, &search->nearby.tests[index], running);
  for (uint32_t goal = 0; goal < search->goal_count; goal++)
    if (search->goals[goal].wish)
      run_test(search->workers, code, &search->goals[goal].test, running);
}

// One manipulation is easily met by switching off the code that spoilt it, which nobody means.
static bool strands_code(Search *search, Version *version, const Edit *edit, const Build *build) {
  const Program *program = version->build.program;
  if (!edit->has_overlay || !search->request->manipulation_count)
    return false;
  if (!version->reached) {
    version->reached = ARENA_ARRAY(version->arena, bool, program->node_count);
    mark_reached(search, version->build.code, version->reached);
  }
  g_autofree bool *reached = g_new0(bool, program->node_count);
  mark_reached(search, build->code, reached);
  for (uint32_t index = 0; index < edit->count; index++) {
    const Node *target = edit->changes[index].target;
    if (target && edit->changes[index].kind != CHANGE_INSERT_BEFORE &&
        edit->changes[index].kind != CHANGE_INSERT_AFTER)
      memset(reached + target->id, true,
             edit->kind == EDIT_DELETE && target->kind != NODE_EVALUATE
                 ? 1
                 : target->last - target->id + 1);
  }
  for (NodeId id = 1; id < program->node_count; id++)
    if (version->reached[id] && !reached[id] && program->parents[id])
      return true;
  return false;
}

// Adds the semantic distance to the fix, and returns what the rest of each run adds to its score.
static double weigh_wishes(Search *search, const Build *build, Fix *fix) {
  double penalty = 0;
  for (uint32_t goal = 0; goal < search->goal_count; goal++) {
    const Goal *own = &search->goals[goal];
    if (own->is_prefix) {
      Running brief = {.steps = 4 * own->usual_steps + BRIEF_STEPS / 2};
      uint64_t steps[] = {search->root->outcomes[goal].steps,
                          run_goal(search->workers, build, goal, brief).steps};
      fix->distance +=
          trace_distance(search, goal, (const Build *[]){&search->root->build, build}, steps);
    }
    if (!own->wish)
      continue;
    Running running = {.steps = 4 * own->usual_steps + BRIEF_STEPS / 2};
    uint64_t steps[] = {search->root->outcomes[goal].steps,
                        run_goal(search->workers, build, goal, running).steps};
    uint64_t visit = search->workers->watcher.sighting.visits;
    steps[0] -= steps[0] && own->wish->was_reached && !own->wish->sets_result;
    steps[1] -= !own->wish->sets_result;
    fix->distance +=
        trace_distance(search, goal, (const Build *[]){&search->root->build, build}, steps);
    penalty += visit != own->wish->moment.visit ? 1.2 : 0;
    penalty += run_test(search->workers, build->code, &own->test, running).faulted ? 2.5 : 0;
  }
  return penalty;
}

void rank_solution(Search *search, Version *version, const Edit *edit, const Build *build,
                   Solution *solution) {
  const FixRequest *request = search->request;
  const Behaviour *behaviour = &solution->behaviour;
  Fix *fix = &solution->fix;
  if (!search->nearby.tests)
    search->nearby = nearby_inputs(search, build->code, NEARBY_COUNT);
  if (!search->knows_usual)
    observe(search, request->code, &search->usual);
  search->knows_usual = true;
  observe(search, build->code, &solution->behaviour);
  double count = MAX(search->nearby.count, 1);
  uint32_t changed = 0;
  for (uint32_t index = 0; index < search->nearby.count; index++)
    changed += behaviour->hashes[index] != search->usual.hashes[index];
  bool is_weighted = request->syntactic_weight > 0 || request->semantic_weight > 0;
  double score = weigh_wishes(search, build, fix) + 1.5 * behaviour->fault_count / count;
  score += (is_weighted ? request->syntactic_weight : 1) * fix->cost;
  score += (is_weighted ? request->semantic_weight : 1) * 0.45 * log1p((double)fix->distance);
  if (request->reference && !search->ignores_reference)
    score += behaviour->failed_count ? 8 + 60 * behaviour->failed_count / count : 0;
  else
    score += 0.25 * log1p(changed);
  score += strands_code(search, version, edit, build) ? 1.5 : 0;
  solution->own_score = fix->score = score;
}

// The share of the inputs on which the two agree.
static double agreement(const Search *search, const Solution *left, const Solution *right) {
  uint32_t count = 0;
  for (uint32_t index = 0; index < search->nearby.count; index++)
    count += left->behaviour.hashes[index] == right->behaviour.hashes[index];
  return count / (double)MAX(search->nearby.count, 1);
}

void rank_solutions(Search *search) {
  Solution *solutions = (Solution *)search->solutions->data;
  guint count = search->solutions->len;
  uint32_t fewest_faults = UINT32_MAX;
  double least = INFINITY;
  for (guint index = 0; index < count; index++) {
    fewest_faults = MIN(fewest_faults, solutions[index].behaviour.fault_count);
    least = MIN(least, solutions[index].own_score);
  }
  for (guint index = 0; index < count; index++) {
    double support = 0;
    double total = 0;
    for (guint other = 0; other < count; other++) {
      double weight = exp(least - solutions[other].own_score);
      support += weight * agreement(search, &solutions[index], &solutions[other]);
      total += weight;
    }
    solutions[index].fix.score = solutions[index].own_score + (1 - support / total) +
                                 (solutions[index].behaviour.fault_count > fewest_faults ? 1 : 0);
  }
  g_array_sort(search->solutions, solution_order);
}
