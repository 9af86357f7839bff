// A copy of a program in which some names have another arithmetic type. The tree holds no implicit
// conversions, so typing each node again is all that a compiler would do differently.
#include "tree/tree.h"

typedef struct {
  Arena *out;
  const Retyping *retyping;
  Program *copy;
} Copying;

static bool is_retyped(const Copying *copying, Span span) {
  for (uint32_t index = 0; index < copying->retyping->count; index++) {
    Span own = copying->retyping->places[index];
    if (own.file == span.file && own.begin == span.begin && own.end == span.end)
      return true;
  }
  return false;
}

// The same pointers and arrays, of the new scalar.
static const Type *rebased(const Copying *copying, const Type *type) {
  if (type->kind == TYPE_POINTER)
    return type_pointer(copying->out, rebased(copying, type->target));
  if (type->kind == TYPE_ARRAY)
    return type_array(copying->out, rebased(copying, type->target), type->length,
                      type->length_variable);
  return type_of_scalar(copying->retyping->to);
}

static Variable **copy_variables(const Copying *copying, Variable **variables, uint32_t count) {
  Variable **copies = ARENA_ARRAY(copying->out, Variable *, count);
  for (uint32_t index = 0; index < count; index++) {
    Variable *copy = copies[index] = arena_copy(copying->out, variables[index], sizeof(Variable));
    if (copy->name[0] && is_retyped(copying, copy->span))
      copy->type = rebased(copying, copy->type);
    if (copy->function)
      copy->function = copying->copy->functions[copy->function->index];
  }
  return copies;
}

static void retype_function(const Copying *copying, Function *function) {
  const Type *type = function->type;
  function->variables = copy_variables(copying, function->variables, function->variable_count);
  const Type **parameters = ARENA_ARRAY(copying->out, const Type *, type->count);
  for (uint32_t index = 0; index < type->count; index++)
    parameters[index] =
        type->has_prototype ? function->variables[index]->type : type->parameters[index];
  function->type = type_function(
      copying->out,
      is_retyped(copying, function->span) ? rebased(copying, type->target) : type->target,
      parameters, type->count, type->has_prototype, type->is_variadic);
}

static const Variable *copy_of(const Copying *copying, const Variable *variable) {
  const Program *copy = copying->copy;
  return variable->is_static
             ? copy->statics[variable->index]
             : copy->functions[variable->function->index]->variables[variable->index];
}

// False where a string sets the array.
static bool retype_initializer(const Copying *copying, Node *initializer, const Type *type) {
  initializer->type = type;
  for (uint32_t index = 0; index < initializer->count; index++) {
    Node *part = (Node *)initializer->children[index];
    if (!part->type->scalar)
      return false;
    uint64_t element = part->part.offset / part->type->size;
    part->type = rebased(copying, part->type);
    part->part.offset = element * part->type->size;
  }
  return true;
}

static Node *copy_node(const Copying *copying, const Node *node) {
  Node model = *node;
  const Node **children = ARENA_ARRAY(copying->out, const Node *, node->count);
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && !(children[index] = copy_node(copying, node->children[index])))
      return NULL;
  bool names_variable = node->kind == NODE_VARIABLE || node->kind == NODE_DECLARE ||
                        node->kind == NODE_CALL || node->kind == NODE_COMPOUND_LITERAL ||
                        node->kind == NODE_ARRAY_LENGTH;
  if (names_variable && node->variable)
    model.variable = copy_of(copying, node->variable);
  if (node->kind == NODE_FUNCTION)
    model.function = copying->copy->functions[node->function->index];
  if (node->kind == NODE_CAST && is_retyped(copying, node->span))
    model.type = rebased(copying, node->type);
  if (node->kind == NODE_DECLARE && model.variable->type != node->variable->type && node->count &&
      children[0] && children[0]->kind == NODE_INITIALIZER &&
      !retype_initializer(copying, (Node *)children[0], model.variable->type))
    return NULL;
  Node *copy = tree_make(copying->out, &model, children, node->count);
  copying->copy->nodes[node->id] = copy;
  return copy;
}

const Program *tree_retype(Arena *out, const Program *program, const Retyping *retyping) {
  Program *copy = arena_copy(out, program, sizeof *program);
  Copying copying = {out, retyping, copy};
  copy->arena = NULL;
  copy->nodes = ARENA_ARRAY(out, const Node *, program->node_count);
  copy->functions = ARENA_ARRAY(out, Function *, program->function_count);
  for (uint32_t index = 0; index < program->function_count; index++)
    copy->functions[index] = arena_copy(out, program->functions[index], sizeof(Function));
  copy->initializer = copy->functions[program->initializer->index];
  copy->statics = copy_variables(&copying, program->statics, program->static_count);
  for (uint32_t index = 0; index < program->function_count; index++)
    if (copy->functions[index]->body)
      retype_function(&copying, copy->functions[index]);
  for (uint32_t index = 0; index < program->function_count; index++) {
    Function *function = copy->functions[index];
    if (function->body && !(function->body = copy_node(&copying, function->body)))
      return NULL;
  }
  return copy;
}
