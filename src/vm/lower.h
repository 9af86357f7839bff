// The state of compiling one function. Private to the lower_*.c files.
#ifndef DARN_VM_LOWER_H
#define DARN_VM_LOWER_H

#include "vm/code.h"

// An index into the window. Instructions hold these until the function is finished.
typedef uint32_t Register;
typedef uint32_t Label;

typedef struct {
  bool is_constant;
  Register index;
  Value value;
} Operand;

// Where an lvalue is: a variable's register, or base + index * scale + constant in memory.
typedef struct {
  const Node *node;
  bool in_register;
  Register base;
  Register index;
  uint32_t scale;
  uint32_t length; // that the index is checked against, or 0
  int64_t constant;
  const Node *indexing;
  const Field *bits;
} Lvalue;

typedef struct {
  Arena *out;
  Code *code;
  const Function *function;
  Routine *routine;
  bool *in_memory;
  bool failed;
  // These three grow in `out`.
  Instruction *instructions;
  Origin *origins;
  uint32_t *labels; // their positions
  uint32_t count;
  uint32_t capacity;
  uint32_t label_count;
  uint32_t label_capacity;
  uint32_t last_label; // the position of the last one bound
  Register zero;
  Register next_register;
  const Node *step;
  bool step_is_pending;
  Label break_label; // 0 where there is none
  Label continue_label;
  GArray *cases; // of the innermost switch, with labels for targets
  Label default_label;
  Scalar switch_scalar;
} Lowering;

// ---- lower_emit.c -------------------------------------------------------------------------------

// The result is valid until the next instruction is emitted.
Instruction *emit(Lowering *lowering, const Node *node, Instruction instruction);
// Frees the temporaries from `mark` up, and emits `instruction` with the first as its result.
Operand emit_result(Lowering *lowering, const Node *node, Register mark, Instruction instruction);
void emit_jump(Lowering *lowering, const Node *node, Label label);
void emit_move(Lowering *lowering, const Node *node, Register to, Operand operand);
void emit_step(Lowering *lowering, const Node *step);
Label label_new(Lowering *lowering);
void label_bind(Lowering *lowering, Label label);
Register register_new(Lowering *lowering);
Register register_holding(Lowering *lowering, const Node *node, Operand operand);
// Resolves labels and registers, and hands the instructions to the routine.
void emit_finish(Lowering *lowering);

static inline Operand operand_constant(Value value) {
  return (Operand){.is_constant = true, .value = value};
}
static inline Operand operand_register(Register index) {
  return (Operand){.index = index};
}
static inline Register register_of(const Variable *variable) {
  return 1 + variable->index;
}

// ---- lower_expression.c -------------------------------------------------------------------------

// A struct's or union's value is its address.
Operand lower_value(Lowering *lowering, const Node *node);
Operand lower_as(Lowering *lowering, const Node *node, Scalar scalar);
void lower_effect(Lowering *lowering, const Node *node);
// Jumps if the condition's truth is `sense`.
void lower_branch(Lowering *lowering, const Node *condition, bool sense, Label label);
Operand lower_binary(Lowering *lowering, const Node *node, Operator operation, Scalar scalar,
                     Operand left, Operand right);

// ---- lower_memory.c -----------------------------------------------------------------------------

// With `for_address`, an index may be one past the end.
Lvalue lower_lvalue(Lowering *lowering, const Node *node, bool for_address);
Operand lower_address(Lowering *lowering, Lvalue lvalue);
// The value of an lvalue, with arrays decayed.
Operand lower_read(Lowering *lowering, const Node *node);
Operand lower_load(Lowering *lowering, Lvalue lvalue);
// Returns the value that the lvalue then has.
Operand lower_store(Lowering *lowering, Lvalue lvalue, Operand value);
Operand lower_size(Lowering *lowering, const Node *node, const Type *type);
// pointer + count, in elements of `target`.
Operand lower_offset(Lowering *lowering, const Node *node, const Type *target, Operand pointer,
                     Operand count);
// Brings the variable to life. `initializer` may be NULL.
void lower_declaration(Lowering *lowering, const Node *node, const Variable *variable,
                       const Node *initializer);

// ---- lower_call.c and lower_statement.c ---------------------------------------------------------

Operand lower_call(Lowering *lowering, const Node *call);
// GNU's `({ ... })`.
Operand lower_block_value(Lowering *lowering, const Node *node);

#endif
