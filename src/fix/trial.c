// Trying edits. Most are refuted by one run of the target, which starts from a checkpoint and ends
// at its first wrong byte; only those that get further than before are run on the other goals.
//
// Edits of one family differ only in a condition. While one of them runs, the others' conditions
// are evaluated too, and those that agree all the way share its fate (test equivalence; Mechtaev
// and others, "Test-Equivalence Analysis for Automatic Patch Generation", 2018).
#include "fix/search.h"

#include <string.h>

enum { LEAST_STEPS = 20000, MOST_COMPARISONS = 48, EVALUATION_WORK = 20 };

static bool mends_faults(EditKind kind) {
  return kind >= EDIT_FORMAT && kind <= EDIT_ARRAY_SIZE;
}

// Past one fault to another. Any edit can put a fault off, so only those meant for faults count.
static bool passes_fault(const Edit *edit, const Outcome *before, const Outcome *after) {
  return before->faulted && !before->is_stuck && after->faulted && mends_faults(edit->kind) &&
         after->steps >= before->steps && after->hash != before->hash;
}

// A likely edit gets the benefit of the doubt for longer.
static uint64_t step_budget(const Search *search, const Edit *edit, uint32_t goal,
                            bool is_promising) {
  uint64_t factor = is_promising ? 32 : edit->cost < 4.5 ? 16 : edit->cost < 6.5 ? 2 : 1;
  uint64_t usual = search->goals[goal].usual_steps;
  return search->goals[goal].wish && !is_promising ? 2 * usual + factor * LEAST_STEPS / 8
                                                   : 3 * usual + factor * LEAST_STEPS;
}

// The goals that the version meets must stay met.
static bool breaks_a_goal(Worker *worker, const Version *version, const Build *build,
                          const Edit *edit) {
  for (uint32_t index = 0; index < worker->search->goal_count; index++) {
    uint32_t goal = worker->order[index];
    Running running = {.steps = step_budget(worker->search, edit, goal, true)};
    if (version->outcomes[goal].passed && !run_goal(worker, build, goal, running).passed) {
      memmove(worker->order + 1, worker->order, index * sizeof goal);
      worker->order[0] = goal;
      return true;
    }
  }
  return false;
}

static void measure(Worker *worker, const Version *version, const Build *build, Trial *trial,
                    bool is_promising) {
  const Search *search = worker->search;
  float sum = 0;
  for (uint32_t goal = 0; goal < search->goal_count; goal++) {
    const Outcome *before = &version->outcomes[goal];
    Running running = {.steps = step_budget(search, trial->edit, goal, is_promising),
                       .measures = true};
    Outcome after = before->passed ? *before : run_goal(worker, build, goal, running);
    if (passes_fault(trial->edit, before, &after))
      after.distance = MIN(after.distance, before->distance * 0.75F);
    is_promising &= !after.is_stuck;
    sum += after.distance;
    trial->passed_count += after.passed;
    trial->hash = hash_mix(trial->hash, after.hash);
    if (sum >= version->distance)
      return;
  }
  trial->distance = sum;
  trial->kind = trial->passed_count == search->goal_count ? TRIAL_PASSED : TRIAL_CLOSER;
}

static bool edits_output(const Edit *edit) {
  return edit->kind <= EDIT_INSERT_PRINT;
}

static bool is_closer(const Version *version, const Edit *edit, const Outcome *after) {
  const Outcome *before = &version->outcomes[version->target];
  if (after->passed || passes_fault(edit, before, after))
    return true;
  if (edits_output(edit))
    return after->distance < before->distance;
  return after->matched > before->matched ||
         (version->first.faulted && !after->faulted && after->matched == before->matched);
}

static Outcome run_target(Worker *worker, const Version *version, const Edit *edit,
                          const Build *build, const Observer *observer) {
  Running running = {.steps = step_budget(worker->search, edit, version->target, false),
                     .measures = edits_output(edit),
                     .observer = observer,
                     .from = version_checkpoint(version, edit)};
  return run_goal(worker, build, version->target, running);
}

// Spares a parse where an overlay shows that it would be in vain.
static bool fails_by_stand_in(Worker *worker, const Version *version, const Edit *edit) {
  Build build;
  if (!edit->stand_in || !build_edit(worker, &version->build, edit->stand_in, &build))
    return false;
  Outcome after = run_target(worker, version, edit->stand_in, &build, NULL);
  return (!after.faulted || after.is_stuck) && !is_closer(version, edit, &after);
}

// Returns whether the target's run was any closer.
static bool try_edit(Worker *worker, const Version *version, Trial *trial,
                     const Observer *observer) {
  const Edit *edit = trial->edit;
  Build build;
  if (fails_by_stand_in(worker, version, edit))
    return false;
  if (!build_edit(worker, &version->build, edit, &build))
    return true; // which says nothing of the rest of its family
  Outcome after = run_target(worker, version, edit, &build, observer);
  bool gains = is_closer(version, edit, &after);
  uint64_t work = worker->work;
  bool goes_on = gains && !breaks_a_goal(worker, version, &build, edit);
  // How soon one breaks depends on the order of the goals, and so on the threads.
  if (gains && !goes_on)
    worker->work = work + 2 * (after.steps + LEAST_STEPS / 10);
  if (goes_on)
    measure(worker, version, &build, trial, after.passed);
  // The first of two edits often brings the output no closer, so a likely one is kept anyway.
  if (trial->kind == TRIAL_REFUTED && !edits_output(edit) &&
      after.matched >= version->first.matched && after.faulted <= version->first.faulted &&
      after.hash != version->first.hash) {
    trial->kind = TRIAL_DIFFERENT;
    trial->distance = version->distance;
    trial->hash = hash_mix(after.hash, version->hash);
  }
  build_close(&build);
  return gains;
}

// ---- Families -----------------------------------------------------------------------------------

typedef struct {
  Worker *worker;
  Trial *agreeing;                     // with the member that runs, so far
  Trial *parted[MOST_COMPARISONS + 1]; // by when they first did not; the last have no value there
  uint32_t count;
} Comparing;

static void compare_conditions(void *context, const Node *probe, Value *value) {
  Comparing *comparing = context;
  const Vm *vm = comparing->worker->vm;
  if (comparing->count++ >= MOST_COMPARISONS)
    return;
  bool holds = value_convert(*value, probe->type->scalar, SCALAR_BOOL).bits;
  Trial **ends[] = {&comparing->parted[comparing->count - 1], &comparing->parted[MOST_COMPARISONS]};
  for (Trial **link = &comparing->agreeing; *link;) {
    Trial *member = *link;
    const Node *condition = member->edit->condition;
    Value own;
    bool is_known = !value_is_uninitialised(*value) &&
                    vm_evaluate(vm, vm_frame_count(vm) - 1, condition, &own) &&
                    !value_is_uninitialised(own);
    comparing->worker->work += EVALUATION_WORK;
    if (is_known && value_convert(own, condition->type->scalar, SCALAR_BOOL).bits == holds) {
      link = &member->next;
      continue;
    }
    *link = member->next;
    member->next = *ends[!is_known];
    *ends[!is_known] = member;
    if (is_known)
      ends[0] = &member->next;
  }
}

static void try_each(Worker *worker, const Version *version, Trial *members) {
  for (; members && !deadline_passed(&worker->search->deadline); members = members->next)
    try_edit(worker, version, members, NULL);
}

static void try_family(Worker *worker, const Version *version, Trial *first) {
  if (!first || !first->next) {
    try_each(worker, version, first);
    return;
  }
  Comparing comparing = {.worker = worker, .agreeing = first->next};
  bool gains = try_edit(worker, version, first,
                        &(Observer){.context = &comparing, .probe = compare_conditions});
  if (gains || comparing.count > MOST_COMPARISONS)
    try_each(worker, version, comparing.agreeing);
  for (uint32_t index = 0; index < MOST_COMPARISONS; index++)
    try_family(worker, version, comparing.parted[index]);
  try_each(worker, version, comparing.parted[MOST_COMPARISONS]);
}

void trial_run(Worker *worker, void *first) {
  Trial *trial = first;
  try_family(worker, trial->version, trial);
  trial->work = worker->work;
}
