// The machine as the C library sees it.
#include "vm/machine.h"

#include <string.h>
#include <wchar.h>

// ---- Faults -------------------------------------------------------------------------------------

Diag *guest_fault(LibraryCall *call, DiagKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diag_fail_list(&call->vm->fault, kind, call->node->span, format, arguments);
  va_end(arguments);
  run_end(call->vm, RUN_FAULTED);
  return &call->vm->fault;
}

const Node *guest_argument(const LibraryCall *call, uint32_t index) {
  const Node *node = call->node;
  return node->kind == NODE_CALL && index + 1 < node->count ? node->children[index + 1] : NULL;
}

const char *guest_quote(LibraryCall *call, const Node *node) {
  return node ? story_quote(call->vm, node) : "an argument";
}

Arena *guest_arena(LibraryCall *call) {
  call->vm->scratch_is_used = true;
  return call->vm->scratch;
}

static bool use_of_unset(LibraryCall *call, const Node *node, uint64_t tag) {
  const char *name = call->function->name;
  const char *use =
      g_str_has_prefix(name, "__") ? "here" : arena_printf(guest_arena(call), "by `%s`", name);
  return story_unset(call->vm, node ? node : call->node, tag, use);
}

bool guest_check(LibraryCall *call, Value value, const Node *node) {
  return !value_is_uninitialised(value) || use_of_unset(call, node, value.tag);
}

// ---- Memory -------------------------------------------------------------------------------------

static bool reach(LibraryCall *call, Value pointer, uint64_t size, bool is_write, Range *range) {
  return memory_reach(call->vm, (Access){pointer, size, is_write, call}, range);
}

const char *guest_read(LibraryCall *call, Value pointer, uint64_t size) {
  Vm *vm = call->vm;
  Range range;
  if (!size)
    return "";
  if (!reach(call, pointer, size, false, &range))
    return NULL;
  uint64_t unset = memory_first_unset(vm, range);
  if (unset ? !use_of_unset(call, story_argument(call, pointer), unset) : !run_charge(vm, size))
    return NULL;
  return (const char *)vm->space.data + range_start(range);
}

char *guest_write(LibraryCall *call, Value pointer, uint64_t size) {
  Range range;
  if (!size)
    return (char *)call->vm->space.data;
  if (!reach(call, pointer, size, true, &range) || !run_charge(call->vm, size))
    return NULL;
  return (char *)memory_define(call->vm, range);
}

uint64_t guest_room(LibraryCall *call, Value pointer) {
  Range range;
  if (!memory_find(call->vm, (Access){pointer, 1, false, call}, &range))
    return 0;
  return MIN(range.object->size, pointer.tag ? (uint32_t)pointer.tag : UINT32_MAX) - range.offset;
}

bool guest_read_string(LibraryCall *call, Value pointer, uint64_t most, uint32_t width,
                       Bytes *text) {
  Range range;
  memory_find(call->vm, (Access){pointer, 1, false, call}, &range);
  uint64_t room = MIN(guest_room(call, pointer) / width, most);
  const char *start = (const char *)call->vm->space.data + (room ? range_start(range) : 0);
  uint64_t length = width == 1 ? strnlen(start, room) : 0;
  while (width > 1 && length < room && memcmp(start + length * width, &(wchar_t){0}, width) != 0)
    length++;
  // A string that runs off its object is first of all uninitialised, if any of it is.
  if (length == room && length < most && !guest_read(call, pointer, length * width))
    return false;
  text->data = guest_read(call, pointer, (length + (length < most)) * width);
  text->size = length * width;
  return text->data != NULL;
}

bool guest_copy(LibraryCall *call, Value to, Value from, uint64_t size) {
  Range source;
  Range target;
  return !size ||
         (reach(call, from, size, false, &source) && reach(call, to, size, true, &target) &&
          memory_copy(call->vm, target, source, false));
}

bool guest_fill(LibraryCall *call, Value pointer, uint8_t byte, uint64_t size) {
  Range range;
  return !size || (reach(call, pointer, size, true, &range) && memory_fill(call->vm, range, byte));
}

bool guest_load(LibraryCall *call, Value pointer, Scalar scalar, Value *value) {
  Range range;
  if (!reach(call, pointer, scalar_size(scalar), false, &range))
    return false;
  *value = memory_get(call->vm, range, scalar);
  return true;
}

bool guest_store(LibraryCall *call, Value pointer, Scalar scalar, Value value) {
  Range range;
  if (!reach(call, pointer, scalar_size(scalar), true, &range))
    return false;
  memory_put(call->vm, range, scalar, value);
  return true;
}

const Node *guest_literal(LibraryCall *call, Value pointer) {
  const Object *object = object_of(call->vm, pointer);
  return object ? object_string(call->vm, object) : NULL;
}

void guest_mark_unfilled(LibraryCall *call, Value pointer, uint64_t size) {
  Range range;
  size = MIN(size, guest_room(call, pointer));
  if (size && memory_find(call->vm, (Access){pointer, size, true, call}, &range))
    memory_mark_unfilled(call->vm, range, call->node->id);
}

static ObjectKind object_kind(BlockKind kind) {
  return kind == BLOCK_HIDDEN ? OBJECT_HIDDEN : OBJECT_BLOCK;
}

static bool is_sane(LibraryCall *call, uint64_t size) {
  const uint64_t most = 1ULL << 40;
  if (size <= most)
    return true;
  Diag *fault = guest_fault(call, DIAG_ABSURD_ALLOCATION,
                            "`%s` asks for %" G_GUINT64_FORMAT " bytes, which no machine has%s",
                            guest_quote(call, call->node), size,
                            story_values(call->vm, machine_depth(call->vm) - 1, call->node));
  if ((int64_t)size < 0)
    diag_help(fault, "that is what %" G_GINT64_FORMAT " becomes as a size", (int64_t)size);
  return false;
}

bool guest_allocate(LibraryCall *call, uint64_t size, BlockKind kind, Value *pointer) {
  Object model = {.kind = object_kind(kind), .birth = call->node->id};
  const Object *object = is_sane(call, size) ? object_on_heap(call->vm, size, model) : NULL;
  if (!object)
    return false;
  *pointer = pointer_to(object->key);
  return memory_reset(call->vm, object, kind != BLOCK_UNSET);
}

static const Object *owned_block(LibraryCall *call, Value pointer, BlockKind kind) {
  const Object *object = object_of(call->vm, pointer);
  if (object && !object->is_gone && object->kind == object_kind(kind) && !pointer_offset(pointer))
    return object;
  story_bad_free(call->vm, call, pointer);
  return NULL;
}

bool guest_resize(LibraryCall *call, Value *pointer, uint64_t size, BlockKind kind) {
  Vm *vm = call->vm;
  const Object *old = owned_block(call, *pointer, kind);
  if (!old || !is_sane(call, size))
    return false;
  uint32_t kept = (uint32_t)MIN(old->size, size);
  const Object *object = object_resize(vm, old, size);
  if (!object) {
    Object model = {.kind = old->kind, .birth = call->node->id};
    object = object_on_heap(vm, size, model);
    if (!object || !memory_reset(vm, object, false) ||
        !memory_copy(vm, (Range){object, 0, kept}, (Range){old, 0, kept}, true))
      return false;
    object_release(vm, old);
  }
  if (vm->observer.write && kind != BLOCK_HIDDEN)
    vm->observer.write(vm->observer.context, call->node,
                       &(Location){.address = pointer_to(object->key).bits, .size = kept});
  *pointer = pointer_to(object->key);
  Range added = {object, kept, object->size - kept};
  if (kind == BLOCK_HIDDEN)
    return memory_fill(vm, added, 0);
  uint8_t never_set = object->pattern == PATTERN_ZEROED;
  return run_charge(
      vm, space_fill(&vm->space, vm->space.shadow, range_start(added), never_set, added.size));
}

bool guest_release(LibraryCall *call, Value pointer, BlockKind kind) {
  const Object *object = owned_block(call, pointer, kind);
  if (object)
    object_release(call->vm, object);
  return object != NULL;
}

bool guest_allocate_on_stack(LibraryCall *call, uint64_t size, Value *pointer) {
  Vm *vm = call->vm;
  if (size > vm->limits.stack - vm->frame->stack_used)
    return story_too_large(vm, size);
  const Object *object =
      object_on_stack(vm, size, (Object){.kind = OBJECT_SCRATCH, .birth = call->node->id});
  if (!object)
    return false;
  vm->frame->stack_used += size;
  *pointer = pointer_to(object->key);
  return memory_reset(vm, object, false);
}

void *guest_state(LibraryCall *call) {
  space_touch(&call->vm->space, 0, LIBRARY_STATE_SIZE);
  return call->vm->space.data;
}

Value guest_variadic_block(LibraryCall *call) {
  return pointer_to(call->vm->frame->variadic);
}

// ---- The outside --------------------------------------------------------------------------------

const RunSetup *guest_setup(const LibraryCall *call) {
  return &call->vm->setup;
}

Bytes guest_peek_input(LibraryCall *call, size_t wanted) {
  RunSetup *setup = &call->vm->setup;
  uint64_t position = call->vm->core.input_position;
  while (setup->more_input && setup->input.size - MIN(position, setup->input.size) < wanted &&
         setup->more_input(setup->input_context, &setup->input))
    continue;
  if (position >= setup->input.size)
    return bytes_of("");
  return (Bytes){setup->input.data + position, setup->input.size - position};
}

void guest_seek_input(LibraryCall *call, uint64_t position) {
  call->vm->core.input_position = position;
}

void guest_report_input(LibraryCall *call, Input input) {
  Vm *vm = call->vm;
  input.call = call->node;
  if (input.failed) {
    vm->core.failed_read = call->node->id;
    vm->core.failed_position = input.end;
  }
  if (vm->observer.input)
    vm->observer.input(vm->observer.context, &input);
}

bool guest_count_output(LibraryCall *call, uint64_t size) {
  Vm *vm = call->vm;
  if (size <= vm->limits.output - vm->core.output_total) {
    vm->core.output_total += size;
    return run_charge(vm, size);
  }
  g_autofree char *limit = g_format_size_full(vm->limits.output, G_FORMAT_SIZE_IEC_UNITS);
  Diag *fault = guest_fault(call, DIAG_OUTPUT_LIMIT, "the program printed more than %s", limit);
  diag_help(fault, "look for a loop that never ends; if it needs that much, raise --max-output");
  return false;
}

bool guest_output(LibraryCall *call, Output output) {
  Vm *vm = call->vm;
  output.call = call->node;
  if (!guest_count_output(call, output.bytes.size))
    return false;
  bool goes_on = !vm->observer.output || vm->observer.output(vm->observer.context, &output);
  vm->core.output_position += output.is_error ? 0 : output.bytes.size;
  return goes_on || run_end(vm, RUN_STOPPED);
}

bool guest_charge(LibraryCall *call, uint64_t size) {
  return run_charge(call->vm, size);
}

// ---- Control ------------------------------------------------------------------------------------

bool guest_exit(LibraryCall *call, int status) {
  call->vm->exit_status = status & UINT8_MAX;
  return run_end(call->vm, RUN_EXITED);
}

bool guest_call_back(LibraryCall *call, Value function, const Value *pointers, uint32_t count) {
  Vm *vm = call->vm;
  g_assert(count <= G_N_ELEMENTS(vm->callback_arguments));
  vm->wants_callback = true;
  vm->callback = function;
  vm->callback_count = count;
  for (uint32_t index = 0; index < count; index++)
    vm->callback_arguments[index] = pointers[index];
  return true;
}
