// Building a patched program, and running it on one goal.
#include "fix/search.h"

#include <math.h>
#include <string.h>

enum { RUN_WORK = 1500, COMPILING_WORK = 8, RETYPING_WORK = 40 };

uint64_t parse_work(const Search *search) {
  return 400000 + 1200 * (uint64_t)search->original.program->token_count;
}

static bool move_watches(Arena *out, const Search *search, const Build *base, Patch patch,
                         Build *build) {
  build->watches = ARENA_ARRAY(out, Watch, search->goal_count);
  for (uint32_t goal = 0; goal < search->goal_count; goal++)
    if (search->goals[goal].wish && !watch_move(out, search->goals[goal].wish, &base->watches[goal],
                                                patch, build->program, &build->watches[goal]))
      return false;
  return true;
}

bool build_open(Worker *worker, const Build *base, Patch patch, Build *build) {
  Diag ignored;
  if (!worker->front)
    worker->front = front_new(worker->search->request->front_options);
  worker->work += parse_work(worker->search);
  *build = (Build){.arena = arena_new(), .sources = patch_apply(base->sources, patch)};
  build->program = front_parse(worker->front, build->sources, NULL);
  if (build->program && move_watches(build->arena, worker->search, base, patch, build))
    build->code = vm_compile(build->arena, build->program, &ignored);
  if (!build->code)
    build_close(build);
  return build->code != NULL;
}

// Those of the first function that its overlay touches.
static uint64_t nodes_to_compile(const Program *program, const Edit *edit) {
  for (uint32_t index = 0; index < edit->count; index++) {
    const Node *target = edit->changes[index].target;
    const Node *body = target ? tree_function_of(program, target->id)->body : NULL;
    if (body)
      return body->last - body->id;
  }
  return 0;
}

bool build_edit(Worker *worker, const Build *base, const Edit *edit, Build *build) {
  Patch patch;
  arena_clear(worker->scratch);
  worker->work += RUN_WORK / 3 + COMPILING_WORK * nodes_to_compile(base->program, edit);
  *build = *base;
  build->arena = NULL;
  if (!edit->has_overlay)
    return edit_spell(worker->scratch, base->program, edit, &patch) &&
           build_open(worker, base, patch, build);
  build->code = edit_overlay(worker->scratch, base->code, edit);
  if (!edit->retyping)
    return build->code != NULL;
  worker->work += RETYPING_WORK * (uint64_t)base->program->node_count;
  build->program = build->code ? (Program *)vm_code_program(build->code) : NULL;
  return build->code && move_watches(worker->scratch, worker->search, base, (Patch){0}, build);
}

void build_close(Build *build) {
  if (build->arena) {
    tree_free(build->program);
    sources_free(build->sources);
    arena_free(build->arena);
  }
  *build = (Build){0};
}

uint32_t hash_mix(uint32_t hash, uint64_t more) {
  return (uint32_t)(((hash + more + 1) * 0x9E3779B97F4A7C15ULL) >> 32);
}

static bool has_room(void *context, const Output *output) {
  size_t *room = context;
  bool fits = output->bytes.size <= *room;
  *room -= fits ? output->bytes.size : 0;
  return fits || output->is_error;
}

static double number_around(Bytes text, size_t offset) {
  char digits[32] = "";
  while (offset && text.data[offset - 1] && strchr("0123456789.-", text.data[offset - 1]))
    offset--;
  memcpy(digits, text.data + offset, MIN(text.size - offset, sizeof digits - 1));
  char *end = NULL;
  double number = g_ascii_strtod(digits, &end);
  return end == digits ? NAN : number;
}

static Verdict judge(Worker *worker, const Code *code, const Test *test, Running running,
                     bool resumes) {
  const Search *search = worker->search;
  size_t room = 3 * test->expected.size + 1024;
  Observer capped = {.context = &room, .output = has_room};
  Judging judging = search->request->judging;
  judging.setup.deadline = &search->deadline;
  judging.setup.steps = running.steps;
  judging.setup.terse = true;
  judging.stop_early = !running.measures;
  judging.until = running.until;
  judging.observer = running.observer                         ? running.observer
                     : running.measures && test->has_expected ? &capped
                                                              : NULL;
  judging.resumes = resumes;
  Verdict verdict = suite_judge(worker->vm, code, test, &judging, worker->output);
  worker->work += RUN_WORK + (verdict.steps - (resumes ? running.from->steps : 0)) *
                                 (running.observer && running.observer->step ? 4 : 1);
  return verdict;
}

static Outcome outcome_of(const Worker *worker, Verdict verdict) {
  const Diag *fault = verdict.kind == VERDICT_FAULTED ? vm_fault(worker->vm) : NULL;
  return (Outcome){.passed = verdict.kind == VERDICT_PASSED,
                   .faulted = fault != NULL,
                   .is_stuck = fault && diag_class(fault->kind) == DIAG_CLASS_LIMIT,
                   .matched = verdict.expected_offset,
                   .steps = verdict.steps,
                   .gap = NAN};
}

static float distance_of(bool faulted, float wrongness) {
  return 0.05F + 0.25F * (float)faulted + 0.7F * wrongness;
}

static bool resume(Worker *worker, const Code *code, const Test *test, Running running) {
  RunSetup setup = worker->search->request->judging.setup;
  setup.deadline = &worker->search->deadline;
  setup.steps = running.steps;
  setup.terse = true;
  setup.input = test->input;
  setup.arguments = test->arguments;
  if (!running.from || !vm_restore(worker->vm, running.from->snapshot, code, &setup))
    return false;
  g_string_truncate(worker->output, 0);
  g_string_append_len(worker->output, running.from->output.data, (gssize)running.from->output.size);
  return true;
}

static Outcome run_on_output(Worker *worker, const Code *code, const Test *test, bool is_prefix,
                             Running running) {
  Verdict verdict = judge(worker, code, test, running, resume(worker, code, test, running));
  Outcome outcome = outcome_of(worker, verdict);
  Bytes output = {worker->output->str, worker->output->len};
  Bytes start = bytes_slice(output, 0, MIN(output.size, test->expected.size));
  if (is_prefix && bytes_equal(start, test->expected))
    return (Outcome){.passed = true, .steps = outcome.steps};
  if (outcome.passed)
    return outcome;
  outcome.hash = hash_mix(g_string_hash(worker->output), outcome.faulted ? 1 + outcome.steps : 0);
  if (verdict.differs && running.observer && running.observer->probe)
    outcome.gap = number_around(output, verdict.output_offset) -
                  number_around(test->expected, verdict.expected_offset);
  if (running.measures)
    outcome.distance = distance_of(
        outcome.faulted,
        test->has_expected ? output_distance(is_prefix ? start : output, test->expected) : 0);
  return outcome;
}

Outcome run_test(Worker *worker, const Code *code, const Test *test, Running running) {
  return run_on_output(worker, code, test, false, running);
}

static Outcome run_on_wish(Worker *worker, const Build *build, uint32_t goal, Running running) {
  const Goal *own = &worker->search->goals[goal];
  const Wish *wish = own->wish;
  Watcher *watcher = &worker->watcher;
  bool resumes = resume(worker, build->code, &own->test, running);
  *watcher = resumes ? running.from->watcher
                     : watcher_new(wish, &build->watches[goal], build->program, NULL);
  watcher->visits.vm = worker->vm;
  watcher->prober = running.observer;
  Observer observer = watcher_observer(watcher);
  running.observer = &observer;
  Outcome outcome = outcome_of(worker, judge(worker, build->code, &own->test, running, resumes));
  Sighting sighting = watcher->sighting;
  if (sighting.is_granted)
    return (Outcome){.passed = true, .steps = sighting.steps};
  outcome.passed = false;
  if (sighting.steps) { // what comes after the visit is free
    outcome.faulted = outcome.is_stuck = false;
    outcome.steps = sighting.steps;
  }
  uint32_t wanted = wish->cell_count + wish->sets_result;
  outcome.matched = sighting.best;
  outcome.gap = sighting.gap;
  outcome.hash = hash_mix(sighting.hash, outcome.faulted ? 1 + outcome.steps : 0);
  outcome.distance = distance_of(outcome.faulted, 1 - (float)sighting.best / (float)MAX(wanted, 1));
  return outcome;
}

Outcome run_goal(Worker *worker, const Build *build, uint32_t goal, Running running) {
  const Goal *own = &worker->search->goals[goal];
  if (own->wish && (!running.observer || running.observer->probe))
    return run_on_wish(worker, build, goal, running);
  return run_on_output(worker, build->code, &own->test, own->is_prefix, running);
}
