#include "vm/value.h"

// The x87 format: a 64-bit significand, then the sign and exponent.
typedef union {
  long double number;
  struct {
    uint64_t significand;
    uint16_t exponent;
  };
} Extended;

Value value_uninitialised(const Node *origin) {
  return (Value){.tag = tag_of_unset((Unset){.birth = origin->id})};
}

Value value_floating(Scalar scalar, long double floating) {
  if (scalar == SCALAR_F32)
    return value_single((float)floating);
  if (scalar == SCALAR_F64)
    return (Value){.real = (double)floating};
  Extended extended = {.number = floating};
  return (Value){.bits = extended.significand, .tag = extended.exponent};
}

long double value_number(Value value, Scalar scalar) {
  switch (scalar) {
  case SCALAR_F32:
    return value.single;
  case SCALAR_F64:
    return value.real;
  case SCALAR_F80:
    return (Extended){.significand = value.bits, .exponent = (uint16_t)value.tag}.number;
  case SCALAR_U64:
  case SCALAR_POINTER:
    return value.bits;
  default:
    return value.integer;
  }
}

Value value_convert(Value value, Scalar from, Scalar to) {
  if (value_is_uninitialised(value))
    return (Value){.tag = value.tag};
  if (from != SCALAR_F80 && to != SCALAR_F80)
    return convert_plain(value, from, to);
  long double number = value_number(value, from);
  if (scalar_is_floating(to))
    return value_floating(to, number);
  return value_integer(integer_wrap(to, TRUNCATE(to, number)));
}

static bool is_shift(Operator operation) {
  return operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
}

Scalar working_scalar(Operator operation, const Node *left, const Node *right) {
  if (node_value_type(left)->kind == TYPE_POINTER || node_value_type(right)->kind == TYPE_POINTER)
    return SCALAR_POINTER;
  if (is_shift(operation))
    return node_promoted_type(left)->scalar;
  return type_common(node_promoted_type(left), node_promoted_type(right))->scalar;
}

Scalar right_scalar(Operator operation, Scalar working) {
  return is_shift(operation) ? SCALAR_I64 : working;
}

DiagKind value_calculate(Operator operation, Scalar scalar, Value left, Value right,
                         Value *result) {
  return value_binary(operation, scalar, left, right, result);
}

DiagKind value_negate(Scalar scalar, Value value, Value *result) {
  if (!scalar_is_floating(scalar))
    return value_calculate(OPERATOR_SUBTRACT, scalar, (Value){0}, value, result);
  *result = value_floating(scalar, -value_number(value, scalar));
  return DIAG_NONE;
}
