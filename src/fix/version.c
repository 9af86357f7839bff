// Opening one version of the program: how it fails, and where an edit could help.
//
// Only code that ran before the target went wrong can be at fault. Among that, the ranking of
// `darn locate` says what is most suspect, or for a manipulation, the slice of the edited values.
#include "fix/search.h"
#include "locate/locate.h"

#include <math.h>
#include <string.h>

uint32_t version_failed_count(const Search *search, const Version *version) {
  uint32_t count = 0;
  for (uint32_t goal = 0; goal < search->goal_count; goal++)
    count += !version->outcomes[goal].passed;
  return count;
}

static bool finishes(Worker *worker, const Code *code, const Test *test) {
  Search *search = worker->search;
  Judging judging = search->request->judging;
  Deadline deadline;
  deadline_start(&deadline, deadline_remaining(&search->deadline) * 0.7, &search->deadline);
  judging.setup.deadline = &deadline;
  const Story *story = suite_tell(search->out, worker->vm, code, test, &judging);
  if (story->fault && diag_class(story->fault->kind) == DIAG_CLASS_LIMIT)
    search->stuck_story = story;
  return !search->stuck_story;
}

// Once one test has run to a limit, the others are not given as long.
static void run_original(Worker *worker, Version *version) {
  Search *search = worker->search;
  uint64_t longest = 0;
  for (uint32_t index = 0; index < search->goal_count; index++) {
    const Goal *goal = &search->goals[index];
    Outcome *outcome = &version->outcomes[index];
    uint64_t steps = search->stuck_story ? BRIEF_STEPS / 10 + 3 * longest : BRIEF_STEPS;
    if (goal->wish && goal->wish->was_reached)
      steps = 2 * goal->wish->moment.steps + BRIEF_STEPS / 10;
    *outcome =
        run_goal(worker, &version->build, index, (Running){.steps = steps, .measures = true});
    if (outcome->is_stuck && !goal->wish && !search->stuck_story &&
        finishes(worker, version->build.code, &goal->test))
      *outcome = run_goal(worker, &version->build, index, (Running){.measures = true});
    if (!outcome->is_stuck)
      longest = MAX(longest, outcome->steps);
  }
  for (uint32_t index = 0; index < search->goal_count; index++) {
    const Outcome *outcome = &version->outcomes[index];
    search->goals[index].usual_steps = !outcome->faulted ? outcome->steps
                                       : outcome->is_stuck
                                           ? longest
                                           : MAX(longest / 4, MIN(outcome->steps, BRIEF_STEPS / 8));
  }
}

// Every candidate runs the target, so it should be quick; and a long answer is hard to fake.
static void choose_target(const Search *search, Version *version) {
  double least = INFINITY;
  version->distance = 0;
  for (uint32_t goal = 0; goal < search->goal_count; goal++) {
    const Outcome *outcome = &version->outcomes[goal];
    double price =
        ((double)outcome->steps + 2000) / log(3 + (double)search->goals[goal].test.expected.size);
    price /= search->goals[goal].wish ? 100 : 1;
    if (version->takes_other_target) // the one that seems nearest to passing
      price = outcome->distance + (goal == search->root->target ? 1.0 : 0.0);
    version->distance += outcome->distance;
    if (!outcome->passed && price < least) {
      least = price;
      version->target = goal;
    }
  }
}

// ---- Coverage -----------------------------------------------------------------------------------

typedef struct {
  const Vm *vm;
  uint64_t *first_steps;
} Covering;

static bool mark_step(void *context, const Node *step) {
  Covering *covering = context;
  if (!covering->first_steps[step->id])
    covering->first_steps[step->id] = vm_steps(covering->vm) + 1;
  return true;
}

// From steps to the statements that they begin, and to all that they contain.
static void spread(const Program *program, uint64_t *first) {
  for (NodeId id = program->node_count; id-- > 1;) {
    NodeId parent = program->parents[id];
    if (first[id] && parent && (!first[parent] || first[id] < first[parent]))
      first[parent] = first[id];
  }
  for (NodeId id = 1; id < program->node_count; id++) {
    if (node_contains(program->initializer->body, id))
      first[id] = 1;
    else if (tree_shares_step(program, program->nodes[id]) && !first[id])
      first[id] = first[program->parents[id]];
  }
}

static uint64_t steps_to_failure(const Outcome *outcome) {
  return outcome->is_stuck ? MIN(outcome->steps, BRIEF_STEPS / 20) : MAX(outcome->steps, 1);
}

static void find_coverage(Worker *worker, const Version *version, uint32_t goal, uint64_t *first) {
  const Program *program = version->build.program;
  Covering covering = {worker->vm, first};
  Observer observer = {.context = &covering, .step = mark_step};
  memset(first, 0, program->node_count * sizeof *first);
  run_goal(worker, &version->build, goal,
           (Running){.until = steps_to_failure(&version->outcomes[goal]), .observer = &observer});
  spread(program, first);
}

// `darn locate`'s quick ranking, from the tests that do not take long.
static void weigh_by_tests(Worker *worker, Version *version) {
  Search *search = worker->search;
  const uint32_t most_tests = 120;
  const float weight = 0.8F;
  g_autoptr(Arena) scratch = arena_new();
  Test *tests = ARENA_ARRAY(scratch, Test, most_tests);
  bool *passed = ARENA_ARRAY(scratch, bool, most_tests);
  Suite suite = {.count = 1, .tests = tests};
  tests[0] = search->goals[version->target].test;
  for (uint32_t index = 0; index < search->goal_count && suite.count < most_tests; index++) {
    const Goal *goal = &search->goals[index];
    const Outcome *outcome = &version->outcomes[index];
    if (index == version->target || goal->wish || goal->is_prefix || outcome->is_stuck ||
        outcome->steps > BRIEF_STEPS / 10)
      continue;
    worker->work += 2000 + 4 * outcome->steps;
    passed[suite.count] = outcome->passed;
    tests[suite.count++] = goal->test;
  }
  Judging judging = search->request->judging;
  judging.setup.deadline = &search->deadline;
  judging.setup.terse = true;
  judging.setup.steps =
      steps_to_failure(&version->first) + BRIEF_STEPS / 10 * !version->first.is_stuck;
  worker->work += 60 * MIN(version->first.steps, BRIEF_STEPS / 40);
  const float *suspicion =
      locate_suspicion(scratch, worker->vm, version->build.code, &suite, &judging, passed, 0);
  // The likeliest node is most often the print, so costs count from the best of the rest.
  for (NodeId id = 1; id < version->build.program->node_count; id++)
    version->site_costs[id] +=
        suspicion[id] > 0 ? MAX(weight * -logf(suspicion[id]) - 0.25F, 0) : 0.5F;
}

// Outside the slice, an edit can help only by making a new dependence, as an insertion does.
static void weigh_by_slice(Worker *worker, Version *version) {
  Search *search = worker->search;
  const Goal *goal = &search->goals[version->target];
  const Program *program = version->build.program;
  RunSetup setup = search->request->judging.setup;
  setup.input = goal->test.input;
  setup.arguments = goal->test.arguments;
  setup.deadline = &search->deadline;
  Criterion criterion = {.kind = version->first.faulted ? SLICE_OF_FAULT : SLICE_OF_VALUES,
                         .steps = version->first.steps - 1,
                         .expressions = version->build.watches[version->target].expressions,
                         .expression_count = goal->wish->name_count,
                         .with_position = true,
                         .with_potential = true};
  g_autoptr(Arena) scratch = arena_new();
  Diag ignored;
  const Slice *slice =
      version->first.is_stuck || goal->wish->sets_result
          ? NULL
          : trace_slice(scratch, worker->vm, version->build.code, &setup, &criterion, &ignored);
  for (NodeId id = 1; slice && id < program->node_count; id++) {
    uint32_t distance = slice->distances[id];
    bool is_expression = node_is_expression(program->nodes[id]);
    version->site_costs[id] += distance != SLICE_OUTSIDE ? 0.2F * log1pf((float)distance)
                               : is_expression           ? 2
                                                         : 0.7F;
  }
}

// ---- Evidence -----------------------------------------------------------------------------------

typedef struct {
  size_t printed;
  size_t difference;
  GArray *pieces;
  GArray *starts;
} Gathering;

static bool gather_piece(void *context, const Output *output) {
  const size_t reach = 64;
  Gathering *gathering = context;
  if (output->is_error)
    return true;
  if (gathering->printed + output->bytes.size + reach >= gathering->difference) {
    g_array_append_vals(gathering->pieces, output, 1);
    g_array_append_val(gathering->starts, gathering->printed);
  }
  gathering->printed += output->bytes.size;
  return gathering->printed < gathering->difference + 16 * reach;
}

static void gather_output(Worker *worker, Version *version) {
  Evidence *evidence = &version->evidence;
  g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Output));
  g_autoptr(GArray) starts = g_array_new(false, false, sizeof(size_t));
  Gathering gathering = {0, evidence->output_offset, pieces, starts};
  Observer observer = {.context = &gathering, .output = gather_piece};
  Running running = {.until = steps_to_failure(&version->outcomes[version->target]) + 1,
                     .measures = true,
                     .observer = &observer};
  run_goal(worker, &version->build, version->target, running);
  evidence->output = bytes_copy(version->arena, (Bytes){worker->output->str, worker->output->len});
  Output *kept = arena_copy(version->arena, pieces->data, pieces->len * sizeof(Output));
  for (guint index = 0; index < pieces->len; index++) {
    size_t start = g_array_index(starts, size_t, index);
    kept[index].bytes.data = evidence->output.data + MIN(start, evidence->output.size);
    evidence->piece_count += start + kept[index].bytes.size <= evidence->output.size;
  }
  evidence->pieces = kept;
  evidence->differs &= evidence->output_offset <= evidence->output.size;
}

static void gather_evidence(Worker *worker, Version *version) {
  Search *search = worker->search;
  const Goal *goal = &search->goals[version->target];
  const Outcome *outcome = &version->outcomes[version->target];
  Judging judging = search->request->judging;
  judging.setup.deadline = &search->deadline;
  judging.setup.steps = outcome->is_stuck ? steps_to_failure(outcome) : 0;
  judging.stop_early = true;
  judging.until = goal->wish && !outcome->faulted ? steps_to_failure(outcome) : 0;
  Verdict verdict =
      suite_judge(worker->vm, version->build.code, &goal->test, &judging, worker->output);
  version->evidence = (Evidence){.differs = verdict.differs,
                                 .input = goal->test.input,
                                 .output = bytes_of(""),
                                 .expected = goal->test.expected,
                                 .output_offset = verdict.output_offset,
                                 .expected_offset = verdict.expected_offset};
  if (verdict.kind == VERDICT_FAULTED)
    version->evidence.fault = arena_copy(version->arena, vm_fault(worker->vm), sizeof(Diag));
  if (verdict.differs)
    gather_output(worker, version);
  version->first = goal->wish ? *outcome
                              : run_goal(worker, &version->build, version->target,
                                         (Running){.steps = judging.setup.steps});
}

bool version_open(Worker *worker, Version *version) {
  Search *search = worker->search;
  const Program *program = vm_code_program(search->request->code);
  if (version == search->root)
    version->build = (Build){NULL, (Sources *)program->sources, (Program *)program,
                             search->request->code, search->original.watches};
  else if (!build_open(worker, &search->original, version->fix.patch, &version->build))
    return false;
  uint32_t node_count = version->build.program->node_count;
  version->arena = arena_new();
  version->outcomes = ARENA_ARRAY(version->arena, Outcome, search->goal_count);
  if (version == search->root)
    run_original(worker, version);
  for (uint32_t goal = 0; version != search->root && goal < search->goal_count; goal++) {
    Running running = {.steps = 3 * search->goals[goal].usual_steps + BRIEF_STEPS / 10,
                       .measures = true};
    version->outcomes[goal] = run_goal(worker, &version->build, goal, running);
  }
  if (!version_failed_count(search, version))
    return true;
  choose_target(search, version);
  version->first_steps = ARENA_ARRAY(version->arena, uint64_t, node_count);
  version->site_costs = ARENA_ARRAY(version->arena, float, node_count);
  gather_evidence(worker, version);
  find_coverage(worker, version, version->target, version->first_steps);
  for (NodeId id = 0; id < node_count; id++)
    version->site_costs[id] = version->first_steps[id] ? 0 : INFINITY;
  if (search->goals[version->target].wish)
    weigh_by_slice(worker, version);
  else
    weigh_by_tests(worker, version);
  return true;
}

void version_close(Version *version) {
  while (version->checkpoint_count)
    vm_snapshot_free(version->checkpoints[--version->checkpoint_count].snapshot);
  version->study = version->filling_count = 0;
  version->reached = NULL;
  g_clear_pointer(&version->arena, arena_free);
  build_close(&version->build);
}
