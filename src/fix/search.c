// One request from start to end: its goals, the rounds of the search, and the answer.
#include "fix/search.h"

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 4, REFUTATIONS = 4, MOST_ADDED_GOALS = MOST_ROUNDS * REFUTATIONS + 1 };
enum { ROUND_WORK = 600000000 };

// ---- Setting out --------------------------------------------------------------------------------

// Where the original has the values at another visit, the user must mean this very one.
static bool add_wish(Search *search, const Manipulation *manipulation, WishReport *about,
                     Diag *diag) {
  uint32_t index = search->goal_count++;
  Wish *wish = ARENA_NEW(search->out, Wish);
  Goal *goal = &search->goals[index];
  *goal = (Goal){
      .test = {.name = "", .input = manipulation->input, .arguments = manipulation->arguments},
      .wish = wish};
  RunSetup setup = search->request->judging.setup;
  setup.input = manipulation->input;
  setup.arguments = manipulation->arguments;
  if (!wish_make(search->out, search->workers->vm, search->request->code, &setup, manipulation,
                 wish, &search->original.watches[index], about, diag))
    return false;
  Running running = {.steps = 2 * wish->moment.steps + BRIEF_STEPS / 10};
  wish->needs_its_visit = run_goal(search->workers, &search->original, index, running).passed;
  return true;
}

static void add_prefix(Search *search, const Manipulation *manipulation, WishReport *about) {
  Test test = {"", manipulation->input, manipulation->arguments, true, manipulation->output, false,
               0};
  search->goals[search->goal_count++] = (Goal){.test = test, .is_prefix = true};
  g_autoptr(GString) text = g_string_new("the output should begin \"");
  bytes_append_escaped(text, manipulation->output, '"');
  *about = (WishReport){.asked = arena_printf(search->out, "%s\"", text->str)};
}

// The tests come first among the goals, then one for each of the result's wishes.
static bool set_goals(Search *search, FixResult *result, Diag *diag) {
  const FixRequest *request = search->request;
  for (uint32_t index = 0; index < result->test_count; index++)
    search->goals[search->goal_count++] = (Goal){.test = request->suite->tests[index]};
  WishReport *wishes =
      ARENA_ARRAY(search->out, WishReport, 2 * (size_t)request->manipulation_count);
  result->wishes = wishes;
  for (uint32_t index = 0; index < request->manipulation_count; index++) {
    const Manipulation *manipulation = &request->manipulations[index];
    if (manipulation->at && !add_wish(search, manipulation, &wishes[result->wish_count++], diag))
      return false;
    if (manipulation->output.data)
      add_prefix(search, manipulation, &wishes[result->wish_count++]);
  }
  return !request->reference || reference_consult(search, diag);
}

// Returns how many goals the program fails.
static uint32_t open_root(Search *search) {
  version_close(search->root);
  *search->root = (Version){.fix = search->request->start};
  search->workers->work = 0;
  version_open(search->workers, search->root);
  search->opening_work = MIN(search->workers->work, BRIEF_STEPS) + parse_work(search);
  uint32_t failed_count = version_failed_count(search, search->root);
  for (uint32_t goal = 0; goal < search->goal_count; goal++)
    search->goals[goal].failed_at_first = !search->root->outcomes[goal].passed;
  search->root->fix.passed_count = search->goal_count - failed_count;
  return failed_count;
}

// The first failure, unless it is a run that never ends and another is not.
static const Story *tell_failure(const Search *search, uint32_t first, uint32_t count) {
  const Outcome *outcomes = search->root->outcomes;
  uint32_t chosen = UINT32_MAX;
  for (uint32_t goal = first + count; goal-- > first;)
    if (!outcomes[goal].passed &&
        (chosen == UINT32_MAX || !outcomes[goal].is_stuck || outcomes[chosen].is_stuck))
      chosen = goal;
  if (chosen == UINT32_MAX)
    return NULL;
  if (outcomes[chosen].is_stuck && search->stuck_story)
    return search->stuck_story;
  Test *test = arena_copy(search->out, &search->goals[chosen].test, sizeof *test);
  test->name = test->name[0] ? test->name : "(generated)";
  // A run that was cut off for flooding its output has failed already, and may never end.
  Judging judging = search->request->judging;
  judging.until = outcomes[chosen].faulted ? 0 : outcomes[chosen].steps + BRIEF_STEPS / 4;
  return suite_tell(search->out, search->workers->vm, search->request->code, test, &judging);
}

// Returns whether there is anything to fix.
static bool describe_failures(Search *search, FixResult *result) {
  uint32_t failed_count = open_root(search);
  for (uint32_t goal = 0; goal < result->test_count; goal++)
    result->failed_count += search->goals[goal].failed_at_first;
  for (uint32_t index = 0; index < result->wish_count; index++)
    ((WishReport *)result->wishes)[index].holds =
        !search->goals[result->test_count + index].failed_at_first;
  result->story = tell_failure(search, 0, result->test_count);
  result->agreed_count = result->generated_count =
      search->request->reference ? search->nearby.count : 0;
  if (failed_count || !search->request->reference ||
      !reference_refute(search, search->request->code, 1))
    return failed_count > 0;
  open_root(search);
  result->story = tell_failure(search, search->goal_count - 1, 1);
  result->story_is_generated = true;
  return result->story != NULL;
}

// ---- Rounds -------------------------------------------------------------------------------------

// While the best patch differs from the reference somewhere, such inputs become goals, and the
// search starts again. An input may be one that the exercise rules out, so earlier patches stay in
// reserve.
static void search_against_reference(Search *search) {
  const FixRequest *request = search->request;
  g_autoptr(GArray) reserve = g_array_new(false, false, sizeof(Solution));
  uint32_t goal_count = search->goal_count;
  for (int round = 1;
       round < MOST_ROUNDS && search->solutions->len && !deadline_passed(&search->deadline);
       round++) {
    g_array_sort(search->solutions, solution_order);
    Build build;
    if (!build_open(search->workers, &search->original,
                    g_array_index(search->solutions, Solution, 0).fix.patch, &build))
      break;
    uint32_t added = reference_refute(search, build.code, REFUTATIONS);
    build_close(&build);
    if (!added)
      break;
    g_array_append_vals(reserve, search->solutions->data, search->solutions->len);
    g_array_set_size(search->solutions, 0);
    open_root(search);
    search->most_work =
        search->work + MIN(ROUND_WORK, request->most_work ? request->most_work / 2 : UINT64_MAX);
    explore(search);
  }
  g_array_append_vals(search->solutions, reserve->data, reserve->len);
  search->goal_count = goal_count;
}

// ---- The answer ---------------------------------------------------------------------------------

static bool behave_alike(const Search *search, const Solution *left, const Solution *right) {
  return search->nearby.count >= NEARBY_COUNT / 4 &&
         !memcmp(left->behaviour.hashes, right->behaviour.hashes, sizeof left->behaviour.hashes);
}

static bool repeats(const Search *search, const GPtrArray *chosen, const Solution *solution,
                    bool by_behaviour) {
  for (guint index = 0; index < chosen->len; index++) {
    const Solution *other = chosen->pdata[index];
    if (g_str_equal(other->fix.id, solution->fix.id) ||
        (by_behaviour && behave_alike(search, other, solution)))
      return true;
  }
  return false;
}

// Patches that do something new come before those that only say the same in another way.
static void choose_fixes(Search *search, GPtrArray *chosen) {
  for (int by_behaviour = 1; by_behaviour >= 0; by_behaviour--) {
    for (guint index = 0;
         index < search->solutions->len && chosen->len < search->request->patches &&
         !deadline_passed(&search->deadline);
         index++) {
      Solution *solution = &g_array_index(search->solutions, Solution, index);
      if (!solution->fix.edit_count || repeats(search, chosen, solution, by_behaviour))
        continue;
      solution->fix.passed_count = search->goal_count;
      if (verify_fix(search, &solution->fix) && !repeats(search, chosen, solution, false))
        g_ptr_array_add(chosen, solution);
      else
        solution->fix.edit_count = 0;
    }
  }
}

static Bytes output_of(Search *search, const Fix *fix, const Test *test) {
  Worker *worker = search->workers;
  Build build;
  if (!build_open(worker, &search->original, fix->patch, &build))
    return bytes_of("");
  run_test(worker, build.code, test, (Running){.steps = NEARBY_STEPS});
  build_close(&build);
  return bytes_copy(search->out, (Bytes){worker->output->str, worker->output->len});
}

static const Test *separating_input(const Search *search, const Solution *best,
                                    const Solution *rival) {
  const Test *shortest = NULL;
  for (uint32_t index = 0; index < search->nearby.count; index++) {
    uint32_t hashes[] = {best->behaviour.hashes[index], rival->behaviour.hashes[index]};
    const Test *test = &search->nearby.tests[index];
    if (hashes[0] && hashes[1] && hashes[0] != hashes[1] &&
        (!shortest || test->input.size < shortest->input.size))
      shortest = test;
  }
  return shortest;
}

static const Dilemma *find_dilemma(Search *search, const Solution *best) {
  const double margin = 1;
  for (guint index = 0; !search->request->reference && index < search->solutions->len; index++) {
    Solution *rival = &g_array_index(search->solutions, Solution, index);
    const Test *test = rival->fix.edit_count && rival->fix.score < best->fix.score + margin
                           ? separating_input(search, best, rival)
                           : NULL;
    if (!test || !verify_fix(search, &rival->fix))
      continue;
    explain_fix(search, &rival->fix);
    Dilemma dilemma = {*test,
                       rival->fix,
                       {output_of(search, &best->fix, test), output_of(search, &rival->fix, test)}};
    return arena_copy(search->out, &dilemma, sizeof dilemma);
  }
  return NULL;
}

static void conclude(Search *search, FixResult *result) {
  const double seconds = 2; // the best so far is checked even once the time is up
  g_autoptr(GPtrArray) chosen = g_ptr_array_new();
  Fix *fixes = ARENA_ARRAY(search->out, Fix, search->request->patches);
  result->ran_out_of_time = deadline_passed(&search->deadline);
  deadline_start(&search->deadline, MAX(seconds, deadline_remaining(&search->deadline)), NULL);
  rank_solutions(search);
  conform_solutions(search);
  choose_fixes(search, chosen);
  for (guint index = 0; index < chosen->len; index++)
    fixes[result->fix_count++] = ((const Solution *)chosen->pdata[index])->fix;
  result->status = chosen->len ? FIX_FIXED : FIX_NOT_FOUND;
  if (chosen->len) {
    const Solution *best = chosen->pdata[0];
    result->dilemma = find_dilemma(search, best);
    result->agreed_count =
        result->generated_count ? result->generated_count - best->behaviour.failed_count : 0;
  } else if (search->best_partial.edit_count && verify_fix(search, &search->best_partial)) {
    fixes[result->fix_count++] = search->best_partial;
    result->status = FIX_PARTIAL;
  }
  for (uint32_t index = 0; index < result->fix_count; index++)
    explain_fix(search, &fixes[index]);
  result->fixes = fixes;
}

static void answer(Search *search, FixResult *result) {
  const FixRequest *request = search->request;
  if (describe_failures(search, result)) {
    search->best_partial = search->root->fix;
    search->best_partial.cost += 3;
    if (request->reference)
      reference_map(search);
    explore(search);
    Fix partial = search->best_partial;
    if (result->generated_count)
      search_against_reference(search);
    search->best_partial = partial;
    conclude(search, result);
  } else if (request->start.edit_count) {
    steer_rejects(search, &search->root->fix);
    result->status = FIX_FIXED;
    result->fix_count = 1;
    result->fixes = &search->root->fix;
  }
  result->lead_count = search->leads->len;
  result->leads =
      arena_copy(search->out, search->leads->data, search->leads->len * sizeof(FixLead));
  result->ignored_reference = search->ignores_reference;
  result->candidates = search->candidates;
  result->line_count = g_hash_table_size(search->lines);
}

const FixResult *fix_search(Arena *out, const FixRequest *request, Diag *diag) {
  const Deadline *deadline = request->judging.setup.deadline;
  const Program *program = vm_code_program(request->code);
  FixResult *result = ARENA_NEW(out, FixResult);
  *result = (FixResult){.status = FIX_NOTHING_TO_FIX,
                        .compile_error = request->compile_error,
                        .test_count = request->suite ? request->suite->count : 0};
  uint32_t most_goals = result->test_count + 2 * request->manipulation_count + MOST_ADDED_GOALS;
  g_autoptr(GArray) solutions = g_array_new(false, false, sizeof(Solution));
  g_autoptr(GArray) leads = g_array_new(false, false, sizeof(FixLead));
  g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
  Search search = {
      .request = request,
      .out = out,
      .original = {.sources = (Sources *)(request->sources ? request->sources : program->sources),
                   .program = (Program *)program,
                   .code = request->code,
                   .watches = ARENA_ARRAY(out, Watch, most_goals)},
      .goals = ARENA_ARRAY(out, Goal, most_goals),
      .root = ARENA_NEW(out, Version),
      .most_work = request->most_work,
      .solutions = solutions,
      .leads = leads,
      .lines = lines};
  deadline_start(&search.deadline, 0.97 * MIN(deadline_remaining(deadline), 1e9), deadline);
  bool is_ready = crew_start(&search, most_goals, diag) && set_goals(&search, result, diag);
  if (is_ready)
    answer(&search, result);
  if (request->compile_error) // its places would be in the mended text
    result->story = NULL;
  version_close(search.root);
  crew_stop(&search);
  return is_ready ? result : NULL;
}
