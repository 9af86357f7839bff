// The bytecode. Outside vm, only logic reads it, so that formulas mean what runs do.
//
// Each call has a window of registers: 0 for the result (or where to put a struct result), one for
// each variable, one that is always zero, then temporaries. The register of a variable that lives
// in memory holds its address, as does any register that stands for a struct. A caller builds the
// arguments in its highest temporaries, and the callee's window starts just below them.
#ifndef DARN_VM_CODE_H
#define DARN_VM_CODE_H

#include "vm/library.h"
#include "vm/value.h"

enum { READS_A = 1, READS_B = 2, READS_C = 4, WRITES_A = 8, JUMPS = 16 };

// "The address" is b + c * scale + constant. "The operand" is `value` if `has_value`, else c.
#define OPS(X) /* op, uses */                                                               \
  X(NOTHING, 0)                                                                             \
  X(CONSTANT, WRITES_A)                   /* a = value */                                   \
  X(MOVE, WRITES_A | READS_B)             /* a = b */                                       \
  X(CONVERT, WRITES_A | READS_B)          /* a = b, from `from` */                          \
  X(NEGATE, WRITES_A | READS_B)           /* a = -b */                                      \
  X(BINARY, WRITES_A | READS_B | READS_C) /* a = b `operation` the operand */               \
  X(JUMP, JUMPS)                          /* */                                             \
  X(BRANCH, JUMPS | READS_B | READS_C)    /* if comparing b to the operand gives `sense` */ \
  X(SWITCH, JUMPS | READS_B)              /* by `cases`, or else to `target` */             \
  X(OFFSET, WRITES_A | READS_B | READS_C) /* a = the address */                             \
  X(BOUND, READS_B | READS_C)             /* checks 0 <= b < c + constant */                \
  X(NARROW, WRITES_A | READS_B | READS_C) /* a = b, bounded to c bytes */                   \
  X(LOAD, WRITES_A | READS_B | READS_C)   /* a = what is at the address */                  \
  X(STORE, READS_A | READS_B | READS_C)   /* the reverse */                                 \
  X(LOAD_BITS, WRITES_A | READS_B)        /* a = the bit-field `bits` at b */               \
  X(STORE_BITS, READS_A | READS_B)        /* the reverse */                                 \
  X(WRAP_BITS, WRITES_A | READS_B)        /* a = b, as `bits` would hold it */              \
  X(COPY, READS_B | READS_C)              /* `constant` bytes from c to b */                \
  X(DECLARE, 0)                           /* resets variable a; `sense` zeroes it */        \
  X(DECLARE_SIZED, READS_B)               /* makes variable a anew, of b bytes */           \
  X(END_SCOPE, 0)                         /* of variable a */                               \
  X(CHECK_LENGTH, READS_B)                /* of a variable-length array */                  \
  X(CALL, READS_B)                        /* `site`; the window starts at a */              \
  X(RETURN, READS_B)                      /* b */                                           \
  X(PROBE, WRITES_A | READS_B)            /* a = b, as an observer leaves it */

#define AS_OP(op, uses) OP_##op,
typedef enum __attribute__((packed)) { OPS(AS_OP) OP_COUNT } Op;
#undef AS_OP

static inline unsigned op_uses(Op op) {
#define AS_USES(op, uses) uses,
  static const uint8_t uses[] = {OPS(AS_USES)};
#undef AS_USES
  return uses[op];
}

typedef struct {
  uint32_t function; // 1 + its index; 0 where register b points at it
  uint32_t count;
  const Scalar *scalars; // of the arguments; SCALAR_NONE for a struct or union
  bool is_exact;         // they and the result are just what the program's own function declares
} CallSite;

typedef struct {
  int64_t low;
  int64_t high;
  int32_t target;
} Case;

typedef struct {
  uint16_t entry; // twice its handler in the fast loop, plus 1 if a step begins here
  Op op;
  Operator operation;
  Scalar scalar; // that it works in
  Scalar from;
  bool has_value;
  bool sense; // with an address: that c is checked against the length of an array, `limit`
  // Registers, as byte offsets into the window.
  uint32_t a;
  uint32_t b;
  uint32_t c;
  int32_t target; // in instructions from here
  union {
    Value value;
    struct {
      int64_t constant;
      uint32_t limit; // where c is not checked, a count of elements that no object reaches
      uint32_t scale;
    };
    struct {
      const Case *cases; // sorted
      uint32_t case_count;
    };
    const CallSite *site;
    const Field *bits;
  };
} Instruction;

// What an instruction was made from.
typedef struct {
  const Node *node;
  const Node *step;
  const Node *indexing; // the NODE_INDEX whose index it uses, or NULL
} Origin;

typedef struct {
  const Function *function;
  const LibraryFunction *library; // if the program does not define it; then nothing below is set
  const Node *body;
  uint32_t count;
  const Instruction *instructions;
  const Origin *origins;
  const bool *in_memory; // by variable
  uint32_t zero;         // the index of that register
  uint32_t register_count;
  uint64_t stack_size;     // as gcc -O0 would use
  bool skips_declarations; // a jump may pass one, so every variable starts with the call
  bool is_plain;           // a call has only registers to set up
} Routine;

// Functions, static variables and string literals have the first objects, in that order, so their
// addresses are constants. An overlay's new literals take spare ones.
enum { SPARE_STRINGS = 32, SPARE_STRING_SPACE = 1 << 16 };

struct Code {
  const Program *program;
  const Routine **routines; // by function
  const Routine *boot;      // runs the initializer, `main` and `exit`; NULL if there is no `main`
  const uint64_t *static_sizes;
  uint32_t spare_count;
  uint32_t spare_size;
  const Node *spare_strings[SPARE_STRINGS];
};

static inline uint32_t slot_of_function(uint32_t index) {
  return 1 + index;
}
static inline uint32_t slot_of_static(const Program *program, uint32_t index) {
  return 1 + program->function_count + index;
}
static inline uint32_t slot_of_string(const Program *program, uint32_t index) {
  return slot_of_static(program, program->static_count) + index;
}
static inline Value pointer_to(uint32_t id) {
  return (Value){.bits = (uint64_t)id << 32};
}

// Compiles `body` as `function`'s, adding any new literals to `code`. NULL if they do not fit, or
// a jump has nowhere to go.
const Routine *lower_function(Arena *out, Code *code, const Function *function, const Node *body);
// `name` followed by the indices and members that lead to `size` bytes at `offset` in a `type`.
const char *show_path(Arena *out, const char *name, const Type *type, uint64_t offset,
                      uint64_t size);
// The fast loop's handler for the instruction.
uint16_t dispatch_handler(const Instruction *instruction);
// What a run starts in: it sets the static variables, calls `function` as `site` says, with its
// result in register `window`, and then calls `exit` with register 1.
const Routine *boot_routine(Arena *out, const Program *program, const Function *function,
                            CallSite site, Scalar result, uint32_t window);

#endif
