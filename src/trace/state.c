// All that a run holds at one step. A heap block has no type of its own, so it takes the struct
// that it was allocated as, or else the type of the pointers that reach it.
#include "trace/navigate.h"
#include "trace/recording.h"

enum { CELLS_PER_ELEMENT = 100 };

typedef struct {
  ObjectView object;
  const Type *element; // NULL while only `void *` reaches it
} Reached;

typedef struct {
  Arena *out;
  const Vm *vm;
  const Program *program;
  const Extent *extent;
  uint64_t cells_left; // for the variable or the block being described
  GArray *reached;
  GHashTable *places; // a block's slot to 1 + its index in `reached`
} Describer;

// What the result of `malloc` was converted to point at, or NULL.
static const Type *intended_element(const Describer *describer, const ObjectView *object) {
  const Node *use = object->birth ? tree_parent(describer->program, object->birth) : NULL;
  const Type *type = use && use->type && use->type->kind == TYPE_POINTER ? use->type->target : NULL;
  return type && type_is_record(type) && type->size && type->size <= object->size ? type : NULL;
}

static void follow(Describer *describer, const Type *element, StateCell *cell) {
  ObjectView object;
  bool is_known = vm_object(describer->vm, cell->target, &object);
  cell->is_dangling = element->kind != TYPE_FUNCTION && !(is_known && object.is_live);
  if (!is_known || !object.is_live || !object.is_heap)
    return;
  void *key = GUINT_TO_POINTER(object.slot);
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(describer->places, key));
  if (!place) {
    g_array_append_vals(describer->reached,
                        &(Reached){object, intended_element(describer, &object)}, 1);
    place = describer->reached->len;
    g_hash_table_insert(describer->places, key, GUINT_TO_POINTER(place));
  }
  // A pointer to a member says nothing of the whole.
  Reached *reached = &g_array_index(describer->reached, Reached, place - 1);
  element = vm_sized_type(describer->out, describer->vm, element);
  if (element->size && element->size <= object.size &&
      (cell->target - object.address) % element->size == 0 &&
      (!reached->element || reached->element->size < element->size))
    reached->element = element;
}

static uint64_t first_element(const Extent *extent, const Type *array) {
  for (uint32_t index = 0; index < extent->window_count; index++) {
    const Window *window = &extent->windows[index];
    if (window->length == array->length && window->first < array->length &&
        window->has_rows == (array->target->kind == TYPE_ARRAY))
      return window->first;
  }
  return 0;
}

static StateCell describe(Describer *describer, const char *name, Place place) {
  const Type *type = place.type = vm_sized_type(describer->out, describer->vm, place.type);
  StateCell cell = {.name = name,
                    .type = type,
                    .text = vm_show_place(describer->out, describer->vm, &place),
                    .address = place.location.address};
  Value value;
  if (type->scalar) {
    cell.is_unset = !vm_peek(describer->vm, &place, &value) || value_is_uninitialised(value);
    cell.target = type->kind == TYPE_POINTER && !cell.is_unset ? value.bits : 0;
    if (cell.target)
      follow(describer, type->target, &cell);
    return cell;
  }
  bool is_array = type->kind == TYPE_ARRAY;
  uint64_t first = is_array ? first_element(describer->extent, type) : 0;
  uint64_t wanted =
      is_array ? MIN(type->length - first, describer->extent->most_elements) : type->count;
  cell.part_count = (uint32_t)MIN(wanted, describer->cells_left);
  describer->cells_left -= cell.part_count;
  StateCell *parts = ARENA_ARRAY(describer->out, StateCell, cell.part_count);
  for (uint32_t index = 0; index < cell.part_count; index++) {
    const Field *field = is_array ? NULL : &type->fields[index];
    Place part = {.type = field ? field->type : type->target,
                  .bits = field && field->bit_width ? field : NULL};
    part.location.address =
        cell.address + (field ? field->offset : (first + index) * part.type->size);
    parts[index] = describe(describer, field ? field->name : NULL, part);
  }
  cell.parts = parts;
  return cell;
}

static StateCell describe_whole(Describer *describer, const char *name, Place place) {
  describer->cells_left = (uint64_t)describer->extent->most_elements * CELLS_PER_ELEMENT;
  return describe(describer, name, place);
}

static CallState describe_call(Describer *describer, const Program *program, uint32_t frame) {
  const Vm *vm = describer->vm;
  CallState call = {.function = vm_frame_function(vm, frame), .step = vm_frame_step(vm, frame)};
  g_autoptr(GPtrArray) visible = g_ptr_array_new();
  trace_visible_variables(program, call.step, visible);
  StateCell *cells = ARENA_ARRAY(describer->out, StateCell, visible->len);
  for (guint index = 0; index < call.function->variable_count + program->static_count; index++) {
    const Variable *variable = index < call.function->variable_count
                                   ? call.function->variables[index]
                                   : program->statics[index - call.function->variable_count];
    Place place;
    if (variable->function == call.function && g_ptr_array_find(visible, variable, NULL) &&
        vm_variable_place(vm, frame, variable, &place))
      cells[call.variable_count++] = describe_whole(describer, variable->name, place);
  }
  call.variables = cells;
  return call;
}

static void describe_globals(Describer *describer, const Program *program, StepState *state) {
  StateCell *cells = ARENA_ARRAY(describer->out, StateCell, program->static_count);
  for (uint32_t index = 0; index < program->static_count; index++) {
    const Variable *variable = program->statics[index];
    Place place;
    if (!variable->function && variable->name[0] && variable->span.file &&
        vm_variable_place(describer->vm, 0, variable, &place))
      cells[state->global_count++] = describe_whole(describer, variable->name, place);
  }
  state->globals = cells;
}

// Describing a block may reach more of them.
static void describe_blocks(Describer *describer, StepState *state) {
  g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(HeapBlock));
  while (blocks->len < MIN(describer->reached->len, describer->extent->most)) {
    Reached reached = g_array_index(describer->reached, Reached, blocks->len);
    ObjectView object = reached.object;
    const Type *type = reached.element ? reached.element : type_of_scalar(SCALAR_U8);
    if (object.size / type->size != 1)
      type = type_array(describer->out, type, object.size / type->size, NULL);
    const char *name = vm_name_address(describer->out, describer->vm, object.address, object.size);
    Place place = {.type = type, .location.address = object.address};
    HeapBlock block = {describe_whole(describer, name, place), object.birth, object.size};
    g_array_append_val(blocks, block);
  }
  state->block_count = blocks->len;
  state->blocks = arena_copy(describer->out, blocks->data, blocks->len * sizeof(HeapBlock));
  state->has_more_blocks = describer->reached->len > blocks->len;
}

const StepState *trace_state(Arena *out, Recording *recording, uint64_t steps, uint32_t most) {
  return trace_state_within(out, recording, steps, &(Extent){.most = most, .most_elements = most});
}

const StepState *trace_state_within(Arena *out, Recording *recording, uint64_t steps,
                                    const Extent *extent) {
  const Vm *vm = recording->vm;
  trace_seek(recording, steps);
  g_autoptr(GArray) reached = g_array_new(false, false, sizeof(Reached));
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  Describer describer = {.out = out,
                         .vm = vm,
                         .program = recording->program,
                         .extent = extent,
                         .reached = reached,
                         .places = places};
  StepState *state = ARENA_NEW(out, StepState);
  *state = (StepState){.steps = vm_steps(vm),
                       .ending = &recording->ending,
                       .depth = vm_frame_count(vm),
                       .call_count = MIN(vm_frame_count(vm), extent->most),
                       .input_position = vm_input_position(vm),
                       .output_position = vm_output_position(vm)};
  CallState *calls = ARENA_ARRAY(out, CallState, state->call_count);
  for (uint32_t index = state->call_count; index-- > 0;)
    calls[index] =
        describe_call(&describer, recording->program, state->depth - state->call_count + index);
  state->calls = calls;
  describe_globals(&describer, recording->program, state);
  describe_blocks(&describer, state);
  return state;
}
