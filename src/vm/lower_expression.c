// Expressions to bytecode. Where C leaves the order of evaluation open, it is that of gcc -O0.
#include "vm/lower.h"

static Scalar scalar_of(const Node *node) {
  return node_value_type(node)->scalar;
}

// The first temporary that is free once these operands are used.
static Register mark_below(const Lowering *lowering, Operand left, Operand right) {
  Register mark = lowering->next_register;
  for (int pass = 0; pass < 2; pass++)
    if (mark > lowering->zero + 1 && ((!left.is_constant && left.index == mark - 1) ||
                                      (!right.is_constant && right.index == mark - 1)))
      mark--;
  return mark;
}

// Integers are held extended to 64 bits, so most widenings change nothing.
static bool is_held_alike(Scalar from, Scalar to) {
  if (from == to || to == SCALAR_NONE || from == SCALAR_NONE)
    return true;
  if (!scalar_is_integer(from) || scalar_is_floating(to))
    return false;
  return to >= SCALAR_I64 || (to > from && (scalar_is_signed(to) || !scalar_is_signed(from)));
}

static Operand convert(Lowering *lowering, const Node *node, Operand operand, Scalar from,
                       Scalar to) {
  if (is_held_alike(from, to))
    return operand;
  if (operand.is_constant)
    return operand_constant(value_convert(operand.value, from, to));
  Instruction instruction = {.op = OP_CONVERT, .scalar = to, .from = from, .b = operand.index};
  return emit_result(lowering, node, mark_below(lowering, operand, operand), instruction);
}

Operand lower_as(Lowering *lowering, const Node *node, Scalar scalar) {
  return convert(lowering, node, lower_value(lowering, node), scalar_of(node), scalar);
}

static Instruction with_operands(Lowering *lowering, const Node *node, Instruction instruction,
                                 Operand left, Operand right) {
  instruction.b = register_holding(lowering, node, left);
  instruction.c = right.is_constant ? lowering->zero : right.index;
  instruction.has_value = right.is_constant;
  instruction.value = right.value;
  return instruction;
}

Operand lower_binary(Lowering *lowering, const Node *node, Operator operation, Scalar scalar,
                     Operand left, Operand right) {
  Value folded;
  if (left.is_constant && right.is_constant &&
      !value_calculate(operation, scalar, left.value, right.value, &folded))
    return operand_constant(folded);
  Register mark = mark_below(lowering, left, right);
  Instruction instruction = {.op = OP_BINARY, .operation = operation, .scalar = scalar};
  return emit_result(lowering, node, mark, with_operands(lowering, node, instruction, left, right));
}

// gcc moves a plain variable to the right of a symmetric operator before it evaluates either side.
static bool takes_right_first(const Node *node) {
  Operator operation = node->operation;
  bool is_symmetric = operation == OPERATOR_ADD || operation == OPERATOR_MULTIPLY ||
                      (operation >= OPERATOR_LESS && operation <= OPERATOR_BIT_OR);
  const Node *left = node->children[0];
  return is_symmetric && left->kind == NODE_VARIABLE && left->type->kind == TYPE_ARITHMETIC &&
         left->type->scalar == working_scalar(operation, left, node->children[1]);
}

static Scalar lower_operands(Lowering *lowering, const Node *node, Operand *left, Operand *right) {
  Scalar scalar = working_scalar(node->operation, node->children[0], node->children[1]);
  bool right_first = takes_right_first(node);
  if (!right_first)
    *left = lower_as(lowering, node->children[0], scalar);
  *right = lower_as(lowering, node->children[1], right_scalar(node->operation, scalar));
  if (right_first)
    *left = lower_as(lowering, node->children[0], scalar);
  return scalar;
}

// `left` and `right` are the values of the node's children, in the scalar it works in.
static Operand combine(Lowering *lowering, const Node *node, Scalar scalar, Operand left,
                       Operand right) {
  Operator operation = node->operation;
  if (scalar != SCALAR_POINTER || operator_compares(operation))
    return lower_binary(lowering, node, operation, scalar, left, right);
  const Type *first = node_value_type(node->children[0]);
  const Type *second = node->count > 1 ? node_value_type(node->children[1]) : NULL;
  if (first->kind != TYPE_POINTER && second)
    return lower_offset(lowering, node, second->target, right, left);
  if (second && second->kind == TYPE_POINTER) {
    Operand bytes = lower_binary(lowering, node, OPERATOR_SUBTRACT, SCALAR_U64, left, right);
    Operand size = lower_size(lowering, node, first->target);
    return lower_binary(lowering, node, OPERATOR_DIVIDE, SCALAR_I64, bytes, size);
  }
  if (operation == OPERATOR_SUBTRACT)
    right =
        lower_binary(lowering, node, operation, SCALAR_U64, operand_constant((Value){0}), right);
  return lower_offset(lowering, node, first->target, left, right);
}

static void branch_on(Lowering *lowering, const Node *node, Instruction test, Operand left,
                      Operand right) {
  test.op = OP_BRANCH;
  emit(lowering, node, with_operands(lowering, node, test, left, right));
}

static Instruction truth_test(const Node *condition, bool sense, Label label) {
  return (Instruction){.operation = OPERATOR_NOT_EQUAL,
                       .scalar = node_promoted_type(condition)->scalar,
                       .sense = sense,
                       .target = (int32_t)label};
}

static void lower_junction(Lowering *lowering, const Node *node, bool sense, Label label) {
  bool decisive = node->operation == OPERATOR_OR;
  Label after = label_new(lowering);
  lower_branch(lowering, node->children[0], decisive, sense == decisive ? label : after);
  lower_branch(lowering, node->children[1], sense, label);
  label_bind(lowering, after);
}

static bool is_junction(const Node *node) {
  return node->kind == NODE_BINARY &&
         (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR);
}

void lower_branch(Lowering *lowering, const Node *condition, bool sense, Label label) {
  Register mark = lowering->next_register;
  Instruction test = truth_test(condition, sense, label);
  Operand left;
  Operand right = operand_constant((Value){0});
  if (condition->kind == NODE_UNARY && condition->operation == OPERATOR_NOT) {
    lower_branch(lowering, condition->children[0], !sense, label);
  } else if (is_junction(condition)) {
    lower_junction(lowering, condition, sense, label);
  } else if (condition->kind == NODE_BINARY && operator_compares(condition->operation)) {
    test.operation = condition->operation;
    test.scalar = lower_operands(lowering, condition, &left, &right);
    branch_on(lowering, condition, test, left, right);
  } else {
    branch_on(lowering, condition, test, lower_value(lowering, condition), right);
  }
  lowering->next_register = mark;
}

static Operand lower_truth(Lowering *lowering, const Node *node) {
  Register result = register_new(lowering);
  Label done = label_new(lowering);
  emit_move(lowering, node, result, operand_constant(value_integer(0)));
  lower_branch(lowering, node, false, done);
  emit_move(lowering, node, result, operand_constant(value_integer(1)));
  label_bind(lowering, done);
  return operand_register(result);
}

static Operand lower_conditional(Lowering *lowering, const Node *node) {
  const Node *condition = node->children[0];
  Scalar scalar = scalar_of(node);
  Register result = register_new(lowering);
  Label otherwise = label_new(lowering);
  Label done = label_new(lowering);
  if (node->children[1]) {
    lower_branch(lowering, condition, false, otherwise);
    emit_move(lowering, node, result, lower_as(lowering, node->children[1], scalar));
  } else {
    Operand value = lower_value(lowering, condition);
    branch_on(lowering, condition, truth_test(condition, false, otherwise), value,
              operand_constant((Value){0}));
    emit_move(lowering, node, result, convert(lowering, node, value, scalar_of(condition), scalar));
  }
  emit_jump(lowering, node, done);
  label_bind(lowering, otherwise);
  lowering->next_register = result + 1;
  emit_move(lowering, node, result, lower_as(lowering, node->children[2], scalar));
  label_bind(lowering, done);
  lowering->next_register = result + 1;
  return operand_register(result);
}

static Operand lower_unary(Lowering *lowering, const Node *node) {
  Scalar scalar = node_promoted_type(node->children[0])->scalar;
  Operand operand = lower_as(lowering, node->children[0], scalar);
  Value folded;
  switch (node->operation) {
  case OPERATOR_NOT:
    return lower_binary(lowering, node, OPERATOR_EQUAL, scalar, operand,
                        operand_constant((Value){0}));
  case OPERATOR_COMPLEMENT:
    return lower_binary(lowering, node, OPERATOR_BIT_XOR, scalar, operand,
                        operand_constant(value_integer(integer_wrap(scalar, -1))));
  case OPERATOR_NEGATE:
    if (operand.is_constant && !value_negate(scalar, operand.value, &folded))
      return operand_constant(folded);
    Register mark = mark_below(lowering, operand, operand);
    Register source = register_holding(lowering, node, operand);
    return emit_result(lowering, node, mark,
                       (Instruction){.op = OP_NEGATE, .scalar = scalar, .b = source});
  default:
    return operand;
  }
}

// `target op= value`, `++` and `--`. Returns the old value if `wants_old`, else the new one.
static Operand lower_update(Lowering *lowering, const Node *node, bool wants_old) {
  const Node *target = node->children[0];
  const Node *amount = node->count > 1 ? node->children[1] : NULL;
  Scalar own = target->type->scalar;
  Scalar scalar =
      amount ? working_scalar(node->operation, target, amount) : node_promoted_type(target)->scalar;
  Operand right = amount ? lower_as(lowering, amount, right_scalar(node->operation, scalar))
                         : operand_constant(value_convert(value_integer(1), SCALAR_I32, scalar));
  Register old = wants_old ? register_new(lowering) : 0;
  Lvalue lvalue = lower_lvalue(lowering, target, false);
  register_new(lowering); // a fence: nothing below may reuse the lvalue's temporaries
  Operand left = lower_load(lowering, lvalue);
  if (wants_old)
    emit(lowering, node, (Instruction){.op = OP_MOVE, .a = old, .b = left.index});
  left = convert(lowering, target, left, own, scalar);
  Operand result =
      convert(lowering, node, combine(lowering, node, scalar, left, right), scalar, own);
  result = lower_store(lowering, lvalue, result);
  return wants_old ? operand_register(old) : result;
}

static Operand lower_assignment(Lowering *lowering, const Node *node) {
  const Node *target = node->children[0];
  const Node *source = node->children[1];
  Scalar scalar = target->type->scalar;
  if (source->kind == NODE_CALL && source->type->scalar == scalar) {
    Lvalue lvalue = lower_lvalue(lowering, target, false);
    return lower_store(lowering, lvalue, lower_value(lowering, source));
  }
  Operand value = lower_as(lowering, source, scalar);
  return lower_store(lowering, lower_lvalue(lowering, target, false), value);
}

// A cast to a struct pointer may leave an inner array, as when a pool of bytes is carved up or a
// member leads back to its container.
static Operand lower_cast(Lowering *lowering, const Node *node) {
  const Type *type = node->type;
  if (type->kind == TYPE_VOID) {
    lower_effect(lowering, node->children[0]);
    return operand_constant((Value){0});
  }
  Operand operand = lower_as(lowering, node->children[0], type->scalar);
  if (type->kind == TYPE_POINTER && type_is_record(type->target))
    return convert(lowering, node, operand, SCALAR_POINTER, SCALAR_U64);
  return operand;
}

static Operand lower_array_length(Lowering *lowering, const Node *node) {
  Operand length = lower_as(lowering, node->children[0], SCALAR_I64);
  Register source = register_holding(lowering, node, length);
  emit(lowering, node->children[0], (Instruction){.op = OP_CHECK_LENGTH, .b = source});
  emit_move(lowering, node, register_of(node->variable), length);
  return operand_constant((Value){0});
}

static Operand lower_operator(Lowering *lowering, const Node *node) {
  if (is_junction(node))
    return lower_truth(lowering, node);
  if (node->operation == OPERATOR_COMMA) {
    lower_effect(lowering, node->children[0]);
    return lower_value(lowering, node->children[1]);
  }
  Operand left;
  Operand right;
  Scalar scalar = lower_operands(lowering, node, &left, &right);
  return combine(lowering, node, scalar, left, right);
}

static Operand lower_probe(Lowering *lowering, const Node *node) {
  Register mark = lowering->next_register;
  Register source = register_holding(lowering, node, lower_value(lowering, node->children[0]));
  return emit_result(lowering, node, mark, (Instruction){.op = OP_PROBE, .b = source});
}

Operand lower_value(Lowering *lowering, const Node *node) {
  switch (node->kind) {
  case NODE_INTEGER:
    return operand_constant(value_integer(node->integer));
  case NODE_FLOATING:
    return operand_constant(value_floating(node->type->scalar, node->floating));
  case NODE_SIZEOF:
    return lower_size(lowering, node, node->measured);
  case NODE_UNARY:
    return lower_unary(lowering, node);
  case NODE_BINARY:
    return lower_operator(lowering, node);
  case NODE_ASSIGN:
    return node->operation ? lower_update(lowering, node, false) : lower_assignment(lowering, node);
  case NODE_PREFIX:
  case NODE_POSTFIX:
    return lower_update(lowering, node, node->kind == NODE_POSTFIX);
  case NODE_CONDITIONAL:
    return lower_conditional(lowering, node);
  case NODE_ADDRESS:
    return lower_address(lowering, lower_lvalue(lowering, node->children[0], true));
  case NODE_CAST:
    return lower_cast(lowering, node);
  case NODE_CALL:
    return lower_call(lowering, node);
  case NODE_BLOCK_VALUE:
    return lower_block_value(lowering, node);
  case NODE_ARRAY_LENGTH:
    return lower_array_length(lowering, node);
  case NODE_PROBE:
    return lower_probe(lowering, node);
  default:
    return lower_read(lowering, node);
  }
}

void lower_effect(Lowering *lowering, const Node *node) {
  Register mark = lowering->next_register;
  if (node->kind == NODE_POSTFIX) {
    lower_update(lowering, node, false);
  } else if (node->kind == NODE_BINARY && node->operation == OPERATOR_COMMA) {
    lower_effect(lowering, node->children[0]);
    lower_effect(lowering, node->children[1]);
  } else if (is_junction(node)) {
    // Nothing depends on the right side's value, as in `failed && report()`.
    Label done = label_new(lowering);
    lower_branch(lowering, node->children[0], node->operation == OPERATOR_OR, done);
    lower_effect(lowering, node->children[1]);
    label_bind(lowering, done);
  } else {
    lower_value(lowering, node);
  }
  lowering->next_register = mark;
}
