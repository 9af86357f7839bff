// Studying one version of the program: how it fails, and where an edit could help.
//
// Only code that ran before the target test went wrong can be at fault. Among that, code is the
// more suspect the more failing and the fewer passing tests run it (Ochiai; Abreu and others,
// 2007).
#include "fix/search.h"

#include <math.h>
#include <string.h>

enum { BRIEF_STEPS = 2000000, MOST_PIECES = 12 };

uint32_t version_failed_count(const Search *search, const Version *version) {
  uint32_t count = 0;
  for (uint32_t test = 0; test < search->test_count; test++)
    count += !version->outcomes[test].passed;
  return count;
}

// Once one test has run to the step limit, the others are not given as long.
static void run_original(Search *search, Version *version) {
  uint64_t steps = 0;
  uint64_t longest = 0;
  for (uint32_t test = 0; test < search->test_count; test++) {
    Outcome *outcome = &version->outcomes[test];
    *outcome =
        trial_run(search->workers, version->build.code, test, (Running){BRIEF_STEPS, true, NULL});
    if (outcome->is_stuck && !steps)
      *outcome = trial_run(search->workers, version->build.code, test, (Running){0, true, NULL});
    if (outcome->is_stuck)
      steps = BRIEF_STEPS;
    else
      longest = MAX(longest, outcome->steps);
  }
  for (uint32_t test = 0; test < search->test_count; test++) {
    const Outcome *outcome = &version->outcomes[test];
    search->usual_steps[test] = !outcome->faulted ? outcome->steps
                                : outcome->is_stuck
                                    ? longest
                                    : MAX(longest / 4, MIN(outcome->steps, BRIEF_STEPS / 8));
  }
}

static void run_tests(Search *search, Version *version) {
  for (uint32_t test = 0; version != search->root && test < search->test_count; test++) {
    Running running = {3 * search->usual_steps[test] + BRIEF_STEPS / 2, true, NULL};
    version->outcomes[test] = trial_run(search->workers, version->build.code, test, running);
  }
  version->distance = 0;
  double least = INFINITY;
  for (uint32_t test = 0; test < search->test_count; test++) {
    const Outcome *outcome = &version->outcomes[test];
    version->distance += outcome->distance;
    // Every candidate runs the target, so it should be quick; and a long answer is hard to fake.
    const Test *own = &search->request->suite->tests[test];
    double price = ((double)outcome->steps + 2000) / log(3 + (double)own->expected.size);
    if (!outcome->passed && price < least) {
      least = price;
      version->target = test;
    }
  }
}

// ---- Coverage -----------------------------------------------------------------------------------

static bool mark_step(void *context, const Node *step) {
  ((bool *)context)[step->id] = true;
  return true;
}

// From steps to all that they contain, and to the statements that they begin.
static void spread(const Program *program, bool *covered) {
  for (NodeId id = program->node_count; id-- > 1;) {
    const Node *node = program->nodes[id];
    NodeId parent = program->parents[id];
    if (covered[id] && parent && !node_is_expression(program->nodes[parent]))
      covered[parent] = true;
    if (node == program->initializer->body)
      memset(covered + id, true, node->last - id + 1);
  }
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    const Node *parent = tree_parent(program, node);
    bool is_part =
        parent &&
        (node->kind == NODE_DECLARE ||
         (node_is_expression(node) && parent->kind != NODE_FOR && parent->kind != NODE_DO));
    covered[id] |= is_part && covered[parent->id];
  }
}

static void find_coverage(Search *search, const Version *version, uint32_t test, bool *covered) {
  const Program *program = version->build.program;
  const Outcome *outcome = &version->outcomes[test];
  Observer observer = {.context = covered, .step = mark_step};
  memset(covered, false, program->node_count);
  trial_run(search->workers, version->build.code, test,
            (Running){outcome->is_stuck ? BRIEF_STEPS / 20 : BRIEF_STEPS, false, &observer});
  spread(program, covered);
}

static void weigh_sites(Search *search, Version *version) {
  const double weight = 2.5;
  uint32_t count = version->build.program->node_count;
  g_autofree bool *covered = g_new(bool, count);
  g_autofree float *failing = g_new0(float, count);
  g_autofree float *passing = g_new0(float, count);
  float *costs = version->site_costs = ARENA_ARRAY(version->build.arena, float, count);
  for (uint32_t test = 0; test < search->test_count; test++) {
    find_coverage(search, version, test, covered);
    for (NodeId id = 1; id < count; id++) {
      (version->outcomes[test].passed ? passing : failing)[id] += (float)covered[id];
      if (test == version->target && !covered[id])
        costs[id] = INFINITY;
    }
  }
  float least = INFINITY;
  for (NodeId id = 1; id < count; id++) {
    if (isfinite(costs[id]))
      costs[id] = (float)(weight * -log(failing[id] / sqrt((double)failing[id] + passing[id])));
    least = MIN(least, costs[id]);
  }
  for (NodeId id = 1; id < count && isfinite(least); id++)
    costs[id] = isfinite(costs[id]) ? 0.4F * (costs[id] - least) : INFINITY;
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

static void gather_evidence(Search *search, Version *version) {
  Worker *worker = search->workers;
  Arena *arena = version->build.arena;
  const Test *test = &search->request->suite->tests[version->target];
  Judging judging = search->request->judging;
  judging.setup.deadline = &search->deadline;
  judging.setup.steps = version->outcomes[version->target].is_stuck ? BRIEF_STEPS / 20 : 0;
  judging.stop_early = true;
  Verdict verdict = suite_judge(worker->vm, version->build.code, test, &judging, worker->output);
  Evidence *evidence = &version->evidence;
  *evidence = (Evidence){.differs = verdict.differs,
                         .expected = test->expected,
                         .output_offset = verdict.output_offset,
                         .expected_offset = verdict.expected_offset};
  if (verdict.kind == VERDICT_FAULTED)
    evidence->fault = arena_copy(arena, vm_fault(worker->vm), sizeof(Diag));
  g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Output));
  g_autoptr(GArray) starts = g_array_new(false, false, sizeof(size_t));
  Gathering gathering = {0, verdict.output_offset, pieces, starts};
  Observer observer = {.context = &gathering, .output = gather_piece};
  trial_run(worker, version->build.code, version->target, (Running){BRIEF_STEPS, true, &observer});
  evidence->output = bytes_copy(arena, (Bytes){worker->output->str, worker->output->len});
  Output *kept = arena_copy(arena, pieces->data, pieces->len * sizeof(Output));
  for (guint index = 0; index < pieces->len; index++) {
    size_t start = g_array_index(starts, size_t, index);
    kept[index].bytes.data = evidence->output.data + MIN(start, evidence->output.size);
    evidence->piece_count += start + kept[index].bytes.size <= evidence->output.size;
  }
  evidence->pieces = kept;
  Running first = {judging.setup.steps, false, NULL};
  version->first_hash = trial_run(worker, version->build.code, version->target, first).hash;
}

bool version_open(Search *search, Version *version) {
  if (version == search->root)
    version->build = (Build){arena_new(), NULL, (Program *)vm_code_program(search->request->code),
                             search->request->code};
  else if (!build_open(search->workers, search->sources, version->fix.patch, &version->build))
    return false;
  version->outcomes = ARENA_ARRAY(version->build.arena, Outcome, search->test_count);
  if (version == search->root)
    run_original(search, version);
  run_tests(search, version);
  if (version_failed_count(search, version)) {
    weigh_sites(search, version);
    gather_evidence(search, version);
  }
  return true;
}

void version_close(Search *search, Version *version) {
  if (version == search->root)
    version->build.program = NULL; // the caller's
  build_close(&version->build);
}
