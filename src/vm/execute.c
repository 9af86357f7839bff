// What each instruction means. The fast loop handles only the cases where nothing is wrong and
// nobody watches, and leaves the rest to this.
#include "vm/machine.h"

typedef struct {
  Vm *vm;
  const Instruction *instruction;
  Value a;
  Value b;
  Value c;
  Value result;
  int32_t advance;
} Execution;

static bool is_set(Vm *vm, Value value, const char *use) {
  return !value_is_uninitialised(value) || story_unset(vm, machine_node(vm), value.tag, use);
}

static bool execute_arithmetic(Execution *run) {
  const Instruction *instruction = run->instruction;
  Operator operation = instruction->operation;
  bool is_negation = instruction->op == OP_NEGATE;
  if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER) &&
      !is_set(run->vm, run->c, "as a divisor"))
    return false;
  if (value_is_uninitialised(run->b) || value_is_uninitialised(run->c)) {
    bool is_zero_divisor = !run->c.bits && !run->c.tag && scalar_is_integer(instruction->scalar) &&
                           (operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER);
    run->result.tag = value_is_uninitialised(run->b) ? run->b.tag : run->c.tag;
    return !is_zero_divisor || story_arithmetic(run->vm, DIAG_DIVISION_BY_ZERO, run->b, run->c);
  }
  DiagKind trouble =
      is_negation ? value_negate(instruction->scalar, run->b, &run->result)
                  : value_calculate(operation, instruction->scalar, run->b, run->c, &run->result);
  return !trouble || story_arithmetic(run->vm, trouble, run->b, run->c);
}

static bool execute_branch(Execution *run) {
  Vm *vm = run->vm;
  const Instruction *instruction = run->instruction;
  if (!is_set(vm, run->b, "in a condition") || !is_set(vm, run->c, "in a condition"))
    return false;
  bool holds = value_compare(instruction->operation, instruction->scalar, run->b, run->c);
  if (vm->observer.branch)
    vm->observer.branch(vm->observer.context, machine_node(vm), holds);
  if (holds == instruction->sense)
    run->advance = instruction->target;
  return true;
}

static bool execute_switch(Execution *run) {
  const Instruction *instruction = run->instruction;
  run->advance = instruction->target;
  if (!is_set(run->vm, run->b, "in a `switch`"))
    return false;
  for (uint32_t low = 0, high = instruction->case_count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    const Case *arm = &instruction->cases[middle];
    if (run->b.integer < arm->low) {
      high = middle;
    } else if (run->b.integer > arm->high) {
      low = middle + 1;
    } else {
      run->advance = arm->target;
      break;
    }
  }
  return true;
}

// An offset too large to hold would land in another object, so it saturates.
static bool address_of(Execution *run, Value *address) {
  Vm *vm = run->vm;
  const Instruction *instruction = run->instruction;
  const Node *indexing = frame_origin(vm->frame)->indexing;
  if (value_is_uninitialised(run->c))
    return story_unset(vm, indexing ? indexing : machine_node(vm), run->c.tag, "as an index");
  if (instruction->sense && run->c.bits >= instruction->limit)
    return story_index(vm, indexing, run->c.integer, instruction->limit);
  *address = guest_offset(run->b, instruction->constant);
  __int128 offset = (__int128)run->c.integer * instruction->scale + pointer_offset(*address);
  if (offset != (int32_t)offset && object_of(vm, *address))
    offset = offset < 0 ? -INT32_MAX + PAGE_BYTES : INT32_MAX - PAGE_BYTES;
  address->bits = pointer_to(pointer_id(*address)).bits + (uint64_t)offset;
  return true;
}

static bool execute_access(Execution *run) {
  Scalar scalar = run->instruction->scalar;
  Access access = {.size = scalar_size(scalar), .is_write = run->instruction->op == OP_STORE};
  Range range;
  if (!address_of(run, &access.pointer) || !memory_reach(run->vm, access, &range))
    return false;
  if (access.is_write)
    memory_put(run->vm, range, scalar, run->a);
  else
    run->result = memory_get(run->vm, range, scalar);
  return true;
}

static bool execute_bits(Execution *run) {
  const Field *bits = run->instruction->bits;
  Access access = {run->b, bits_size(bits), run->instruction->op == OP_STORE_BITS, NULL};
  Range range;
  if (!memory_reach(run->vm, access, &range))
    return false;
  if (access.is_write)
    memory_put_bits(run->vm, range, bits, run->a);
  else
    run->result = memory_get_bits(run->vm, range, bits);
  return true;
}

static bool execute_bound(Execution *run) {
  uint64_t limit = run->c.bits + (uint64_t)run->instruction->constant;
  return is_set(run->vm, run->b, "as an index") &&
         (run->b.bits < limit ||
          story_index(run->vm, machine_node(run->vm), run->b.integer, run->c.bits));
}

static Value narrowed(Value pointer, uint64_t size) {
  int64_t low = pointer_offset(pointer);
  if (value_is_uninitialised(pointer) || !pointer_id(pointer) || low < 0 || size > INT32_MAX)
    return pointer;
  uint64_t high = (uint64_t)low + size;
  if (pointer.tag) {
    low = MAX(low, (int64_t)(pointer.tag >> 32));
    high = MIN(high, (uint32_t)pointer.tag);
  }
  pointer.tag = tag_of_bounds((uint32_t)low, (uint32_t)high);
  return pointer;
}

static bool execute_copy(Execution *run) {
  uint64_t size = (uint64_t)run->instruction->constant;
  Range from;
  Range to;
  return !size || (memory_reach(run->vm, (Access){run->c, size, false, NULL}, &from) &&
                   memory_reach(run->vm, (Access){run->b, size, true, NULL}, &to) &&
                   memory_copy(run->vm, to, from, false));
}

static bool revive(Vm *vm, const Object *object, bool zeroed) {
  object_change(vm, object)->key = object_id(vm, object);
  if (vm->observer.write)
    vm->observer.write(vm->observer.context, machine_node(vm),
                       &(Location){.address = pointer_to(object->key).bits, .size = object->size});
  return memory_reset(vm, object, zeroed);
}

static bool declare_sized(Execution *run) {
  Vm *vm = run->vm;
  Frame *frame = vm->frame;
  const Object *earlier = object_of(vm, run->a);
  if (earlier && !earlier->is_gone)
    objects_pop(vm, earlier);
  if (run->b.bits > vm->limits.stack - frame->stack_used)
    return story_too_large(vm, run->b.bits);
  Object model = {.kind = OBJECT_LOCAL,
                  .birth = machine_node(vm)->id,
                  .variable = run->instruction->a / sizeof(Value) - 1};
  const Object *object = object_on_stack(vm, run->b.bits, model);
  if (!object)
    return false;
  frame->stack_used += object->size;
  REGISTER(frame->registers, run->instruction->a) = pointer_to(object->key);
  return revive(vm, object, false);
}

static bool end_scope(Vm *vm, Value pointer) {
  const Object *found = object_of(vm, pointer);
  if (found && !found->is_gone) {
    Object *object = object_change(vm, found);
    object->key = object_id(vm, object) ^ 1;
    object->death = machine_node(vm)->id;
  }
  return true;
}

static bool perform(Execution *run) {
  Vm *vm = run->vm;
  const Instruction *instruction = run->instruction;
  switch (instruction->op) {
  case OP_CONSTANT:
    run->result = instruction->value;
    return true;
  case OP_MOVE:
    run->result = run->b;
    return true;
  case OP_CONVERT:
    run->result = value_convert(run->b, instruction->from, instruction->scalar);
    return true;
  case OP_NEGATE:
  case OP_BINARY:
    return execute_arithmetic(run);
  case OP_JUMP:
    run->advance = instruction->target;
    return true;
  case OP_BRANCH:
    return execute_branch(run);
  case OP_SWITCH:
    return execute_switch(run);
  case OP_OFFSET:
    return address_of(run, &run->result);
  case OP_BOUND:
    return execute_bound(run);
  case OP_NARROW:
    run->result = narrowed(run->b, run->c.bits);
    return true;
  case OP_LOAD:
  case OP_STORE:
    return execute_access(run);
  case OP_LOAD_BITS:
  case OP_STORE_BITS:
    return execute_bits(run);
  case OP_WRAP_BITS:
    run->result = bits_wrap(instruction->bits, run->b);
    return true;
  case OP_COPY:
    return execute_copy(run);
  case OP_DECLARE:
    return revive(vm, object_of(vm, run->a), instruction->sense);
  case OP_DECLARE_SIZED:
    return declare_sized(run);
  case OP_END_SCOPE:
    return end_scope(vm, run->a);
  case OP_CHECK_LENGTH:
    return is_set(vm, run->b, "as the length of an array") &&
           (run->b.integer > 0 || story_arithmetic(vm, DIAG_BAD_ARRAY_SIZE, run->b, run->b));
  case OP_PROBE:
    run->result = run->b;
    if (vm->observer.probe)
      vm->observer.probe(vm->observer.context, machine_node(vm), &run->result);
    return true;
  default:
    return true;
  }
}

static void tell(Vm *vm, void (*observe)(void *, const Node *, const Location *), uint32_t offset) {
  const Routine *routine = vm->frame->routine;
  uint32_t index = offset / sizeof(Value);
  if (!index || index >= routine->zero || routine->in_memory[index - 1])
    return;
  const Variable *variable = routine->function->variables[index - 1];
  Location location = {variable, machine_depth(vm) - 1, 0, variable->type->size};
  observe(vm->observer.context, machine_node(vm), &location);
}

static void tell_reads(Vm *vm, const Instruction *instruction) {
  const uint32_t operands[] = {instruction->a, instruction->b, instruction->c};
  for (unsigned index = 0; index < G_N_ELEMENTS(operands); index++)
    if (op_uses(instruction->op) & READS_A << index)
      tell(vm, vm->observer.read, operands[index]);
}

static bool is_stepped_over(Vm *vm) {
  DiagKind kind = vm->fault.kind;
  bool is_fatal = kind == DIAG_STACK_OVERFLOW || kind == DIAG_BAD_ARRAY_SIZE ||
                  kind == DIAG_ASSERTION || kind == DIAG_ABORT;
  if (vm->state != RUN_FAULTED || !vm->observer.fault || is_fatal ||
      diag_class(kind) != DIAG_CLASS_UNDEFINED || !machine_depth(vm))
    return false;
  uint32_t own_notes = vm->fault.note_count;
  story_add_callers(vm);
  if (!vm->observer.fault(vm->observer.context, &vm->fault)) {
    vm->fault.note_count = own_notes; // the end of the run adds the callers again
    return false;
  }
  vm->state = RUN_PAUSED;
  vm->is_running = true;
  return true;
}

static bool execute_transfer(Vm *vm, const Instruction *instruction) {
  Frame *frame = vm->frame;
  bool succeeded =
      instruction->op == OP_CALL
          ? call_begin(vm)
          : call_return(vm, REGISTER(frame->registers, instruction->b), instruction->scalar);
  if (succeeded || !is_stepped_over(vm))
    return succeeded;
  // Whatever failed, some frame is left at a call, which then gives 0.
  if (vm->frame > frame || vm->frame->current->op != OP_CALL)
    call_abandon(vm);
  REGISTER(vm->frame->registers, vm->frame->current->a) = (Value){0};
  vm->frame->current++;
  return true;
}

// Stepping over a use of an uninitialised value takes it for 0.
static bool perform_on_zeros(Execution *run) {
  if (value_is_uninitialised(run->b))
    run->b = (Value){0};
  else if (value_is_uninitialised(run->c))
    run->c = (Value){0};
  else
    return true;
  return perform(run) || (is_stepped_over(run->vm) && perform_on_zeros(run));
}

bool execute(Vm *vm) {
  Frame *frame = vm->frame;
  const Instruction *instruction = frame->current;
  if (vm->observer.read)
    tell_reads(vm, instruction);
  if (instruction->op == OP_CALL || instruction->op == OP_RETURN)
    return execute_transfer(vm, instruction);
  unsigned uses = op_uses(instruction->op);
  Execution run = {.vm = vm,
                   .instruction = instruction,
                   .a = REGISTER(frame->registers, instruction->a),
                   .advance = 1};
  if (uses & READS_B)
    run.b = REGISTER(frame->registers, instruction->b);
  if (uses & READS_C)
    run.c =
        instruction->has_value ? instruction->value : REGISTER(frame->registers, instruction->c);
  if (!perform(&run) && !(is_stepped_over(vm) && perform_on_zeros(&run)))
    return false;
  if (uses & WRITES_A) {
    if (vm->observer.write)
      tell(vm, vm->observer.write, instruction->a);
    REGISTER(frame->registers, instruction->a) = run.result;
  }
  frame->current += run.advance;
  return true;
}
