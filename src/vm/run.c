// Starting, pacing and ending a run.
#include "vm/machine.h"

#include <string.h>
#include <sys/mman.h>

enum {
  CHECK_STEPS = 1 << 15,  // between looks at the clock
  CHECK_WORK = 1 << 20,   // likewise, in bytes
  SURVEY_STEPS = 1 << 16, // watched before giving up on a run
  SPARE_REGISTERS = 64,   // beyond the last window, for the library's scratch
};

#define FRAMES_SIZE ((MOST_DEPTH + 2) * sizeof(Frame))
#define REGISTERS_SIZE ((MOST_REGISTERS + SPARE_REGISTERS) * sizeof(Value))
#define STACKS_SIZE (FRAMES_SIZE + REGISTERS_SIZE + (sizeof(Owned) << SLOT_BITS))

Vm *vm_new(const Limits *limits, Diag *diag) {
  Space space;
  char *stacks = space_reserve(STACKS_SIZE);
  if (!stacks || !space_open(&space)) {
    if (stacks)
      munmap(stacks, STACKS_SIZE);
    diag_fail(diag, DIAG_USAGE, (Span){0}, "cannot reserve address space for the machine");
    diag_help(diag, "darn reserves 19 GB and uses only what it touches; lift `ulimit -v`");
    return NULL;
  }
  Vm *vm = g_new0(Vm, 1);
  vm->space = space;
  vm->objects = space.objects;
  vm->frame = vm->frames = (Frame *)stacks;
  vm->registers = (Value *)(stacks + FRAMES_SIZE);
  vm->owned = (Owned *)(stacks + FRAMES_SIZE + REGISTERS_SIZE);
  vm->limits = *limits;
  vm->limits.memory = MIN(limits->memory, VM_MOST_MEMORY);
  vm->limits.stack = MIN(limits->stack, VM_MOST_STACK);
  vm->limits.depth = MIN(limits->depth, MOST_DEPTH);
  vm->scratch = arena_new();
  return vm;
}

void vm_free(Vm *vm) {
  if (!vm)
    return;
  space_close(&vm->space);
  munmap(vm->frames, STACKS_SIZE);
  arena_free(vm->scratch);
  g_free(vm);
}

void run_prepare(Vm *vm, const Code *code, const RunSetup *setup) {
  vm->code = code;
  vm->setup = *setup;
  vm->observer = (Observer){0};
  vm->survey = (Survey){0};
  vm->fuel = 0;
  vm->work_checked = vm->library_calls = 0;
  vm->state = RUN_PAUSED;
  vm->step_was_seen = false;
  vm->exit_status = 0;
  vm->fault.kind = DIAG_NONE;
}

void vm_start(Vm *vm, const Code *code, const RunSetup *setup) {
  run_prepare(vm, code, setup);
  space_reset(&vm->space);
  vm->core = (Core){0};
  vm->frame = vm->frames;
  if (!code->boot) {
    diag_fail(&vm->fault, DIAG_LINK, (Span){0}, "the program has no `main` function");
    run_end(vm, RUN_FAULTED);
    return;
  }
  *vm->frame = (Frame){code->boot, code->boot->instructions, vm->registers, 0, 0, false, false};
  objects_start(vm);
}

bool run_end(Vm *vm, RunState state) {
  vm->state = state;
  vm->is_running = false;
  return false;
}

uint64_t run_step_limit(const Vm *vm) {
  return vm->setup.steps ? MIN(vm->setup.steps, vm->limits.steps) : vm->limits.steps;
}

static void start_survey(Vm *vm, DiagKind cause, uint64_t end) {
  vm->survey = (Survey){.end = end, .cause = cause, .depth = UINT32_MAX};
  vm->core.steps_granted -= (uint64_t)vm->fuel;
  vm->fuel = 0;
}

static void add_to_survey(Vm *vm) {
  Survey *survey = &vm->survey;
  NodeId step = frame_origin(vm->frame)->step->id;
  if (machine_depth(vm) < survey->depth) {
    survey->depth = machine_depth(vm);
    survey->first = survey->last = step;
  } else if (machine_depth(vm) == survey->depth) {
    survey->first = MIN(survey->first, step);
    survey->last = MAX(survey->last, step);
  }
}

// A spent budget lets the run go on for a moment, under a survey, unless nobody wants the story.
static bool give_up_soon(Vm *vm, DiagKind cause) {
  if (vm->setup.terse)
    return !story_is_skipped(vm, cause);
  start_survey(vm, cause, MIN(vm_steps(vm) + SURVEY_STEPS, run_step_limit(vm)));
  return true;
}

static bool check_touched(Vm *vm) {
  if (!vm->setup.most_touched || vm_memory_touched(vm) <= vm->setup.most_touched)
    return true;
  Diag *fault = story_fault(
      vm, DIAG_MEMORY_LIMIT,
      "the program and darn's checks of it take more than the %zu MiB that a search allows",
      vm->setup.most_touched >> 20);
  diag_help(fault, "look for allocation without end; if it needs that much, give --max-memory");
  return false;
}

bool run_begin_step(Vm *vm) {
  uint64_t steps = vm->core.steps_granted;
  uint64_t limit = run_step_limit(vm);
  uint64_t watch_from = vm->setup.terse ? limit : limit - MIN(limit / 2, SURVEY_STEPS);
  if (steps >= vm->pause_at)
    return run_end(vm, RUN_PAUSED);
  if (!check_touched(vm))
    return false;
  if (!vm->survey.end && steps >= watch_from)
    start_survey(vm, DIAG_STEP_LIMIT, MAX(limit, 1));
  if (!vm->survey.end && steps && steps % CHECK_STEPS == 0 && deadline_passed(vm->setup.deadline) &&
      !give_up_soon(vm, DIAG_TIME_LIMIT))
    return false;
  if (vm->survey.end) {
    add_to_survey(vm);
    if (steps >= vm->survey.end)
      return story_stuck(vm);
  }
  if (vm->observer.step && !vm->step_was_seen &&
      !vm->observer.step(vm->observer.context, frame_origin(vm->frame)->step)) {
    vm->step_was_seen = true;
    return run_end(vm, RUN_PAUSED);
  }
  vm->step_was_seen = false;
  uint64_t end = MIN(MIN(watch_from, vm->pause_at), (steps / CHECK_STEPS + 1) * CHECK_STEPS);
  vm->core.steps_granted = vm->observer.step || vm->survey.end ? steps + 1 : end;
  vm->fuel = (int64_t)(vm->core.steps_granted - steps - 1);
  return true;
}

bool run_check_clock(Vm *vm) {
  if (!deadline_passed(vm->setup.deadline))
    return true;
  return vm->survey.end ? story_stuck(vm) : give_up_soon(vm, DIAG_TIME_LIMIT);
}

// A step can copy megabytes, so the step limit also bounds bulk work, at 256 bytes a step.
bool run_charge(Vm *vm, uint64_t work) {
  const uint64_t free_work = 64 << 20;
  const uint64_t survey_work = 16 << 20;
  Core *core = &vm->core;
  core->work += work;
  if (core->work - vm->work_checked < (vm->survey.end ? survey_work : CHECK_WORK))
    return true;
  vm->work_checked = core->work;
  if (vm->survey.end)
    return story_stuck(vm);
  if (!check_touched(vm))
    return false;
  if (core->work > free_work && (core->work - free_work) / 256 > run_step_limit(vm))
    return give_up_soon(vm, DIAG_STEP_LIMIT);
  return run_check_clock(vm);
}

static void run_slowly(Vm *vm) {
  while (vm->is_running) {
    if (vm->frame->current->entry & 1) {
      if (vm->fuel)
        vm->fuel--;
      else if (!run_begin_step(vm))
        return;
    }
    execute(vm);
  }
}

RunState vm_run_until(Vm *vm, const Observer *observer, uint64_t steps) {
  if (vm->state != RUN_PAUSED)
    return vm->state;
  vm->observer = observer ? *observer : (Observer){0};
  vm->pause_at = steps;
  vm->is_running = true;
  if (vm->observer.read || vm->observer.write || vm->observer.branch)
    run_slowly(vm);
  else
    dispatch(vm);
  if (vm->state == RUN_FAULTED && !vm->setup.terse)
    story_add_callers(vm);
  return vm->state;
}

RunState vm_run(Vm *vm, const Observer *observer) {
  return vm_run_until(vm, observer, UINT64_MAX);
}

bool vm_is_paused(const Vm *vm) {
  return vm->state == RUN_PAUSED;
}

size_t vm_memory_touched(const Vm *vm) {
  return (size_t)vm->space.touched_count * PAGE_BYTES +
         (size_t)(vm->frame->registers - vm->registers) * sizeof(Value);
}

int vm_exit_status(const Vm *vm) {
  return vm->exit_status;
}

const Diag *vm_fault(const Vm *vm) {
  return &vm->fault;
}

uint64_t vm_steps(const Vm *vm) {
  return vm->core.steps_granted - (uint64_t)vm->fuel;
}

uint64_t vm_input_position(const Vm *vm) {
  return vm->core.input_position;
}

uint64_t vm_output_position(const Vm *vm) {
  return vm->core.output_position;
}
