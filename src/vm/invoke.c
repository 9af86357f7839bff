// A run that calls one function with given values, in place of `main`.
#include "vm/machine.h"

#include <string.h>

// `exit` takes registers 0 and 1 and its scratch, so the function's result lies above them.
enum { WINDOW = 2 + LIBRARY_SCRATCH };

const Code *vm_compile_call(Arena *out, const Code *base, const Function *function) {
  uint32_t count = function->parameter_count;
  Scalar *scalars = ARENA_ARRAY(out, Scalar, count);
  for (uint32_t index = 0; index < count; index++)
    scalars[index] = function->variables[index]->type->scalar;
  Code *code = arena_copy(out, base, sizeof *base);
  code->boot = boot_routine(out, base->program, function,
                            (CallSite){1 + function->index, count, scalars, false},
                            function->type->target->scalar, WINDOW);
  return code;
}

static bool place_block(Vm *vm, uint64_t size, Bytes content, Value *pointer) {
  Object model = {.kind = OBJECT_BLOCK, .birth = vm->code->boot->body->id};
  const Object *object = object_on_heap(vm, size, model);
  if (!object || !memory_reset(vm, object, true))
    return false;
  if (content.size)
    memcpy(memory_define(vm, (Range){object, 0, content.size}), content.data, content.size);
  *pointer = pointer_to(object->key);
  return true;
}

bool vm_invoke(Vm *vm, const Code *code, const RunSetup *setup, Passed *arguments, Value *result) {
  const Function *function = code->boot->function;
  const Type *returned = function->type->target;
  vm_start(vm, code, setup);
  Value *window = vm->registers + WINDOW;
  if (vm->state != RUN_PAUSED ||
      (type_is_record(returned) && !place_block(vm, returned->size, (Bytes){0}, window)))
    return false;
  for (uint32_t index = 0; index < function->parameter_count; index++) {
    Passed *argument = &arguments[index];
    if (argument->block.data &&
        !place_block(vm, argument->block.size, argument->block, &argument->value))
      return false;
    window[1 + index] = argument->value;
  }
  vm->registers[1] = value_integer(0);
  // A call of `exit` by the function itself ends the run in a deeper frame.
  bool has_returned = vm_run(vm, NULL) == RUN_EXITED && !machine_depth(vm);
  *result = *window;
  return has_returned;
}
