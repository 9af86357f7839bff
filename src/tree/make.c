// C's typing rules (C17 6.5), applied from the leaves up. Each returns NULL for operands that gcc
// would refuse.
#include "tree/tree.h"

static const Type *integer_type(void) {
  return type_of_scalar(SCALAR_I32);
}

static bool is_scalar(const Node *node) {
  return node_value_type(node)->scalar != SCALAR_NONE;
}

static bool is_integer(const Node *node) {
  return scalar_is_integer(node->type->scalar);
}

static bool is_arithmetic(const Node *node) {
  return node->type->kind == TYPE_ARITHMETIC;
}

static bool is_pointer(const Node *node) {
  return node_value_type(node)->kind == TYPE_POINTER;
}

static bool is_assignable(const Node *node) {
  return node_is_lvalue(node) && node->type->kind != TYPE_ARRAY &&
         !(node->kind == NODE_VARIABLE && node->variable->is_const);
}

static bool converts(const Type *from, const Type *to) {
  if (from->scalar == SCALAR_NONE || to->scalar == SCALAR_NONE)
    return type_is_record(from) && from->kind == to->kind && from->size == to->size;
  bool has_pointer = from->scalar == SCALAR_POINTER || to->scalar == SCALAR_POINTER;
  bool has_floating = scalar_is_floating(from->scalar) || scalar_is_floating(to->scalar);
  return !(has_pointer && has_floating);
}

static const Type *common_type(const Node *left, const Node *right) {
  if (!is_arithmetic(left) || !is_arithmetic(right))
    return NULL;
  return type_common(node_promoted_type(left), node_promoted_type(right));
}

static const Type *additive_type(Operator operation, const Node *left, const Node *right) {
  if (is_pointer(left) && is_integer(right))
    return node_value_type(left);
  if (operation == OPERATOR_ADD && is_integer(left) && is_pointer(right))
    return node_value_type(right);
  if (operation == OPERATOR_SUBTRACT && is_pointer(left) && is_pointer(right))
    return type_of_scalar(SCALAR_I64);
  return common_type(left, right);
}

static const Type *binary_type(Operator operation, const Node *left, const Node *right) {
  switch (operation) {
  case OPERATOR_COMMA:
    return node_value_type(right);
  case OPERATOR_AND:
  case OPERATOR_OR:
    return is_scalar(left) && is_scalar(right) ? integer_type() : NULL;
  case OPERATOR_ADD:
  case OPERATOR_SUBTRACT:
    return additive_type(operation, left, right);
  case OPERATOR_MULTIPLY:
  case OPERATOR_DIVIDE:
    return common_type(left, right);
  case OPERATOR_SHIFT_LEFT:
  case OPERATOR_SHIFT_RIGHT:
    return is_integer(left) && is_integer(right) ? node_promoted_type(left) : NULL;
  default:
    if (!operator_compares(operation))
      return is_integer(left) && is_integer(right) ? common_type(left, right) : NULL;
    bool comparable = is_scalar(left) && converts(node_value_type(left), node_value_type(right));
    return comparable ? integer_type() : NULL;
  }
}

static const Type *unary_type(Operator operation, const Node *operand) {
  if (operation == OPERATOR_NOT)
    return is_scalar(operand) ? integer_type() : NULL;
  bool suits = operation == OPERATOR_COMPLEMENT ? is_integer(operand) : is_arithmetic(operand);
  return suits ? node_promoted_type(operand) : NULL;
}

static const Type *assignment_type(Operator operation, const Node *target, const Node *value) {
  const Type *result = operation ? binary_type(operation, target, value) : node_value_type(value);
  return is_assignable(target) && result && converts(result, target->type) ? target->type : NULL;
}

static bool is_null_constant(const Node *node) {
  if (node->kind == NODE_CAST)
    return is_null_constant(node->children[0]) &&
           (is_integer(node) || (is_pointer(node) && node->type->target->kind == TYPE_VOID));
  return node->kind == NODE_INTEGER && node->integer == 0;
}

static const Type *conditional_type(const Node *then, const Node *otherwise) {
  const Type *first = node_value_type(then);
  const Type *second = node_value_type(otherwise);
  if (first->kind == TYPE_VOID || second->kind == TYPE_VOID)
    return type_of_scalar(SCALAR_NONE);
  if (!converts(first, second))
    return NULL;
  if (is_pointer(then) && is_pointer(otherwise)) {
    bool second_wins = is_null_constant(then) ||
                       (second->target->kind == TYPE_VOID && !is_null_constant(otherwise));
    return second_wins ? second : first;
  }
  if (is_pointer(otherwise))
    return second;
  return is_arithmetic(then) ? common_type(then, otherwise) : first;
}

static const Type *call_type(const Node *node) {
  const Type *pointer = node_value_type(node->children[0]);
  if (pointer->kind != TYPE_POINTER || pointer->target->kind != TYPE_FUNCTION)
    return NULL;
  for (uint32_t index = 1; index < node->count; index++)
    if (node->children[index]->type->kind == TYPE_VOID)
      return NULL;
  return pointer->target->target;
}

static const Type *block_value_type(const Node *block) {
  const Node *last = block->count ? block->children[block->count - 1] : NULL;
  while (last && last->kind == NODE_LABEL)
    last = last->children[0];
  bool has_value = last && last->kind == NODE_EVALUATE;
  return has_value ? node_value_type(last->children[0]) : type_of_scalar(SCALAR_NONE);
}

static const Type *address_type(Arena *out, const Node *operand) {
  if (operand->type->kind == TYPE_FUNCTION)
    return operand->type->decayed;
  bool is_bit_field = operand->kind == NODE_MEMBER && operand->field->bit_width;
  return node_is_lvalue(operand) && !is_bit_field ? type_pointer(out, operand->type) : NULL;
}

static const Type *expression_type(Arena *out, const Node *node) {
  const Node *const *children = node->children;
  switch (node->kind) {
  case NODE_VARIABLE:
  case NODE_COMPOUND_LITERAL:
    return node->variable->type;
  case NODE_FUNCTION:
    return node->function->type;
  case NODE_SIZEOF:
    return type_of_scalar(SCALAR_U64);
  case NODE_UNARY:
    return unary_type(node->operation, children[0]);
  case NODE_BINARY:
    return binary_type(node->operation, children[0], children[1]);
  case NODE_ASSIGN:
    return assignment_type(node->operation, children[0], children[1]);
  case NODE_PREFIX:
  case NODE_POSTFIX:
    return is_assignable(children[0]) && is_scalar(children[0]) ? children[0]->type : NULL;
  case NODE_CONDITIONAL:
    if (!is_scalar(children[0]))
      return NULL;
    return conditional_type(children[1] ? children[1] : children[0], children[2]);
  case NODE_ADDRESS:
    return address_type(out, children[0]);
  case NODE_DEREFERENCE:
    return is_pointer(children[0]) ? node_value_type(children[0])->target : NULL;
  case NODE_INDEX:
    return is_pointer(children[0]) && is_integer(children[1]) ? children[0]->type->target : NULL;
  case NODE_MEMBER:
    return is_pointer(children[0]) || type_is_record(children[0]->type) ? node->field->type : NULL;
  case NODE_CAST:
    if (node->type->kind == TYPE_VOID || converts(node_value_type(children[0]), node->type))
      return node->type;
    return NULL;
  case NODE_CALL:
    return call_type(node);
  case NODE_BLOCK_VALUE:
    return block_value_type(children[0]);
  case NODE_ARRAY_LENGTH:
    return is_integer(children[0]) ? type_of_scalar(SCALAR_NONE) : NULL;
  case NODE_PROBE:
    return is_scalar(children[0]) ? node_value_type(children[0]) : NULL;
  default:
    return node->type;
  }
}

static bool statement_is_sound(const Node *node) {
  const Node *condition = node_condition(node);
  if (condition)
    return is_scalar(condition);
  if (node->kind == NODE_SWITCH)
    return is_integer(node->children[0]);
  return true;
}

Node *tree_make(Arena *out, const Node *model, const Node *const *children, uint32_t count) {
  Node *node = arena_copy(out, model, sizeof *model);
  node->count = count;
  node->children = count ? arena_copy(out, children, count * sizeof(Node *)) : NULL;
  if (!node->outer.file)
    node->outer = node->span;
  if (!node_is_expression(node)) {
    node->type = NULL;
    return statement_is_sound(node) ? node : NULL;
  }
  node->type = expression_type(out, node);
  return node->type ? node : NULL;
}
