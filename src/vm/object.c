// Objects, and the room they take. The data region holds the library's state, then the stack, the
// literals of overlays, and the heap, where statics and literals come first.
#include "vm/machine.h"

#include <string.h>

G_STATIC_ASSERT(sizeof(Object) == OBJECT_BYTES);

enum {
  STACK_START = LIBRARY_STATE_SIZE,
  SPARE_START = 2 * VM_MOST_STACK,
  HEAP_START = SPARE_START + SPARE_STRING_SPACE,
  QUARANTINE = 1024, // slots that stay unused, to tell a stale pointer's story
  BLOCK_OVERHEAD = 16,
};

const Object *object_of(const Vm *vm, Value pointer) {
  uint32_t id = pointer_id(pointer);
  const Object *object = &vm->objects[id & SLOT_MASK];
  return object->kind && object_id(vm, object) == id ? object : NULL;
}

Object *object_change(Vm *vm, const Object *object) {
  space_touch(&vm->space, SPACE_OBJECTS + (uint64_t)object_slot(vm, object) * OBJECT_BYTES, 1);
  return (Object *)object;
}

const Variable *object_variable(const Vm *vm, const Object *object) {
  const Program *program = vm->code->program;
  if (object->kind == OBJECT_STATIC)
    return program->statics[object->variable];
  if (object->kind == OBJECT_LOCAL)
    return tree_function_of(program, object->birth)->variables[object->variable];
  return NULL;
}

const Node *object_string(const Vm *vm, const Object *object) {
  const Program *program = vm->code->program;
  if (object->kind != OBJECT_STRING)
    return NULL;
  uint32_t index = object_slot(vm, object) - slot_of_string(program, 0);
  return index < program->string_count ? program->strings[index]
                                       : vm->code->spare_strings[index - program->string_count];
}

static Object *fill_slot(Vm *vm, uint32_t id, uint64_t base, uint64_t size, Object model) {
  Object *object = object_change(vm, &vm->objects[id & SLOT_MASK]);
  *object = model;
  object->key = id;
  object->base = (uint32_t)base;
  object->size = (uint32_t)size;
  object->writable = model.kind == OBJECT_STRING ? 0 : object->size;
  return object;
}

// 0 if none is left.
static uint32_t take_id(Vm *vm) {
  Core *core = &vm->core;
  if (core->gone_count <= QUARANTINE)
    return core->next_slot <= SLOT_MASK ? core->next_slot++ : 0;
  const Object *oldest = &vm->objects[core->oldest_gone];
  core->oldest_gone = oldest->base;
  core->gone_count--;
  return object_id(vm, oldest) + SLOT_MASK + 1;
}

static void retire(Vm *vm, const Object *borrowed) {
  Core *core = &vm->core;
  Object *object = object_change(vm, borrowed);
  object->key = object_id(vm, object) ^ 1;
  object->is_gone = true;
  object->death = machine_node(vm)->id;
  if (object->key >> SLOT_BITS >= UINT32_MAX >> SLOT_BITS)
    return; // its ids are spent
  if (core->gone_count++)
    object_change(vm, &vm->objects[core->newest_gone])->base = object_slot(vm, object);
  else
    core->oldest_gone = object_slot(vm, object);
  core->newest_gone = object_slot(vm, object);
}

static Object *too_many_objects(Vm *vm) {
  story_fault(vm, DIAG_MEMORY_LIMIT, "the program has more than %d blocks and arrays at once",
              SLOT_MASK);
  return NULL;
}

// ---- The heap -----------------------------------------------------------------------------------

// Multiples of 16 up to 128, then four sizes for each doubling.
static uint32_t size_class(uint64_t size, uint64_t *room) {
  size = MAX(size, 1);
  unsigned shift = size <= 128 ? 4 : g_bit_storage(size - 1) - 3;
  uint64_t units = ((size - 1) >> shift) + 1;
  *room = units << shift;
  return (uint32_t)(4 * (shift - 4) + (uint32_t)units);
}

static bool has_room(const Vm *vm, uint64_t size, uint64_t room) {
  return size <= vm->limits.memory && vm->core.memory_used + size <= vm->limits.memory &&
         vm->core.heap_top + room <= SPACE_DATA_SIZE;
}

static Object *out_of_memory(Vm *vm, uint64_t size) {
  g_autofree char *wanted = g_format_size_full(size, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *used = g_format_size_full(vm->core.memory_used, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *limit = g_format_size_full(vm->limits.memory, G_FORMAT_SIZE_IEC_UNITS);
  Diag *fault = story_fault(vm, DIAG_MEMORY_LIMIT,
                            "the program wants %s more with %s in use, and the limit is %s", wanted,
                            used, limit);
  diag_help(fault, "if it needs that much, raise --max-memory");
  return NULL;
}

Object *object_on_heap(Vm *vm, uint64_t size, Object model) {
  Core *core = &vm->core;
  uint64_t room = 0;
  uint32_t *list = &core->free_blocks[size_class(MIN(size, UINT32_MAX), &room)];
  if (!has_room(vm, size, *list ? 0 : room))
    return out_of_memory(vm, size);
  uint32_t id = take_id(vm);
  if (!id)
    return too_many_objects(vm);
  uint64_t base = *list ? *list : core->heap_top;
  if (*list)
    memcpy(list, vm->space.data + base, sizeof *list);
  else
    core->heap_top += room;
  core->memory_used += size + BLOCK_OVERHEAD;
  return fill_slot(vm, id, base, size, model);
}

Object *object_resize(Vm *vm, const Object *old, uint64_t size) {
  Core *core = &vm->core;
  uint64_t old_room = 0;
  uint64_t room = 0;
  size_class(old->size, &old_room);
  size_class(size, &room);
  bool is_last = old->base + old_room == core->heap_top;
  if ((room != old_room && !is_last) || (size > old->size && !has_room(vm, size - old->size, room)))
    return NULL;
  uint32_t id = take_id(vm);
  if (!id)
    return NULL;
  core->heap_top += room - old_room;
  core->memory_used += size - old->size;
  Object *object = fill_slot(vm, id, old->base, size, *old);
  object->birth = machine_node(vm)->id;
  retire(vm, old);
  return object;
}

void object_release(Vm *vm, const Object *object) {
  Core *core = &vm->core;
  uint64_t room = 0;
  uint32_t *list = &core->free_blocks[size_class(object->size, &room)];
  core->memory_used -= object->size + BLOCK_OVERHEAD;
  if (object->base + room == core->heap_top) {
    core->heap_top = object->base;
  } else {
    space_touch(&vm->space, object->base, sizeof *list);
    memcpy(vm->space.data + object->base, list, sizeof *list);
    *list = object->base;
  }
  retire(vm, object);
}

// ---- The stack ----------------------------------------------------------------------------------

static uint64_t aligned(uint64_t size) {
  return (size + 7) & ~7ULL;
}

Object *object_on_stack(Vm *vm, uint64_t size, Object model) {
  Core *core = &vm->core;
  if (size > SPARE_START - core->stack_top) {
    story_too_deep(vm, vm->frame->routine, DIAG_STACK_OVERFLOW);
    return NULL;
  }
  uint32_t id = take_id(vm);
  if (!id)
    return too_many_objects(vm);
  vm->owned[core->owned_count++] = (Owned){id, machine_depth(vm)};
  vm->frame->is_special = true;
  Object *object = fill_slot(vm, id, core->stack_top, size, model);
  core->stack_top += (uint32_t)aligned(size);
  return object;
}

void objects_pop(Vm *vm, const Object *last) {
  Core *core = &vm->core;
  while (core->owned_count && vm->owned[core->owned_count - 1].depth == machine_depth(vm)) {
    const Object *object = &vm->objects[vm->owned[--core->owned_count].id & SLOT_MASK];
    core->stack_top = object->base;
    vm->frame->stack_used -= object->size; // all above a variable-length array were counted singly
    retire(vm, object);
    if (object == last)
      return;
  }
}

// ---- The start of a run -------------------------------------------------------------------------

static uint64_t place_string(Vm *vm, uint32_t index, const Node *string, uint64_t base) {
  Bytes bytes = string->string.bytes;
  Object model = {.kind = OBJECT_STRING, .birth = string->id};
  fill_slot(vm, slot_of_string(vm->code->program, index), base, bytes.size, model);
  space_touch(&vm->space, base, bytes.size);
  memcpy(vm->space.data + base, bytes.data, bytes.size);
  return base + aligned(bytes.size);
}

void objects_place_spare_strings(Vm *vm) {
  const Code *code = vm->code;
  uint64_t base = SPARE_START;
  for (uint32_t index = 0; index < code->spare_count; index++)
    base = place_string(vm, code->program->string_count + index, code->spare_strings[index], base);
}

static bool place_statics(Vm *vm) {
  const Program *program = vm->code->program;
  Core *core = &vm->core;
  for (uint32_t index = 0; index < program->static_count; index++) {
    const Variable *variable = program->statics[index];
    uint64_t size = vm->code->static_sizes[index];
    if (!has_room(vm, size, size)) {
      out_of_memory(vm, size);
      vm->fault.span = variable->span;
      return false;
    }
    Object model = {.kind = OBJECT_STATIC, .birth = variable->declared, .variable = index};
    fill_slot(vm, slot_of_static(program, index), core->heap_top, size, model);
    core->heap_top += aligned(size);
    core->memory_used += size;
  }
  return true;
}

// argv and its strings, then an empty environment, which is argv's final null.
static bool place_arguments(Vm *vm) {
  const char *const *arguments = vm->setup.arguments;
  uint32_t count = 1 + (arguments ? g_strv_length((char **)arguments) : 0);
  Object model = {.kind = OBJECT_ARGUMENT};
  const Object *vector = object_on_heap(vm, (count + 1) * sizeof(uint64_t), model);
  for (uint32_t index = 0; vector && index < count; index++) {
    const char *text = arguments && index ? arguments[index - 1] : "./a.out";
    const Object *string = object_on_heap(vm, strlen(text) + 1, model);
    if (!string)
      return false;
    memcpy(memory_define(vm, (Range){string, 0, string->size}), text, string->size);
    memory_put(vm, (Range){vector, index * sizeof(uint64_t), sizeof(uint64_t)}, SCALAR_POINTER,
               pointer_to(string->key));
  }
  if (!vector)
    return false;
  vm->registers[2] = value_integer(count);
  vm->registers[3] = pointer_to(vector->key);
  vm->registers[4] = guest_offset(vm->registers[3], (int64_t)(count * sizeof(uint64_t)));
  return true;
}

bool objects_start(Vm *vm) {
  const Program *program = vm->code->program;
  Core *core = &vm->core;
  core->stack_top = STACK_START;
  core->heap_top = HEAP_START;
  core->next_slot = slot_of_string(program, program->string_count + SPARE_STRINGS);
  for (uint32_t index = 0; index < program->string_count; index++)
    core->heap_top = place_string(vm, index, program->strings[index], core->heap_top);
  objects_place_spare_strings(vm);
  return place_arguments(vm) && place_statics(vm);
}
