// The fast loop. Each handler is one instruction with its operator and scalar fixed, for the case
// where nothing is wrong; on any doubt it changes nothing and leaves the instruction to `execute`.
// A handler has two entries, the first of which counts a step.
#include "vm/machine.h"

#include <string.h>

#define FOR_INTEGERS(X, operation) \
  X(operation, I32) X(operation, U32) X(operation, I64) X(operation, U64)
#define FOR_NUMBERS(X, operation) FOR_INTEGERS(X, operation) X(operation, F32) X(operation, F64)
#define COMPARISONS(X)          \
  FOR_NUMBERS(X, LESS)          \
  FOR_NUMBERS(X, LESS_EQUAL)    \
  FOR_NUMBERS(X, GREATER)       \
  FOR_NUMBERS(X, GREATER_EQUAL) \
  FOR_NUMBERS(X, EQUAL)         \
  FOR_NUMBERS(X, NOT_EQUAL)
#define BINARIES(X)            \
  COMPARISONS(X)               \
  FOR_NUMBERS(X, MULTIPLY)     \
  FOR_NUMBERS(X, DIVIDE)       \
  FOR_NUMBERS(X, ADD)          \
  FOR_NUMBERS(X, SUBTRACT)     \
  FOR_INTEGERS(X, REMAINDER)   \
  FOR_INTEGERS(X, SHIFT_LEFT)  \
  FOR_INTEGERS(X, SHIFT_RIGHT) \
  FOR_INTEGERS(X, BIT_AND)     \
  FOR_INTEGERS(X, BIT_XOR)     \
  FOR_INTEGERS(X, BIT_OR)
#define CONVERSIONS(X) \
  X(I64, BOOL)         \
  X(I64, I8)           \
  X(I64, U8)           \
  X(I64, I16)          \
  X(I64, U16)          \
  X(I64, I32)          \
  X(I64, U32) X(I64, F32) X(I64, F64) X(F32, I32) X(F32, F64) X(F64, I32) X(F64, I64) X(F64, F32)
#define WIDTHS(X) /* scalar, size */ \
  X(I8, 1) X(U8, 1) X(I16, 2) X(U16, 2) X(I32, 4) X(U32, 4) X(I64, 8)

#define AS_BINARY(operation, scalar) \
  HANDLER(BINARY_##operation##_##scalar) HANDLER(BINARY_##operation##_##scalar##_VALUE)
#define AS_BRANCH(operation, scalar) \
  HANDLER(BRANCH_##operation##_##scalar) HANDLER(BRANCH_##operation##_##scalar##_VALUE)
#define AS_CONVERSION(from, to) HANDLER(CONVERT_##from##_##to)
#define AS_ACCESS(scalar, size) HANDLER(LOAD_##scalar) HANDLER(STORE_##scalar)
#define HANDLERS    \
  HANDLER(SLOW)     \
  HANDLER(NOTHING)  \
  HANDLER(CONSTANT) \
  HANDLER(MOVE)     \
  HANDLER(JUMP)     \
  HANDLER(OFFSET)   \
  HANDLER(BOUND)    \
  HANDLER(CALL)     \
  HANDLER(RETURN)   \
  WIDTHS(AS_ACCESS) CONVERSIONS(AS_CONVERSION) BINARIES(AS_BINARY) COMPARISONS(AS_BRANCH)

#define HANDLER(name) HANDLER_##name,
enum { HANDLERS };
#undef HANDLER

// ---- Choosing a handler -------------------------------------------------------------------------

#define BINARY_ROW(operation, scalar) \
  [OPERATOR_##operation][SCALAR_##scalar] = HANDLER_BINARY_##operation##_##scalar,
#define BRANCH_ROW(operation, scalar) \
  [OPERATOR_##operation][SCALAR_##scalar] = HANDLER_BRANCH_##operation##_##scalar,
#define CONVERSION_ROW(from, to) [SCALAR_##from][SCALAR_##to] = HANDLER_CONVERT_##from##_##to,
#define LOAD_ROW(scalar, size) [SCALAR_##scalar] = HANDLER_LOAD_##scalar,

static const uint16_t binaries[OPERATOR_COUNT][SCALAR_COUNT] = {BINARIES(BINARY_ROW)};
static const uint16_t branches[OPERATOR_COUNT][SCALAR_COUNT] = {COMPARISONS(BRANCH_ROW)};
static const uint16_t conversions[SCALAR_COUNT][SCALAR_COUNT] = {CONVERSIONS(CONVERSION_ROW)};
static const uint16_t loads[SCALAR_COUNT] = {
    WIDTHS(LOAD_ROW)[SCALAR_BOOL] = HANDLER_LOAD_U8, [SCALAR_F32] = HANDLER_LOAD_U32,
    [SCALAR_U64] = HANDLER_LOAD_I64, [SCALAR_F64] = HANDLER_LOAD_I64,
    [SCALAR_POINTER] = HANDLER_LOAD_I64};
static const uint16_t others[OP_COUNT] = {
    [OP_NOTHING] = HANDLER_NOTHING, [OP_CONSTANT] = HANDLER_CONSTANT, [OP_MOVE] = HANDLER_MOVE,
    [OP_JUMP] = HANDLER_JUMP,       [OP_OFFSET] = HANDLER_OFFSET,     [OP_BOUND] = HANDLER_BOUND,
    [OP_RETURN] = HANDLER_RETURN};

static uint16_t variant(uint16_t handler, bool second) {
  return handler == HANDLER_SLOW ? handler : handler + second;
}

uint16_t dispatch_handler(const Instruction *instruction) {
  Scalar scalar = instruction->scalar == SCALAR_POINTER ? SCALAR_U64 : instruction->scalar;
  Scalar from = instruction->from;
  switch (instruction->op) {
  case OP_BINARY:
    return variant(binaries[instruction->operation][scalar], instruction->has_value);
  case OP_BRANCH:
    return variant(branches[instruction->operation][scalar], instruction->has_value);
  case OP_LOAD:
  case OP_STORE:
    return variant(loads[scalar], instruction->op == OP_STORE);
  case OP_CONVERT:
    if (from < SCALAR_I64 || (from == SCALAR_U64 && scalar_is_integer(scalar)))
      from = SCALAR_I64;
    return conversions[from][scalar];
  case OP_CALL:
    return instruction->site->is_exact ? HANDLER_CALL : HANDLER_SLOW;
  default:
    return others[instruction->op];
  }
}

// ---- The handlers -------------------------------------------------------------------------------

#define A REGISTER(registers, current->a)
#define B REGISTER(registers, current->b)
#define C REGISTER(registers, current->c)
#define DOUBT(condition)     \
  if (G_UNLIKELY(condition)) \
  goto SLOW
#define GO(distance)     \
  current += (distance); \
  goto *entries[current->entry]
#define ENTRY(name)                                           \
  STEP_##name : if (G_UNLIKELY(--fuel < 0)) goto out_of_fuel; \
  name:

// The halves move one by one: a wide load just after two narrow stores would stall.
ALWAYS_INLINE void move(Value *to, const Value *from) {
  uint64_t bits = from->bits;
  __asm__("" : "+r"(bits));
  to->tag = from->tag;
  to->bits = bits;
}

ALWAYS_INLINE bool fast_binary(Operator operation, Scalar scalar, Value left, Value right,
                               Value *to) {
  Value result;
  if ((int64_t)(left.tag | right.tag) < 0 || value_binary(operation, scalar, left, right, &result))
    return false;
  *to = result;
  return true;
}

// The object that the access lies in, or NULL; `at` is then where, in the data.
ALWAYS_INLINE const Object *fast_reach(const Object *objects, const Instruction *current,
                                       const Value *registers, uint32_t size, uint64_t *at) {
  uint64_t address = B.bits + (uint64_t)current->constant + C.bits * current->scale;
  const Object *object = &objects[address >> 32 & SLOT_MASK];
  uint64_t offset = (uint32_t)address;
  if (G_UNLIKELY(C.bits >= current->limit || object->key != address >> 32 ||
                 offset + size > object->size))
    return NULL;
  if (G_UNLIKELY(B.tag | C.tag) && (C.tag || !tag_allows(B.tag, offset, size)))
    return NULL;
  *at = object->base + offset;
  return object;
}

ALWAYS_INLINE uint64_t pattern_of(const Object *object, uint32_t size) {
  return size == sizeof(uint64_t) ? object->pattern * 0x100000001ULL : object->pattern;
}

#define BINARY_HANDLER(name, operation, scalar, right)                                  \
  ENTRY(name) DOUBT(!fast_binary(OPERATOR_##operation, SCALAR_##scalar, B, right, &A)); \
  GO(1);
#define BINARY_HANDLERS(operation, scalar)                            \
  BINARY_HANDLER(BINARY_##operation##_##scalar, operation, scalar, C) \
  BINARY_HANDLER(BINARY_##operation##_##scalar##_VALUE, operation, scalar, GIVEN)
#define GIVEN ((Value){.bits = current->value.bits})

#define BRANCH_HANDLER(name, operation, scalar, right)                                    \
  ENTRY(name) DOUBT((int64_t)(B.tag | (right).tag) < 0);                                  \
  if (value_compare(OPERATOR_##operation, SCALAR_##scalar, B, right) == current->sense) { \
    GO(current->target);                                                                  \
  }                                                                                       \
  GO(1);
#define BRANCH_HANDLERS(operation, scalar)                            \
  BRANCH_HANDLER(BRANCH_##operation##_##scalar, operation, scalar, C) \
  BRANCH_HANDLER(BRANCH_##operation##_##scalar##_VALUE, operation, scalar, GIVEN)

#define CONVERSION_HANDLER(from, to)                \
  ENTRY(CONVERT_##from##_##to) DOUBT(B.tag);        \
  A = convert_plain(B, SCALAR_##from, SCALAR_##to); \
  GO(1);

// An aligned store lies within one page.
#define ACCESS_HANDLERS(scalar, size)                                          \
  ENTRY(LOAD_##scalar) {                                                       \
    uint64_t at = 0;                                                           \
    const Object *object = fast_reach(objects, current, registers, size, &at); \
    DOUBT(!object);                                                            \
    uint64_t pattern = pattern_of(object, size);                               \
    DOUBT(memcmp(data + SPACE_SHADOW_DISTANCE + at, &pattern, size) != 0);     \
    int64_t integer = 0;                                                       \
    memcpy(&integer, data + at, size);                                         \
    A = value_integer(integer_wrap(SCALAR_##scalar, integer));                 \
    GO(1);                                                                     \
  }                                                                            \
  ENTRY(STORE_##scalar) {                                                      \
    uint64_t at = 0;                                                           \
    const Object *object = fast_reach(objects, current, registers, size, &at); \
    DOUBT(!object || !object->writable || A.tag || at % (size) ||              \
          vm->space.states[at >> PAGE_BITS] != PAGE_DIRTY);                    \
    uint64_t pattern = pattern_of(object, size);                               \
    memcpy(data + at, &A.bits, size);                                          \
    memcpy(data + SPACE_SHADOW_DISTANCE + at, &pattern, size);                 \
    GO(1);                                                                     \
  }

void dispatch(Vm *vm) {
#define HANDLER(name) &&name, &&STEP_##name,
  static const void *const entries[] = {HANDLERS};
#undef HANDLER
  const Object *const objects = vm->objects;
  uint8_t *const data = vm->space.data;
  const bool watches_calls = vm->observer.enter || vm->observer.leave;
  const Frame *const deepest = vm->frames + (watches_calls ? 0 : vm->limits.depth);
  const Instruction *current = vm->frame->current;
  Value *registers = vm->frame->registers;
  int64_t fuel = vm->fuel;
  GO(0);

out_of_fuel:
  vm->frame->current = current;
  vm->fuel = 0;
  if (!run_begin_step(vm))
    return;
  fuel = vm->fuel;
  goto *entries[current->entry - 1];

  ENTRY(SLOW) {
    vm->frame->current = current;
    vm->fuel = fuel;
    if (!execute(vm))
      return;
    current = vm->frame->current;
    registers = vm->frame->registers;
    fuel = vm->fuel;
    GO(0);
  }
  ENTRY(NOTHING) {
    GO(1);
  }
  ENTRY(CONSTANT) {
    move(&A, &current->value);
    GO(1);
  }
  ENTRY(MOVE) {
    move(&A, &B);
    GO(1);
  }
  ENTRY(JUMP) {
    GO(current->target);
  }
  ENTRY(OFFSET) {
    uint64_t base = B.bits + (uint64_t)current->constant;
    int64_t offset = (int32_t)base + (int64_t)(C.bits * current->scale);
    DOUBT(C.tag || offset != (int32_t)offset ||
          (C.bits >= current->limit && (current->sense || -C.bits >= current->limit)));
    uint64_t tag = B.tag;
    A.bits = base + C.bits * current->scale;
    A.tag = tag;
    GO(1);
  }
  ENTRY(BOUND) {
    DOUBT(B.tag || B.bits >= C.bits);
    GO(1);
  }
  ENTRY(CALL) {
    const Routine *routine = vm->code->routines[current->site->function - 1];
    Frame *frame = vm->frame;
    uint64_t stack_used = frame->stack_used + routine->stack_size;
    DOUBT(!routine->is_plain || frame >= deepest || stack_used > vm->limits.stack ||
          &A + routine->register_count > vm->registers + MOST_REGISTERS);
    frame->current = current;
    registers = &A;
    registers[routine->zero] = (Value){0};
    current = routine->instructions;
    *++frame = (Frame){routine, current, registers, stack_used, 0, false, false};
    vm->frame = frame;
    GO(0);
  }
  ENTRY(RETURN) {
    DOUBT(vm->frame->is_special || watches_calls);
    move(registers, &B);
    const Frame *frame = --vm->frame;
    registers = frame->registers;
    current = frame->current;
    GO(1);
  }
  WIDTHS(ACCESS_HANDLERS)
  CONVERSIONS(CONVERSION_HANDLER)
  BINARIES(BINARY_HANDLERS)
  COMPARISONS(BRANCH_HANDLERS)
}
