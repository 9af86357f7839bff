// Arithmetic on values. It is inline so that the fast loop, which calls it with constant operators
// and scalars, and everything else share one definition. Private to vm.
#ifndef DARN_VM_VALUE_H
#define DARN_VM_VALUE_H

#include "vm/vm.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// ---- Tags ---------------------------------------------------------------------------------------

typedef enum { UNSET_VARIABLE, UNSET_BLOCK, UNSET_RESULT, UNSET_ARGUMENT } UnsetKind;

// Where an uninitialised value came from.
typedef struct {
  UnsetKind kind;
  NodeId birth;    // the declaration, the allocating call, the function's body or the short call
  NodeId unfilled; // the call that failed to fill it, or 0
  uint32_t offset; // in its object; UNSET_FAR if it is too far in to say
} Unset;

enum { UNSET_FAR = TREE_MOST_NODES };

static inline uint64_t tag_of_unset(Unset unset) {
  return 1ULL << 63 | (uint64_t)unset.kind << 3 * TREE_NODE_BITS |
         (uint64_t)unset.birth << 2 * TREE_NODE_BITS | (uint64_t)unset.unfilled << TREE_NODE_BITS |
         MIN(unset.offset, UNSET_FAR);
}

static inline Unset tag_unset(uint64_t tag) {
  return (Unset){.kind = tag >> 3 * TREE_NODE_BITS & 7,
                 .birth = tag >> 2 * TREE_NODE_BITS & TREE_MOST_NODES,
                 .unfilled = tag >> TREE_NODE_BITS & TREE_MOST_NODES,
                 .offset = tag & TREE_MOST_NODES};
}

// A pointer into an inner array may reach only the offsets [low, high) of its object.
static inline uint64_t tag_of_bounds(uint32_t low, uint32_t high) {
  return (uint64_t)low << 32 | high;
}

// False for an uninitialised pointer too, whose tag reads as a lower bound beyond any object.
ALWAYS_INLINE bool tag_allows(uint64_t tag, uint64_t offset, uint64_t size) {
  return !tag || (offset >= tag >> 32 && offset + size <= (uint32_t)tag);
}

// ---- Conversions --------------------------------------------------------------------------------

ALWAYS_INLINE int64_t integer_wrap(Scalar scalar, int64_t integer) {
  switch (scalar) {
  case SCALAR_BOOL:
    return integer != 0;
  case SCALAR_I8:
    return (int64_t)(uint8_t)(integer ^ 0x80) - 0x80;
  case SCALAR_U8:
    return (uint8_t)integer;
  case SCALAR_I16:
    return (int16_t)integer;
  case SCALAR_U16:
    return (uint16_t)integer;
  case SCALAR_I32:
    return (int32_t)integer;
  case SCALAR_U32:
    return (uint32_t)integer;
  default:
    return integer;
  }
}

ALWAYS_INLINE Value value_single(float single) {
  union {
    float single;
    uint32_t bits;
  } pun = {.single = single};
  return (Value){.bits = pun.bits};
}

// Out of range, x86-64 gives the most negative integer of the width that it converts through.
#define TRUNCATE(to, number)                                                           \
  ((to) == SCALAR_BOOL ? (number) != 0                                                 \
   : (to) <= SCALAR_I32                                                                \
       ? ((number) > -0x1p31 - 1 && (number) < 0x1p31 ? (int64_t)(number) : INT32_MIN) \
   : (to) == SCALAR_U64 && (number) >= 0x1p63                                          \
       ? ((number) < 0x1p64 ? (int64_t)(uint64_t)(number) : 0)                         \
       : ((number) >= -0x1p63 && (number) < 0x1p63 ? (int64_t)(number) : INT64_MIN))

// Of an initialised value, where neither scalar is long double.
ALWAYS_INLINE Value convert_plain(Value value, Scalar from, Scalar to) {
  if (from == SCALAR_F32 || from == SCALAR_F64) {
    double real = from == SCALAR_F32 ? value.single : value.real;
    if (scalar_is_floating(to))
      return to == SCALAR_F32 ? value_single((float)real) : (Value){.real = real};
    return value_integer(integer_wrap(to, TRUNCATE(to, real)));
  }
  if (to == SCALAR_F32)
    return value_single(from == SCALAR_U64 ? (float)value.bits : (float)value.integer);
  if (to == SCALAR_F64)
    return (Value){.real = from == SCALAR_U64 ? (double)value.bits : (double)value.integer};
  return value_integer(integer_wrap(to, value.integer));
}

// ---- Operators ----------------------------------------------------------------------------------

#define COMPARE(operation, left, right)                        \
  ((operation) == OPERATOR_LESS            ? (left) < (right)  \
   : (operation) == OPERATOR_LESS_EQUAL    ? (left) <= (right) \
   : (operation) == OPERATOR_GREATER       ? (left) > (right)  \
   : (operation) == OPERATOR_GREATER_EQUAL ? (left) >= (right) \
   : (operation) == OPERATOR_EQUAL         ? (left) == (right) \
                                           : (left) != (right))

#define CALCULATE(operation, left, right)                \
  ((operation) == OPERATOR_ADD        ? (left) + (right) \
   : (operation) == OPERATOR_SUBTRACT ? (left) - (right) \
   : (operation) == OPERATOR_MULTIPLY ? (left) * (right) \
                                      : (left) / (right))

ALWAYS_INLINE bool value_compare(Operator operation, Scalar scalar, Value left, Value right) {
  switch (scalar) {
  case SCALAR_F32:
    return COMPARE(operation, left.single, right.single);
  case SCALAR_F64:
    return COMPARE(operation, left.real, right.real);
  case SCALAR_F80:
    return COMPARE(operation, value_number(left, scalar), value_number(right, scalar));
  case SCALAR_U64:
  case SCALAR_POINTER:
    return COMPARE(operation, left.bits, right.bits);
  default:
    return COMPARE(operation, left.integer, right.integer);
  }
}

ALWAYS_INLINE DiagKind integer_divide(Operator operation, Scalar scalar, int64_t left,
                                      int64_t right, int64_t *result) {
  bool is_quotient = operation == OPERATOR_DIVIDE;
  *result = 0;
  if (scalar == SCALAR_I32) { // so that the host's division cannot trap, whatever a register holds
    left = (int32_t)left;
    right = (int32_t)right;
  }
  if (right == 0)
    return DIAG_DIVISION_BY_ZERO;
  if (right == -1 && scalar != SCALAR_U64 && left == (scalar == SCALAR_I32 ? INT32_MIN : INT64_MIN))
    return DIAG_OVERFLOW;
  if (scalar == SCALAR_I32)
    *result = is_quotient ? (int32_t)left / (int32_t)right : (int32_t)left % (int32_t)right;
  else if (scalar == SCALAR_U64)
    *result = (int64_t)(is_quotient ? (uint64_t)left / right : (uint64_t)left % right);
  else
    *result = is_quotient ? left / right : left % right;
  return DIAG_NONE;
}

// gcc defines a left shift of any signed value, so only the count can be wrong.
ALWAYS_INLINE DiagKind integer_shift(Operator operation, Scalar scalar, int64_t left, int64_t right,
                                     int64_t *result) {
  uint64_t width = scalar <= SCALAR_U32 ? 32 : 64;
  uint64_t count = (uint64_t)right & (width - 1);
  if (operation == OPERATOR_SHIFT_LEFT)
    *result = integer_wrap(scalar, (int64_t)((uint64_t)left << count));
  else
    *result = scalar == SCALAR_U64 ? (int64_t)((uint64_t)left >> count) : left >> count;
  return (uint64_t)right < width ? DIAG_NONE : DIAG_BAD_SHIFT;
}

ALWAYS_INLINE DiagKind integer_binary(Operator operation, Scalar scalar, int64_t left,
                                      int64_t right, int64_t *result) {
  int64_t wide = 0;
  bool overflows = false;
  switch (operation) {
  case OPERATOR_DIVIDE:
  case OPERATOR_REMAINDER:
    return integer_divide(operation, scalar, left, right, result);
  case OPERATOR_SHIFT_LEFT:
  case OPERATOR_SHIFT_RIGHT:
    return integer_shift(operation, scalar, left, right, result);
  case OPERATOR_ADD:
    overflows = __builtin_add_overflow(left, right, &wide);
    break;
  case OPERATOR_SUBTRACT:
    overflows = __builtin_sub_overflow(left, right, &wide);
    break;
  case OPERATOR_MULTIPLY:
    overflows = __builtin_mul_overflow(left, right, &wide);
    break;
  default:
    *result = operation == OPERATOR_BIT_AND  ? left & right
              : operation == OPERATOR_BIT_OR ? left | right
                                             : left ^ right;
    return DIAG_NONE;
  }
  *result = integer_wrap(scalar, wide);
  if (scalar == SCALAR_I32 ? *result != wide : scalar == SCALAR_I64 && overflows)
    return DIAG_OVERFLOW;
  return DIAG_NONE;
}

// Of initialised values of a promoted type. Where C leaves the result undefined, it says why, and
// `result` is what the hardware would make of it.
ALWAYS_INLINE DiagKind value_binary(Operator operation, Scalar scalar, Value left, Value right,
                                    Value *result) {
  *result = (Value){0};
  if (operator_compares(operation))
    result->integer = value_compare(operation, scalar, left, right);
  else if (scalar == SCALAR_F32)
    *result = value_single(CALCULATE(operation, left.single, right.single));
  else if (scalar == SCALAR_F64)
    result->real = CALCULATE(operation, left.real, right.real);
  else if (scalar == SCALAR_F80)
    *result = value_floating(
        scalar, CALCULATE(operation, value_number(left, scalar), value_number(right, scalar)));
  else
    return integer_binary(operation, scalar, left.integer, right.integer, &result->integer);
  return DIAG_NONE;
}

// The scalar that a binary operator works in, and the one that its right operand is taken in.
Scalar working_scalar(Operator operation, const Node *left, const Node *right);
Scalar right_scalar(Operator operation, Scalar working);
// `value_binary`, out of line.
DiagKind value_calculate(Operator operation, Scalar scalar, Value left, Value right, Value *result);
DiagKind value_negate(Scalar scalar, Value value, Value *result);

#endif
