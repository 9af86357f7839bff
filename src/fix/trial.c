// Trying edits. Most are refuted by one run that ends at its first wrong byte; only those that get
// further than the unedited version did are run on the other tests.
#include "fix/search.h"

#include <string.h>

enum { RUN_WORK = 1500, PARSE_WORK = 800000, LEAST_STEPS = 20000 };

bool build_open(Worker *worker, const Sources *sources, Patch patch, Build *build) {
  Diag ignored;
  if (!worker->front)
    worker->front = front_new(worker->search->request->front_options);
  worker->work += PARSE_WORK;
  *build = (Build){.arena = arena_new(), .sources = patch_apply(sources, patch)};
  build->program = front_parse(worker->front, build->sources, NULL);
  build->code = build->program ? vm_compile(build->arena, build->program, &ignored) : NULL;
  if (!build->code)
    build_close(build);
  return build->code != NULL;
}

void build_close(Build *build) {
  g_clear_pointer(&build->program, tree_free);
  g_clear_pointer(&build->sources, sources_free);
  g_clear_pointer(&build->arena, arena_free);
  build->code = NULL;
}

static bool has_room(void *context, const Output *output) {
  size_t *room = context;
  bool fits = output->bytes.size <= *room;
  *room -= fits ? output->bytes.size : 0;
  return fits || output->is_error;
}

static uint32_t mix(uint32_t hash, uint64_t more) {
  return (uint32_t)(((hash + more + 1) * 0x9E3779B97F4A7C15ULL) >> 32);
}

Outcome trial_run(Worker *worker, const Code *code, uint32_t test, Running running) {
  const Search *search = worker->search;
  const Test *own = &search->request->suite->tests[test];
  size_t room = 3 * own->expected.size + 1024;
  Observer capped = {.context = &room, .output = has_room};
  Judging judging = search->request->judging;
  judging.setup.deadline = &search->deadline;
  judging.setup.steps = running.steps;
  judging.setup.terse = true;
  judging.stop_early = !running.measures;
  judging.observer = running.observer                        ? running.observer
                     : running.measures && own->has_expected ? &capped
                                                             : NULL;
  Verdict verdict = suite_judge(worker->vm, code, own, &judging, worker->output);
  const Diag *fault = verdict.kind == VERDICT_FAULTED ? vm_fault(worker->vm) : NULL;
  Outcome outcome = {.passed = verdict.kind == VERDICT_PASSED,
                     .faulted = fault != NULL,
                     .is_stuck = fault && diag_class(fault->kind) == DIAG_CLASS_LIMIT,
                     .fault_offset = fault ? fault->span.begin : 0,
                     .matched = verdict.expected_offset,
                     .steps = verdict.steps};
  worker->work += RUN_WORK + verdict.steps;
  if (outcome.passed)
    return outcome;
  Bytes output = {worker->output->str, worker->output->len};
  outcome.hash =
      mix(mix(g_string_hash(worker->output), outcome.faulted), outcome.faulted ? outcome.steps : 0);
  if (running.measures)
    outcome.distance = 0.05F + 0.25F * (float)outcome.faulted +
                       (own->has_expected ? 0.7F * output_distance(output, own->expected) : 0);
  return outcome;
}

static bool mends_faults(EditKind kind) {
  return kind >= EDIT_FORMAT && kind <= EDIT_ARRAY_SIZE;
}

// Past one fault to another. Any edit can put a fault off, so only those meant for faults count.
static bool passes_fault(const Edit *edit, const Outcome *before, const Outcome *after) {
  return before->faulted && !before->is_stuck && after->faulted && mends_faults(edit->kind) &&
         after->steps >= before->steps && after->fault_offset != before->fault_offset;
}

// A likely edit gets the benefit of the doubt for longer.
static uint64_t step_budget(const Search *search, const Edit *edit, uint32_t test,
                            bool is_promising) {
  uint64_t factor = is_promising ? 32 : edit->cost < 4.5 ? 16 : edit->cost < 6.5 ? 3 : 1;
  return 3 * search->usual_steps[test] + factor * LEAST_STEPS;
}

// The version's passing tests must go on passing.
static bool breaks_a_test(Worker *worker, const Version *version, const Code *code,
                          const Edit *edit) {
  for (uint32_t index = 0; index < worker->search->test_count; index++) {
    uint32_t test = worker->order[index];
    Running running = {.steps = step_budget(worker->search, edit, test, true)};
    if (version->outcomes[test].passed && !trial_run(worker, code, test, running).passed) {
      memmove(worker->order + 1, worker->order, index * sizeof test);
      worker->order[0] = test;
      return true;
    }
  }
  return false;
}

static void measure(Worker *worker, const Version *version, const Code *code, Trial *trial,
                    bool is_promising) {
  const Search *search = worker->search;
  float sum = 0;
  for (uint32_t test = 0; test < search->test_count; test++) {
    const Outcome *before = &version->outcomes[test];
    Running running = {step_budget(search, trial->edit, test, is_promising), true, NULL};
    Outcome after = before->passed ? *before : trial_run(worker, code, test, running);
    if (passes_fault(trial->edit, before, &after))
      after.distance = MIN(after.distance, before->distance * 0.75F);
    sum += after.distance;
    trial->passed_count += after.passed;
    trial->hash = mix(trial->hash, after.hash);
    if (sum >= version->distance)
      return;
  }
  trial->distance = sum;
  trial->kind = trial->passed_count == search->test_count ? TRIAL_PASSED : TRIAL_CLOSER;
}

static void judge_code(Worker *worker, const Version *version, const Code *code, Trial *trial) {
  const Edit *edit = trial->edit;
  const Outcome *before = &version->outcomes[version->target];
  bool edits_output = edit->kind <= EDIT_INSERT_PRINT;
  Running running = {.steps = step_budget(worker->search, edit, version->target, false),
                     .measures = edits_output};
  Outcome after = trial_run(worker, code, version->target, running);
  bool is_closer =
      after.passed || passes_fault(edit, before, &after) ||
      (edits_output ? after.distance < before->distance
                    : after.matched > before->matched || (before->faulted && !after.faulted));
  if (is_closer) {
    uint64_t work = worker->work;
    bool breaks = breaks_a_test(worker, version, code, edit);
    worker->work = work; // it depends on the order of the tests, and so on the threads
    if (!breaks)
      measure(worker, version, code, trial, after.passed);
  }
  // The first of two edits often brings the output no closer, so a likely one is kept anyway.
  if (trial->kind == TRIAL_REFUTED && !edits_output && after.matched >= before->matched &&
      after.faulted <= before->faulted && after.hash != version->first_hash) {
    trial->kind = TRIAL_DIFFERENT;
    trial->distance = version->distance;
    trial->hash = mix(after.hash, version->hash);
  }
}

static void try_edit(Worker *worker, const Version *version, Trial *trial) {
  const Build *own = &version->build;
  Build build = {0};
  Patch patch;
  worker->work = RUN_WORK;
  arena_clear(worker->scratch);
  const Code *code = NULL;
  if (trial->edit->has_overlay)
    code = edit_overlay(worker->scratch, own->code, trial->edit);
  else if (edit_spell(worker->scratch, own->program, trial->edit, &patch) &&
           build_open(worker, own->program->sources, patch, &build))
    code = build.code;
  if (code)
    judge_code(worker, version, code, trial);
  build_close(&build);
  trial->work = worker->work;
}

typedef struct {
  const Version *version;
  Trial *trials;
  uint32_t count;
  atomic_uint next;
} Batch;

typedef struct {
  Batch *batch;
  Worker *worker;
} Share;

static void *work_through(void *context) {
  const Share *share = context;
  Batch *batch = share->batch;
  for (uint32_t index; (index = atomic_fetch_add(&batch->next, 1)) < batch->count;) {
    if (deadline_passed(&share->worker->search->deadline))
      break;
    try_edit(share->worker, batch->version, &batch->trials[index]);
  }
  return NULL;
}

void trial_run_all(Search *search, const Version *version, Trial *trials, uint32_t count) {
  const uint32_t least_share = 32;
  Batch batch = {version, trials, count, 0};
  uint32_t threads = MIN(search->worker_count, 1 + count / least_share);
  g_autofree Share *shares = g_new(Share, threads);
  g_autofree GThread **started = g_new0(GThread *, threads);
  for (uint32_t index = 0; index < threads; index++)
    shares[index] = (Share){&batch, &search->workers[index]};
  for (uint32_t index = 1; index < threads; index++)
    started[index] = g_thread_try_new("fix", work_through, &shares[index], NULL);
  work_through(&shares[0]);
  for (uint32_t index = 1; index < threads; index++)
    if (started[index])
      g_thread_join(started[index]);
}
