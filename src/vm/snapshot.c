// Snapshots. A frame's position is kept as a step's node and a distance from that step's first
// instruction, so that it means the same in an edited program.
#include "vm/machine.h"

#include <string.h>

typedef struct {
  Frame frame;       // but for its pointers
  uint32_t function; // 1 + its index; 0 for the boot routine
  uint32_t window;
  uint32_t position; // in the code that ran
  NodeId step;
  uint32_t distance;
  bool is_unedited; // the step, that is
  uint32_t layout;
} SavedFrame;

struct Snapshot {
  const Code *code; // only ever compared: it may be gone
  bool has_spare_strings;
  Core core;
  Picture *picture;
  uint32_t frame_count;
  SavedFrame *frames;
  size_t register_count;
  Value *registers;
  Owned *owned;
};

// Where variables live, which an edit that takes an address changes.
static uint32_t layout_of(const Routine *routine) {
  uint32_t layout = routine->skips_declarations;
  for (uint32_t index = 0; routine->in_memory && index < routine->function->variable_count; index++)
    layout = layout * 31 + routine->in_memory[index];
  return layout;
}

// The index of the instruction that begins the step. It is the routine's count where there is none,
// or where an edit has copied the step, so that its id no longer says which is meant.
static uint32_t start_of(const Routine *routine, NodeId step) {
  uint32_t start = routine->count;
  for (uint32_t at = 0; at < routine->count; at++) {
    if (!(routine->instructions[at].entry & 1 && routine->origins[at].step->id == step))
      continue;
    if (start < routine->count)
      return routine->count;
    start = at;
  }
  return start;
}

static SavedFrame save_frame(const Vm *vm, const Frame *frame) {
  const Routine *routine = frame->routine;
  const Node *step = frame_origin(frame)->step;
  uint32_t position = (uint32_t)(frame->current - routine->instructions);
  uint32_t start = position;
  while (start && !(routine->instructions[start].entry & 1 && routine->origins[start].step == step))
    start--;
  return (SavedFrame){.frame = *frame,
                      .function = frame == vm->frames ? 0 : 1 + routine->function->index,
                      .window = (uint32_t)(frame->registers - vm->registers),
                      .position = position,
                      .step = step->id,
                      .distance = position - start,
                      .is_unedited = step == vm->code->program->nodes[step->id],
                      .layout = layout_of(routine)};
}

Snapshot *vm_snapshot(Vm *vm) {
  const Frame *top = vm->frame;
  Snapshot *snapshot = g_new(Snapshot, 1);
  // A library function that is calling back keeps its scratch below the newest window.
  size_t register_count = (size_t)(top->registers - vm->registers) + top->routine->register_count;
  *snapshot = (Snapshot){.code = vm->code,
                         .has_spare_strings = vm->code->spare_count > 0,
                         .core = vm->core,
                         .picture = space_picture(&vm->space),
                         .frame_count = machine_depth(vm) + 1,
                         .frames = g_new(SavedFrame, machine_depth(vm) + 1),
                         .register_count = register_count,
                         .registers = g_memdup2(vm->registers, register_count * sizeof(Value)),
                         .owned = g_memdup2(vm->owned, vm->core.owned_count * sizeof(Owned))};
  snapshot->core.steps_granted = vm_steps(vm);
  for (uint32_t index = 0; index < snapshot->frame_count; index++)
    snapshot->frames[index] = save_frame(vm, &vm->frames[index]);
  return snapshot;
}

void vm_snapshot_free(Snapshot *snapshot) {
  if (!snapshot)
    return;
  space_picture_free(snapshot->picture);
  g_free(snapshot->frames);
  g_free(snapshot->registers);
  g_free(snapshot->owned);
  g_free(snapshot);
}

uint64_t vm_snapshot_size(const Snapshot *snapshot, const Snapshot *earlier) {
  return sizeof *snapshot + snapshot->frame_count * sizeof(SavedFrame) +
         snapshot->register_count * sizeof(Value) + snapshot->core.owned_count * sizeof(Owned) +
         space_picture_size(snapshot->picture, earlier ? earlier->picture : NULL);
}

static bool restore_frame(Vm *vm, const Snapshot *snapshot, uint32_t index) {
  const SavedFrame *saved = &snapshot->frames[index];
  const Code *code = vm->code;
  const Routine *routine = saved->function ? code->routines[saved->function - 1] : code->boot;
  uint32_t position = saved->position;
  if (saved->function && code != snapshot->code) {
    uint32_t start = start_of(routine, saved->step);
    bool has_begun = index + 1 < snapshot->frame_count;
    if (start == routine->count || layout_of(routine) != saved->layout ||
        (has_begun && !(saved->is_unedited &&
                        routine->origins[start].step == code->program->nodes[saved->step])))
      return false;
    position = start + saved->distance;
  }
  Frame *frame = &vm->frames[index];
  *frame = saved->frame;
  frame->routine = routine;
  frame->current = &routine->instructions[position];
  frame->registers = vm->registers + saved->window;
  return true;
}

bool vm_restore(Vm *vm, const Snapshot *snapshot, const Code *code, const RunSetup *setup) {
  run_prepare(vm, code, setup);
  vm->frame = vm->frames;
  if (code != snapshot->code && snapshot->has_spare_strings)
    return run_end(vm, RUN_STOPPED);
  for (uint32_t index = 0; index < snapshot->frame_count; index++)
    if (!restore_frame(vm, snapshot, index))
      return run_end(vm, RUN_STOPPED);
  vm->frame = &vm->frames[snapshot->frame_count - 1];
  vm->core = snapshot->core;
  vm->work_checked = vm->core.work;
  memcpy(vm->registers, snapshot->registers, snapshot->register_count * sizeof(Value));
  if (snapshot->owned)
    memcpy(vm->owned, snapshot->owned, vm->core.owned_count * sizeof(Owned));
  space_restore(&vm->space, snapshot->picture);
  objects_place_spare_strings(vm);
  return true;
}
