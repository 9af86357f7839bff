#include "trace/change.h"

static bool is_store(const Node *node) {
  return node->kind >= NODE_ASSIGN && node->kind <= NODE_POSTFIX;
}

static bool is_writer(const Node *node, const Location *location) {
  if (node->kind == NODE_DECLARE || node->kind == NODE_ARRAY_LENGTH || !node_is_expression(node))
    return true;
  if (!location->variable)
    return is_store(node) || node->kind == NODE_CALL || node->kind == NODE_COMPOUND_LITERAL;
  return is_store(node) && node->children[0]->kind == NODE_VARIABLE &&
         node->children[0]->variable == location->variable;
}

// The machine may name the operation whose result goes straight to the variable.
const Node *change_writer(const Program *program, const Node *node, const Location *location) {
  node = program->nodes[node->id]; // the machine makes up nodes for what a declaration sets
  while (!is_writer(node, location))
    node = tree_parent(program, node);
  return node;
}

bool change_outcome(const Program *program, const Node *step, const Node *operand, bool holds) {
  for (const Node *node = operand; node && node != step;) {
    node = tree_parent(program, node);
    holds ^= node && node->kind == NODE_UNARY && node->operation == OPERATOR_NOT;
  }
  return holds;
}

// As written, but with the values of its indices: `list->items[3]`.
static const char *spell_lvalue(Arena *out, const Vm *vm, const Program *program,
                                const Node *node) {
  const Node *base = node->count ? node->children[0] : NULL;
  bool is_postfix = base && (base->kind == NODE_VARIABLE || base->kind == NODE_INDEX ||
                             base->kind == NODE_MEMBER);
  Value index;
  if (is_postfix && node->kind == NODE_MEMBER && node->field->name[0] &&
      (base->kind != NODE_MEMBER || base->field->name[0]))
    return arena_printf(out, "%s%s%s", spell_lvalue(out, vm, program, base),
                        type_is_record(base->type) ? "." : "->", node->field->name);
  if (is_postfix && node->kind == NODE_INDEX &&
      vm_evaluate(vm, vm_frame_count(vm) - 1, node->children[1], &index))
    return arena_printf(out, "%s[%" G_GINT64_FORMAT "]", spell_lvalue(out, vm, program, base),
                        index.integer);
  return tree_quote(out, program, node);
}

// Narrows a place to its smallest part that holds the bytes, but keeps a string whole.
static void narrow(Place *place, const Location *bytes) {
  const Type *type = place->type;
  uint64_t offset = bytes->address - place->location.address;
  const Type *part = NULL;
  uint64_t start = 0;
  if (type->kind == TYPE_ARRAY && type->target->size > 1) {
    part = type->target;
    start = offset - offset % part->size;
  }
  for (uint32_t index = 0; type->kind == TYPE_STRUCT && index < type->count; index++) {
    if (type->fields[index].offset <= offset && !type->fields[index].bit_width) {
      part = type->fields[index].type;
      start = type->fields[index].offset;
    }
  }
  if (!part || offset + bytes->size > start + part->size)
    return;
  *place = (Place){part, {.address = place->location.address + start, .size = part->size}, NULL};
  narrow(place, bytes);
}

// A block has no type, so a library call's write takes that of the argument that leads to it.
static const char *target_in_block(Arena *out, const Vm *vm, const Program *program,
                                   const Node *call, const ObjectView *block, Place *place) {
  for (uint32_t index = 1; call->kind == NODE_CALL && index < call->count; index++) {
    const Node *argument = call->children[index];
    const Type *type = node_value_type(argument);
    Value pointer;
    if (type->kind != TYPE_POINTER || !type->target->size ||
        !vm_evaluate(vm, vm_frame_count(vm) - 1, argument, &pointer) ||
        pointer.bits != place->location.address)
      continue;
    place->type = type->target;
    if (argument->kind == NODE_ADDRESS)
      return spell_lvalue(out, vm, program, argument->children[0]);
    uint64_t size =
        place->type->size == 1 ? block->address + block->size - pointer.bits : place->location.size;
    place->type = type_array(out, place->type, size / place->type->size, NULL);
    return spell_lvalue(out, vm, program, argument);
  }
  return NULL;
}

const char *change_target(Arena *out, const Vm *vm, const Program *program, const Node *writer,
                          const Location *location, Place *place) {
  *place = (Place){.location = *location};
  if (location->variable) {
    place->type = location->variable->type;
    return location->variable->name[0] ? location->variable->name : NULL;
  }
  ObjectView object;
  if (!vm_object(vm, location->address, &object))
    return NULL;
  bool is_named = object.variable && object.variable->name[0];
  if (is_store(writer)) {
    const Node *target = writer->children[0];
    place->type = target->type;
    place->bits = target->kind == NODE_MEMBER && target->field->bit_width ? target->field : NULL;
    // A variable's own name is best, unless it is another call's or lacks the member.
    if (!is_named || target->kind == NODE_MEMBER ||
        (!object.variable->is_static && target->kind == NODE_INDEX && !node_has_effects(target)))
      return spell_lvalue(out, vm, program, target);
    return vm_name_address(out, vm, location->address, location->size);
  }
  if (!is_named)
    return object.is_heap ? target_in_block(out, vm, program, writer, &object, place) : NULL;
  *place = (Place){.type = vm_sized_type(out, vm, object.variable->type),
                   .location = {.address = object.address, .size = object.size}};
  if (writer->kind != NODE_CALL)
    return object.variable->name;
  narrow(place, location);
  return vm_name_address(out, vm, place->location.address, place->location.size);
}
