// Looking at a run without changing it: frames, variables, and expressions that have no effects.
#include "vm/machine.h"

static const Frame *frame_at(const Vm *vm, uint32_t frame) {
  return &vm->frames[frame + 1];
}

uint32_t vm_frame_count(const Vm *vm) {
  return machine_depth(vm);
}

const Function *vm_frame_function(const Vm *vm, uint32_t frame) {
  return frame_at(vm, frame)->routine->function;
}

const Node *vm_frame_step(const Vm *vm, uint32_t frame) {
  return frame_origin(frame_at(vm, frame))->step;
}

const Node *vm_frame_node(const Vm *vm, uint32_t frame) {
  return frame_origin(frame_at(vm, frame))->node;
}

bool vm_object(const Vm *vm, uint64_t address, ObjectView *view) {
  Value pointer = {.bits = address};
  const Object *object = object_of(vm, pointer);
  if (object)
    *view = (ObjectView){.address = pointer_to(pointer_id(pointer)).bits,
                         .size = object->size,
                         .slot = object_slot(vm, object),
                         .is_live = object_is_live(vm, object),
                         .is_heap = object->kind == OBJECT_BLOCK,
                         .variable = object_variable(vm, object),
                         .birth = vm->code->program->nodes[object->birth]};
  return object != NULL;
}

// Before its declaration has run, a variable's register holds what an earlier call left there.
static bool is_declared(const Vm *vm, const Frame *frame, const Variable *variable) {
  const Origin *origin = frame_origin(frame);
  const Node *declare = vm->code->program->nodes[variable->declared];
  if (variable->is_parameter || !declare || frame->routine->skips_declarations)
    return true;
  bool is_at_start = frame == vm->frame && frame->current->entry & 1;
  NodeId position = is_at_start ? origin->step->id : MAX(origin->step->id, origin->node->id);
  if (origin->step == frame->routine->body) // the closing brace
    return vm->code->program->parents[vm->code->program->parents[declare->id]] == origin->step->id;
  return declare->last < position && position <= variable->scope_end;
}

bool vm_variable_place(const Vm *vm, uint32_t frame, const Variable *variable, Place *place) {
  *place = (Place){.type = variable->type, .location.size = variable->type->size};
  if (variable->is_static) {
    place->location.address = pointer_to(slot_of_static(vm->code->program, variable->index)).bits;
    return true;
  }
  const Frame *own = frame_at(vm, frame);
  if (frame >= machine_depth(vm) || own->routine->function != variable->function ||
      !is_declared(vm, own, variable))
    return false;
  if (!own->routine->in_memory[variable->index]) {
    place->location.variable = variable;
    place->location.frame = frame;
    return true;
  }
  Value pointer = own->registers[1 + variable->index];
  const Object *object = object_of(vm, pointer);
  place->location.address = pointer.bits;
  place->location.size = object ? object->size : 0;
  return object && object_is_live(vm, object);
}

bool vm_peek(const Vm *vm, const Place *place, Value *value) {
  const Location *location = &place->location;
  Scalar scalar = place->type->scalar;
  if (location->variable) {
    if (location->frame >= machine_depth(vm))
      return false;
    *value = frame_at(vm, location->frame)->registers[1 + location->variable->index];
    return true;
  }
  Access access = {.pointer.bits = location->address,
                   .size = place->bits ? bits_size(place->bits) : scalar_size(scalar)};
  Range range;
  if (!scalar || !memory_find(vm, access, &range))
    return false;
  *value = place->bits ? memory_get_bits(vm, range, place->bits) : memory_get(vm, range, scalar);
  return true;
}

// ---- Expressions --------------------------------------------------------------------------------

static bool size_of(const Vm *vm, uint32_t frame, const Type *type, uint64_t *size) {
  Value length = value_integer((int64_t)type->length);
  Place place;
  *size = MAX(type->size, 1);
  if (!type_is_variably_sized(type))
    return true;
  if (type->length_variable && !(vm_variable_place(vm, frame, type->length_variable, &place) &&
                                 vm_peek(vm, &place, &length)))
    return false;
  bool is_known = size_of(vm, frame, type->target, size);
  *size *= length.bits;
  return is_known;
}

static bool evaluate_as(const Vm *vm, uint32_t frame, const Node *node, Scalar scalar,
                        Value *value) {
  if (!vm_evaluate(vm, frame, node, value) || value_is_uninitialised(*value))
    return false;
  *value = value_convert(*value, node_value_type(node)->scalar, scalar);
  return true;
}

static bool place_at(const Vm *vm, uint32_t frame, const Node *node, uint64_t address,
                     Place *place) {
  *place = (Place){.type = node->type, .location.address = address};
  return size_of(vm, frame, node->type, &place->location.size);
}

static bool place_of_element(const Vm *vm, uint32_t frame, const Node *node, Place *place) {
  const Type *array = node->children[0]->type;
  Value base;
  Value index;
  if (!evaluate_as(vm, frame, node->children[0], SCALAR_POINTER, &base) ||
      !evaluate_as(vm, frame, node->children[1], SCALAR_I64, &index) ||
      !place_at(vm, frame, node, base.bits, place) || index.integer != (int32_t)index.integer)
    return false;
  place->location.address += index.bits * place->location.size;
  return array->length <= 1 || index.bits < array->length;
}

static bool place_of_member(const Vm *vm, uint32_t frame, const Node *node, Place *place) {
  const Node *holder = node->children[0];
  Value base = {0};
  if (type_is_record(holder->type) ? !vm_evaluate_place(vm, frame, holder, place)
                                   : !evaluate_as(vm, frame, holder, SCALAR_POINTER, &base))
    return false;
  uint64_t address = type_is_record(holder->type) ? place->location.address : base.bits;
  bool is_known = place_at(vm, frame, node, address + node->field->offset, place);
  place->bits = node->field->bit_width ? node->field : NULL;
  return is_known;
}

bool vm_evaluate_place(const Vm *vm, uint32_t frame, const Node *lvalue, Place *place) {
  const Program *program = vm->code->program;
  Value pointer;
  switch (lvalue->kind) {
  case NODE_VARIABLE:
    return vm_variable_place(vm, frame, lvalue->variable, place);
  case NODE_STRING:
    pointer = pointer_to(slot_of_string(program, lvalue->string.number - 1));
    return lvalue->string.number && place_at(vm, frame, lvalue, pointer.bits, place);
  case NODE_FUNCTION:
    pointer = pointer_to(slot_of_function(lvalue->function->index));
    return place_at(vm, frame, lvalue, pointer.bits, place);
  case NODE_DEREFERENCE:
    return evaluate_as(vm, frame, lvalue->children[0], SCALAR_POINTER, &pointer) &&
           place_at(vm, frame, lvalue, pointer.bits, place);
  case NODE_INDEX:
    return place_of_element(vm, frame, lvalue, place);
  case NODE_MEMBER:
    return place_of_member(vm, frame, lvalue, place);
  default:
    return false;
  }
}

static bool evaluate_pointers(const Vm *vm, uint32_t frame, const Node *node, Value left,
                              Value right, Value *value) {
  const Type *first = node_value_type(node->children[0]);
  const Type *second = node_value_type(node->children[1]);
  uint64_t size = 1;
  if (!size_of(vm, frame, (first->kind == TYPE_POINTER ? first : second)->target, &size) || !size)
    return false;
  left.bits *= first->kind == TYPE_POINTER ? 1 : size;
  right.bits *= second->kind == TYPE_POINTER ? 1 : size;
  value_calculate(node->operation, SCALAR_U64, left, right, value);
  if (first->kind == second->kind)
    value->integer /= (int64_t)size;
  return true;
}

static bool evaluate_binary(const Vm *vm, uint32_t frame, const Node *node, Value *value) {
  const Node *first = node->children[0];
  const Node *second = node->children[1];
  Operator operation = node->operation;
  if (operation == OPERATOR_COMMA)
    return !node_has_effects(first) && vm_evaluate(vm, frame, second, value);
  if (operation == OPERATOR_AND || operation == OPERATOR_OR)
    return evaluate_as(vm, frame, first, SCALAR_BOOL, value) &&
           (value->integer == (operation == OPERATOR_OR) ||
            evaluate_as(vm, frame, second, SCALAR_BOOL, value));
  Scalar scalar = working_scalar(operation, first, second);
  Value left;
  Value right;
  if (!evaluate_as(vm, frame, first, scalar, &left) ||
      !evaluate_as(vm, frame, second, right_scalar(operation, scalar), &right))
    return false;
  if (scalar == SCALAR_POINTER && !operator_compares(operation))
    return evaluate_pointers(vm, frame, node, left, right, value);
  return !value_calculate(operation, scalar, left, right, value);
}

static bool evaluate_unary(const Vm *vm, uint32_t frame, const Node *node, Value *value) {
  Scalar scalar = node->operation == OPERATOR_NOT ? SCALAR_BOOL : node->type->scalar;
  if (!evaluate_as(vm, frame, node->children[0], scalar, value))
    return false;
  if (node->operation == OPERATOR_NOT)
    value->integer = !value->integer;
  if (node->operation == OPERATOR_COMPLEMENT)
    value->integer = integer_wrap(scalar, ~value->integer);
  return node->operation != OPERATOR_NEGATE || !value_negate(scalar, *value, value);
}

bool vm_evaluate(const Vm *vm, uint32_t frame, const Node *expression, Value *value) {
  const Node *const *children = expression->children;
  Scalar scalar = node_value_type(expression)->scalar;
  Place place;
  *value = (Value){0};
  switch (expression->kind) {
  case NODE_INTEGER:
    value->integer = expression->integer;
    return true;
  case NODE_FLOATING:
    *value = value_floating(scalar, expression->floating);
    return true;
  case NODE_SIZEOF:
    return size_of(vm, frame, expression->measured, &value->bits);
  case NODE_UNARY:
    return evaluate_unary(vm, frame, expression, value);
  case NODE_BINARY:
    return evaluate_binary(vm, frame, expression, value);
  case NODE_CONDITIONAL:
    return scalar && children[1] && evaluate_as(vm, frame, children[0], SCALAR_BOOL, value) &&
           evaluate_as(vm, frame, children[value->integer ? 1 : 2], scalar, value);
  case NODE_CAST:
  case NODE_PROBE:
    return scalar && evaluate_as(vm, frame, children[0], scalar, value);
  default:
    break;
  }
  bool is_address = expression->kind == NODE_ADDRESS;
  if (!vm_evaluate_place(vm, frame, is_address ? children[0] : expression, &place))
    return false;
  if (!is_address && !expression->type->decayed)
    return vm_peek(vm, &place, value);
  value->bits = place.location.address;
  return true;
}
