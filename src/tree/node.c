// Questions about one node.
#include "tree/tree.h"

#define AS_ROW(operation, spelling, precedence) {spelling, precedence},
static const struct {
  const char *spelling;
  int precedence;
} operators[] = {OPERATORS(AS_ROW)};

const char *operator_spelling(Operator operation) {
  return operators[operation].spelling;
}

int operator_precedence(Operator operation) {
  return operators[operation].precedence;
}

const Type *node_value_type(const Node *node) {
  return node->type->decayed ? node->type->decayed : node->type;
}

// The bit-field whose value this is; an assignment has its target's type (C17 6.5.16).
static const Field *bit_field_of(const Node *node) {
  switch (node->kind) {
  case NODE_MEMBER:
    return node->field->bit_width ? node->field : NULL;
  case NODE_ASSIGN:
  case NODE_PREFIX:
  case NODE_POSTFIX:
  case NODE_PROBE:
    return bit_field_of(node->children[0]);
  case NODE_BINARY:
    return node->operation == OPERATOR_COMMA ? bit_field_of(node->children[1]) : NULL;
  default:
    return NULL;
  }
}

const Type *node_promoted_type(const Node *node) {
  const Type *type = node_value_type(node);
  if (!scalar_is_integer(type->scalar))
    return type;
  const Field *bits = bit_field_of(node);
  if (type->scalar < SCALAR_I32 || (bits && bits->bit_width < 32))
    return type_of_scalar(SCALAR_I32);
  if (bits && bits->bit_width == 32)
    return type_of_scalar(scalar_is_signed(type->scalar) ? SCALAR_I32 : SCALAR_U32);
  return type->count ? type_of_scalar(type->scalar) : type; // arithmetic leaves an enumeration
}

bool node_is_lvalue(const Node *node) {
  switch (node->kind) {
  case NODE_VARIABLE:
  case NODE_STRING:
  case NODE_DEREFERENCE:
  case NODE_INDEX:
  case NODE_COMPOUND_LITERAL:
    return true;
  case NODE_MEMBER:
    return !type_is_record(node->children[0]->type) || node_is_lvalue(node->children[0]);
  default:
    return false;
  }
}

bool node_has_effects(const Node *node) {
  switch (node->kind) {
  case NODE_ASSIGN:
  case NODE_PREFIX:
  case NODE_POSTFIX:
  case NODE_CALL:
  case NODE_BLOCK_VALUE:
  case NODE_ARRAY_LENGTH:
    return true;
  default:
    for (uint32_t index = 0; index < node->count; index++)
      if (node->children[index] && node_has_effects(node->children[index]))
        return true;
    return false;
  }
}

static bool same_details(const Node *left, const Node *right) {
  switch (left->kind) {
  case NODE_INTEGER:
    return left->integer == right->integer;
  case NODE_FLOATING:
    return left->floating == right->floating;
  case NODE_STRING:
    return bytes_equal(left->string.bytes, right->string.bytes);
  case NODE_VARIABLE:
  case NODE_DECLARE:
    return left->variable == right->variable;
  case NODE_FUNCTION:
    return left->function == right->function;
  case NODE_SIZEOF:
    return type_same(left->measured, right->measured);
  case NODE_MEMBER:
    return left->field == right->field;
  case NODE_CAST:
    return type_same(left->type, right->type);
  case NODE_PART:
    return left->part.offset == right->part.offset;
  case NODE_CASE:
    return left->range.low == right->range.low && left->range.high == right->range.high;
  case NODE_LABEL:
  case NODE_GOTO:
    return left->label == right->label;
  default:
    return left->operation == right->operation;
  }
}

bool node_same(const Node *left, const Node *right) {
  if (!left || !right)
    return left == right;
  if (left->kind != right->kind || left->count != right->count || !same_details(left, right))
    return false;
  for (uint32_t index = 0; index < left->count; index++)
    if (!node_same(left->children[index], right->children[index]))
      return false;
  return true;
}

const Node *node_condition(const Node *node) {
  switch (node->kind) {
  case NODE_IF:
  case NODE_WHILE:
  case NODE_CONDITIONAL:
    return node->children[0];
  case NODE_DO:
  case NODE_FOR:
    return node->children[1];
  default:
    return NULL;
  }
}

const Function *node_callee(const Node *node) {
  if (node->kind != NODE_CALL || node->children[0]->kind != NODE_FUNCTION)
    return NULL;
  return node->children[0]->function;
}

bool node_is_assertion(const Node *node) {
  const Function *callee = node->kind == NODE_CONDITIONAL ? node_callee(node->children[2]) : NULL;
  return callee && g_str_equal(callee->name, "__darn_assert_fail");
}
