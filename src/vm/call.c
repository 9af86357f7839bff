// Calls and returns, of the program's functions and the library's.
#include "vm/machine.h"

#include <string.h>

enum { CALLS_BETWEEN_CHECKS = 512 };

static const Scalar two_pointers[] = {SCALAR_POINTER, SCALAR_POINTER};

static const Routine *routine_at(Vm *vm, Value pointer) {
  uint32_t index = pointer_id(pointer) - slot_of_function(0);
  if (value_is_uninitialised(pointer))
    story_unset(vm, machine_node(vm), pointer.tag, "as a function");
  else if (index < vm->code->program->function_count && !pointer_offset(pointer))
    return vm->code->routines[index];
  else
    story_fault(vm, pointer.bits ? DIAG_BAD_CALL : DIAG_NULL_POINTER, "`%s` calls %s",
                story_quote(vm, machine_node(vm)),
                pointer.bits ? "something that is not a function" : "a null pointer");
  return NULL;
}

// The two travel in different registers of the processor, so one cannot stand for the other.
static bool differ_in_class(Scalar left, Scalar right) {
  return scalar_is_floating(left) != scalar_is_floating(right) ||
         (left == SCALAR_NONE) != (right == SCALAR_NONE);
}

// ---- The program's functions --------------------------------------------------------------------

static bool adapt_arguments(Vm *vm, const Function *function, const CallSite *site, Value *values) {
  for (uint32_t index = 0; index < function->parameter_count; index++) {
    const Variable *parameter = function->variables[index];
    Scalar wanted = parameter->type->scalar;
    if (index >= site->count) {
      Unset unset = {.kind = UNSET_ARGUMENT, .birth = machine_node(vm)->id, .offset = index};
      values[index] = (Value){.tag = tag_of_unset(unset)};
    } else if (differ_in_class(site->scalars[index], wanted)) {
      Diag *fault =
          story_fault(vm, DIAG_BAD_CALL, "`%s` takes a `%s` for `%s`, but is passed a `%s`",
                      function->name, type_spelling(vm->scratch, parameter->type), parameter->name,
                      type_of_scalar(site->scalars[index])->name);
      diag_help(fault, "declare `%s` with its parameters before this call", function->name);
      return false;
    } else if (site->scalars[index] != wanted) {
      values[index] = value_convert(values[index], site->scalars[index], wanted);
    }
  }
  return true;
}

static uint64_t variadic_size(const Node *call, const CallSite *site, uint32_t index) {
  Scalar scalar = site->scalars[index];
  return scalar ? scalar_size(scalar) : call->children[index + 1]->type->size;
}

static uint64_t padded(uint64_t size) {
  return sizeof(VariadicHeader) + ((size + 15) & ~15ULL);
}

static bool store(Vm *vm, Range range, Scalar scalar, Value value) {
  Range source;
  if (scalar)
    memory_put(vm, range, scalar, value);
  else if (range.size)
    return memory_reach(vm, (Access){value, range.size, false, NULL}, &source) &&
           memory_copy(vm, range, source, false);
  return true;
}

static bool pack_variadic(Vm *vm, const Node *call, const CallSite *site) {
  Frame *frame = vm->frame;
  uint32_t first = frame->routine->function->parameter_count;
  uint64_t total = 0;
  for (uint32_t index = first; index < site->count; index++)
    total += padded(variadic_size(call, site, index));
  const Object *block =
      object_on_stack(vm, total, (Object){.kind = OBJECT_SCRATCH, .birth = call->id});
  if (!block || !memory_reset(vm, block, true))
    return false;
  frame->variadic = block->key;
  for (uint32_t index = first, at = 0; index < site->count; index++) {
    VariadicHeader header = {site->scalars[index], variadic_size(call, site, index)};
    memcpy(memory_define(vm, (Range){block, at, sizeof header}), &header, sizeof header);
    Range range = {block, at + sizeof header, (uint32_t)header.size};
    if (!store(vm, range, site->scalars[index], frame->registers[1 + index]))
      return false;
    at += padded(header.size);
  }
  return true;
}

static bool create_variable(Vm *vm, const Variable *variable) {
  const Routine *routine = vm->frame->routine;
  Value *own = &vm->frame->registers[1 + variable->index];
  if (!routine->in_memory[variable->index]) {
    if (routine->skips_declarations && !variable->is_parameter)
      *own = (Value){.tag = tag_of_unset((Unset){.birth = variable->declared})};
    return true;
  }
  if (type_is_variably_sized(variable->type)) {
    *own = (Value){0};
    return true;
  }
  Object model = {.kind = OBJECT_LOCAL,
                  .birth = variable->declared ? variable->declared : routine->body->id,
                  .variable = variable->index};
  const Object *object = object_on_stack(vm, variable->type->size, model);
  if (!object)
    return false;
  Value passed = *own;
  *own = pointer_to(object->key);
  if (variable->is_parameter)
    return store(vm, (Range){object, 0, object->size}, variable->type->scalar, passed);
  return !routine->skips_declarations || memory_reset(vm, object, false);
}

static bool is_observed(const Vm *vm) {
  return vm->frame->routine->function != vm->code->program->initializer;
}

static bool push_frame(Vm *vm, const Routine *routine, const CallSite *site, Value *window) {
  const Function *function = routine->function;
  const Node *call = machine_node(vm);
  uint64_t stack_used = vm->frame->stack_used + routine->stack_size;
  if (stack_used > vm->limits.stack)
    return story_too_deep(vm, routine, DIAG_STACK_OVERFLOW);
  if (machine_depth(vm) >= vm->limits.depth ||
      window + routine->register_count > vm->registers + MOST_REGISTERS)
    return story_too_deep(vm, routine, DIAG_DEPTH_LIMIT);
  if (!site->is_exact && !adapt_arguments(vm, function, site, window + 1))
    return false;
  *++vm->frame =
      (Frame){routine, routine->instructions, window, stack_used, 0, !site->is_exact, false};
  if (function->type->is_variadic && !pack_variadic(vm, call, site))
    return false;
  window[routine->zero] = (Value){0};
  for (uint32_t index = 0; !routine->is_plain && index < function->variable_count; index++)
    if (!create_variable(vm, function->variables[index]))
      return false;
  if (vm->observer.enter && is_observed(vm))
    vm->observer.enter(vm->observer.context, function);
  return true;
}

// ---- The library's ------------------------------------------------------------------------------

static Scalar scalar_of_letter(char letter) {
  static const Scalar scalars[128] = {
      ['i'] = SCALAR_I32, ['u'] = SCALAR_U32, ['l'] = SCALAR_I64, ['z'] = SCALAR_U64,
      ['f'] = SCALAR_F32, ['d'] = SCALAR_F64, ['x'] = SCALAR_F80, ['p'] = SCALAR_POINTER};
  return scalars[letter & 127];
}

static bool fault_undeclared(LibraryCall *call, Scalar given) {
  const char *name = call->function->name;
  Diag *fault =
      guest_fault(call, DIAG_BAD_CALL,
                  "`%s` has no prototype here, so it never receives the `%s` that it is passed",
                  name, type_of_scalar(given)->name);
  if (g_str_equal(name, "abs"))
    diag_help(fault, "use `fabs` from <math.h>, or include <stdlib.h> to drop the fraction");
  else
    diag_help(fault, "include the header that declares `%s`", name);
  return false;
}

static bool adapt_to_signature(LibraryCall *call, Value *values) {
  const char *letters = call->function->signature + 1;
  for (uint32_t index = 0; letters[index] && letters[index] != '.'; index++) {
    if (index >= call->count || !call->scalars[index]) {
      guest_fault(call, DIAG_BAD_CALL, "argument %u of `%s` is %s", index + 1, call->function->name,
                  index < call->count ? "a struct" : "missing");
      return false;
    }
    if (!guest_check(call, values[index], guest_argument(call, index)))
      return false;
    Scalar wanted = scalar_of_letter(letters[index]);
    if (scalar_is_floating(call->scalars[index]) && !scalar_is_floating(wanted))
      return fault_undeclared(call, call->scalars[index]);
    if (call->scalars[index] != wanted)
      values[index] = value_convert(values[index], call->scalars[index], wanted);
  }
  return true;
}

static LibraryCall library_call(Vm *vm, const Routine *routine, const CallSite *site,
                                Value *window) {
  return (LibraryCall){.vm = vm,
                       .function = routine->library,
                       .node = machine_node(vm),
                       .count = site->count,
                       .arguments = window + 1,
                       .scalars = site->scalars,
                       .scratch = window + 1 + site->count};
}

static bool enter_library(LibraryCall *call) {
  Vm *vm = call->vm;
  if (vm->scratch_is_used)
    arena_clear(vm->scratch);
  vm->scratch_is_used = vm->wants_callback = false;
  // Some, such as `powl`, take as long as thousands of steps.
  if (++vm->library_calls % CALLS_BETWEEN_CHECKS == 0 && !run_check_clock(vm))
    return false;
  return (call->resumed || adapt_to_signature(call, (Value *)call->arguments)) &&
         call->function->run(call);
}

bool library_run(LibraryCall *call, Scalar result) {
  if (!enter_library(call) || call->vm->wants_callback)
    return false;
  Scalar own = scalar_of_letter(call->function->signature[0]);
  if (own && result && own != result)
    call->result = value_convert(call->result, own, result);
  return true;
}

static Value as_expected(const Vm *vm, Value result, Scalar scalar) {
  Scalar expected = vm->frame->current->scalar;
  return scalar && expected && scalar != expected ? value_convert(result, scalar, expected)
                                                  : result;
}

static void finish_call(Vm *vm, Value result, Scalar scalar) {
  Frame *frame = vm->frame;
  REGISTER(frame->registers, frame->current->a) = as_expected(vm, result, scalar);
  frame->current++;
}

// A callback runs in a frame above the library function's scratch. When it returns, the function
// is entered again, so the host's stack never holds part of the program's state.
static bool run_library(LibraryCall *call) {
  Vm *vm = call->vm;
  while (enter_library(call)) {
    if (!vm->wants_callback) {
      finish_call(vm, call->result, scalar_of_letter(call->function->signature[0]));
      return true;
    }
    const Routine *routine = routine_at(vm, vm->callback);
    if (!routine)
      return false;
    CallSite site = {.count = vm->callback_count, .scalars = two_pointers};
    Value *window = call->scratch + LIBRARY_SCRATCH;
    memcpy(window + 1, vm->callback_arguments, sizeof vm->callback_arguments);
    if (!routine->library)
      return push_frame(vm, routine, &site, window) && (vm->frame->is_callback = true);
    LibraryCall inner = library_call(vm, routine, &site, window);
    if (!enter_library(&inner))
      return false;
    call->resumed = true;
    call->answer = inner.result;
  }
  return false;
}

static const Routine *callee(Vm *vm) {
  const Instruction *instruction = vm->frame->current;
  if (instruction->site->function)
    return vm->code->routines[instruction->site->function - 1];
  return routine_at(vm, REGISTER(vm->frame->registers, instruction->b));
}

bool call_begin(Vm *vm) {
  const Instruction *instruction = vm->frame->current;
  Value *window = &REGISTER(vm->frame->registers, instruction->a);
  const Routine *routine = callee(vm);
  if (!routine)
    return false;
  if (!routine->library)
    return push_frame(vm, routine, instruction->site, window);
  LibraryCall call = library_call(vm, routine, instruction->site, window);
  return run_library(&call);
}

void call_abandon(Vm *vm) {
  objects_pop(vm, NULL);
  vm->frame--;
}

static bool resume_library(Vm *vm, Value answer) {
  const Instruction *instruction = vm->frame->current;
  Value *window = &REGISTER(vm->frame->registers, instruction->a);
  LibraryCall call = library_call(vm, callee(vm), instruction->site, window);
  call.resumed = true;
  call.answer = answer;
  return guest_check(&call, answer, NULL) && run_library(&call);
}

bool call_return(Vm *vm, Value result, Scalar scalar) {
  const Frame *frame = vm->frame;
  const Function *function = frame->routine->function;
  if (vm->observer.leave && is_observed(vm))
    vm->observer.leave(vm->observer.context, function, result);
  Scalar expected = frame[-1].current->scalar;
  if (machine_depth(vm) == 1 && value_is_uninitialised(result))
    return story_unset(vm, machine_node(vm), result.tag, "as the exit status");
  if (machine_depth(vm) > 1 && !frame->is_callback && scalar && expected &&
      differ_in_class(scalar, expected)) {
    story_fault(vm, DIAG_BAD_CALL, "`%s` returns a `%s`, but its caller expects a `%s`",
                function->name, type_of_scalar(scalar)->name, type_of_scalar(expected)->name);
    return false;
  }
  call_abandon(vm);
  if (frame->is_callback)
    return resume_library(vm, scalar ? value_convert(result, scalar, SCALAR_I32) : result);
  finish_call(vm, result, scalar);
  return true;
}
