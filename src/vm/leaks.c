// Leaks: heap blocks that no chain of pointers from a live variable reaches. Any initialised,
// aligned word that holds a block's address counts as a pointer.
#include "vm/machine.h"

#include <inttypes.h>

typedef struct {
  const Vm *vm;
  bool *reached; // by slot
  GPtrArray *waiting;
} Marking;

static void reach(Marking *marking, const Object *object) {
  if (!object || object->is_gone || marking->reached[object_slot(marking->vm, object)])
    return;
  marking->reached[object_slot(marking->vm, object)] = true;
  g_ptr_array_add(marking->waiting, (void *)object);
}

static void follow(Marking *marking, Value value) {
  if (!value_is_uninitialised(value))
    reach(marking, object_of(marking->vm, value));
}

static void scan(Marking *marking, const Object *object) {
  const Vm *vm = marking->vm;
  for (uint32_t offset = 0; offset + sizeof(uint64_t) <= object->size; offset += sizeof(uint64_t)) {
    Range word = {object, offset, sizeof(uint64_t)};
    if (vm->space.states[range_start(word) >> PAGE_BITS] != PAGE_PRISTINE)
      follow(marking, memory_get(vm, word, SCALAR_U64));
  }
}

static void reach_roots(Marking *marking) {
  const Vm *vm = marking->vm;
  for (uint32_t slot = 0; slot < vm->core.next_slot; slot++)
    if (vm->objects[slot].kind && vm->objects[slot].kind != OBJECT_BLOCK)
      reach(marking, &vm->objects[slot]);
  for (uint32_t frame = 0; frame < vm_frame_count(vm); frame++) {
    const Function *function = vm_frame_function(vm, frame);
    Place place;
    Value value;
    for (uint32_t index = 0; index < function->variable_count; index++)
      if (vm_variable_place(vm, frame, function->variables[index], &place) &&
          vm_peek(vm, &place, &value))
        follow(marking, value);
  }
}

void vm_find_leaks(const Vm *vm, GArray *leaks) {
  const Program *program = vm->code->program;
  g_autofree bool *reached = g_new0(bool, vm->core.next_slot);
  g_autoptr(GPtrArray) waiting = g_ptr_array_new();
  Marking marking = {vm, reached, waiting};
  reach_roots(&marking);
  while (waiting->len)
    scan(&marking, g_ptr_array_steal_index(waiting, waiting->len - 1));
  g_autofree uint64_t *blocks = g_new0(uint64_t, program->node_count);
  g_autofree uint64_t *bytes = g_new0(uint64_t, program->node_count);
  for (uint32_t slot = 0; slot < vm->core.next_slot; slot++) {
    const Object *object = &vm->objects[slot];
    if (object->kind == OBJECT_BLOCK && !object->is_gone && !reached[slot]) {
      blocks[object->birth]++;
      bytes[object->birth] += object->size;
    }
  }
  for (NodeId id = 1; id < program->node_count; id++) {
    Diag leak;
    if (!blocks[id])
      continue;
    diag_fail(&leak, DIAG_LEAK, program->nodes[id]->span,
              "%" PRIu64 " block%s allocated here, of %" PRIu64 " byte%s in all, %s never freed",
              blocks[id], blocks[id] == 1 ? "" : "s", bytes[id], bytes[id] == 1 ? "" : "s",
              blocks[id] == 1 ? "was" : "were");
    g_array_append_val(leaks, leak);
  }
}
