// The checked machine: it compiles a program to bytecode, runs it, and lets observers watch.
#ifndef DARN_VM_H
#define DARN_VM_H

#include "tree/tree.h"

// ---- Values -------------------------------------------------------------------------------------

// A scalar as the machine holds it. Integers are extended to 64 bits by their type's sign.
typedef struct {
  union {
    int64_t integer;
    uint64_t bits; // a pointer is its object's id in the high half, plus an offset
    double real;
    float single;
  };
  // 0 for most values. Otherwise: where an uninitialised value came from, the inner array that
  // bounds a pointer, or the exponent of a long double.
  uint64_t tag;
} Value;

static inline Value value_integer(int64_t integer) {
  return (Value){.integer = integer};
}
static inline bool value_is_uninitialised(Value value) {
  return (int64_t)value.tag < 0;
}
// An uninitialised value, as if `origin` had declared it.
Value value_uninitialised(const Node *origin);
// Rounds to the floating type `scalar`.
Value value_floating(Scalar scalar, long double floating);
// Any arithmetic value, exactly.
long double value_number(Value value, Scalar scalar);
// As a cast does on x86-64.
Value value_convert(Value value, Scalar from, Scalar to);

// ---- Code ---------------------------------------------------------------------------------------

// Read-only, so threads may share it.
typedef struct Code Code;

// Where a program defines a function of this name, its runs start there and not at `main`.
#define VM_ENTRY_NAME "__darn_call"

// The code lives in `out` and borrows `program`. Fails on a function that neither the program nor
// the library defines.
const Code *vm_compile(Arena *out, const Program *program, Diag *diag);
// `base` with the substitutions made; only the functions that hold them are compiled again. NULL
// where the result is not a program.
const Code *vm_compile_overlay(Arena *out, const Code *base, const Substitution *substitutions,
                               uint32_t count);
const Program *vm_code_program(const Code *code);

// ---- Runs ---------------------------------------------------------------------------------------

// One for each thread. It runs any number of programs, one after another.
typedef struct Vm Vm;

typedef struct {
  uint64_t steps;
  uint64_t memory; // bytes of globals and heap, at most VM_MOST_MEMORY
  uint64_t stack;  // bytes, counted as gcc -O0 would use them, at most VM_MOST_STACK
  uint64_t output; // bytes, to all streams and files together
  uint64_t depth;  // calls in progress
} Limits;

#define VM_DEFAULT_LIMITS        \
  ((Limits){.steps = 1000000000, \
            .memory = 512 << 20, \
            .stack = 8 << 20,    \
            .output = 32 << 20,  \
            .depth = 1000000})
enum { VM_MOST_MEMORY = 1536 << 20, VM_MOST_STACK = 512 << 20 };

// A file that the program may open by this name. What it writes stays in the machine.
typedef struct {
  const char *name;
  Bytes content;
} GivenFile;

// All that a run depends on. What it points at is borrowed for the run.
typedef struct {
  Bytes input;
  // For a terminal or a pipe; else NULL. Called when the program wants more than `input` holds:
  // it waits, then sets `input` to all the input so far, or returns false at the end.
  bool (*more_input)(void *context, Bytes *input);
  void *input_context;
  const char *const *arguments; // after argv[0]; ends with NULL, or is NULL
  const GivenFile *files;
  uint32_t file_count;
  uint64_t steps;           // a lower step limit for this run, or 0
  size_t most_touched;      // a limit on `vm_memory_touched`, checked now and then; or 0
  const Deadline *deadline; // or NULL
  bool terse;               // nobody will read the fault's message, so spend nothing on it
} RunSetup;

typedef enum {
  RUN_EXITED,  // see vm_exit_status
  RUN_FAULTED, // undefined behaviour, a limit or a thing darn lacks: see vm_fault
  RUN_PAUSED,  // before a step; vm_run goes on from there
  RUN_STOPPED, // an output observer ended it
} RunState;

// A piece of standard output or standard error, and where its bytes came from.
typedef struct {
  Bytes bytes;
  bool is_error;
  const Node *call;
  const Node *argument; // whose value is shown; NULL for a format's own text, or if unknown
  // The string literal, if any, that `bytes` are copied from (a format's own text, a string given
  // to %s or puts) or that holds their conversion, and the range of it that made them.
  const Node *literal;
  uint32_t literal_begin;
  uint32_t literal_end;
  bool is_conversion; // that range is a conversion such as `%5d` or `%%`, not the bytes themselves
} Output;

// One conversion of scanf, or one call of another function, that read standard input.
typedef struct {
  const Node *call;
  const Node *argument; // what it was to fill, if known
  Bytes directive;      // the piece of scanf's format, such as `%d` or `,`; else empty
  uint64_t begin;       // the bytes it consumed
  uint64_t end;
  bool failed; // it stopped at `end`: on a byte that does not match, or at the end of the input
} Input;

// Where a value lives: in a register of a call in progress, or in memory.
typedef struct {
  const Variable *variable; // for a register; else NULL
  uint32_t frame;           // of that register
  uint64_t address;
  uint64_t size;
} Location;

// Every analysis's way into a run. Any callback may be NULL. `read`, `write` and `branch` make the
// machine take its slower path; the others cost only their calls.
typedef struct {
  void *context;
  // Before each step: a statement, the condition of an `if`, a `switch` or a loop, a `for` loop's
  // advance, or a function's body for its closing brace. False pauses the run there.
  bool (*step)(void *context, const Node *step);
  // Before the access, so the old value is still there.
  void (*read)(void *context, const Node *node, const Location *location);
  void (*write)(void *context, const Node *node, const Location *location);
  // Each test of a condition that is no `&&`, `||` or `!`.
  void (*branch)(void *context, const Node *condition, bool holds);
  // Once the parameters are set, and just before the frame goes.
  void (*enter)(void *context, const Function *function);
  void (*leave)(void *context, const Function *function, Value result);
  void (*probe)(void *context, const Node *probe, Value *value);
  // False stops the run.
  bool (*output)(void *context, const Output *output);
  void (*input)(void *context, const Input *input);
  // At undefined behaviour that the machine can step over; true goes on.
  bool (*fault)(void *context, const Diag *fault);
} Observer;

// Fails where the host will not reserve the address space.
Vm *vm_new(const Limits *limits, Diag *diag);
void vm_free(Vm *vm);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vm, vm_free)

// Forgets the last run, at the cost of the pages it touched, and gets ready to run `main`. A
// program with none faults at once with DIAG_LINK.
void vm_start(Vm *vm, const Code *code, const RunSetup *setup);
// Runs until the program ends or an observer says so. `observer` may be NULL.
RunState vm_run(Vm *vm, const Observer *observer);
// Likewise, but pauses once `steps` steps are done.
RunState vm_run_until(Vm *vm, const Observer *observer, uint64_t steps);

bool vm_is_paused(const Vm *vm);
// The bytes that a snapshot would have to keep.
size_t vm_memory_touched(const Vm *vm);
int vm_exit_status(const Vm *vm);
const Diag *vm_fault(const Vm *vm);
// Steps begun so far; inside a `step` callback or at a pause, that step is not yet among them.
uint64_t vm_steps(const Vm *vm);
uint64_t vm_input_position(const Vm *vm);
uint64_t vm_output_position(const Vm *vm);
// Appends a Diag for each place whose heap blocks nothing points at any more.
void vm_find_leaks(const Vm *vm, GArray *leaks);

// ---- Calling one function -----------------------------------------------------------------------

typedef struct {
  Value value;
  Bytes block; // if set, `value` becomes a pointer to a copy of it; a struct is passed so too
} Passed;

// `base`, but that a run calls `function` in place of `main`. Only for vm_invoke.
const Code *vm_compile_call(Arena *out, const Code *base, const Function *function);
// A whole run, with one argument for each parameter. False unless the function returns. A struct
// result is a pointer to it; vm_peek reads that and the blocks.
bool vm_invoke(Vm *vm, const Code *code, const RunSetup *setup, Passed *arguments, Value *result);

// ---- Snapshots ----------------------------------------------------------------------------------

// The whole state of a paused run. It shares unchanged pages with earlier snapshots, and any
// machine with the same limits can resume it.
typedef struct Snapshot Snapshot;

Snapshot *vm_snapshot(Vm *vm);
void vm_snapshot_free(Snapshot *snapshot);
// The bytes that it holds beyond those of `earlier`, which is from the same run, or NULL.
uint64_t vm_snapshot_size(const Snapshot *snapshot, const Snapshot *earlier);
// Pauses `vm` where the snapshot was taken. `code` may be another overlay on the same program;
// this fails if that changes a statement that was then in progress.
bool vm_restore(Vm *vm, const Snapshot *snapshot, const Code *code, const RunSetup *setup);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, vm_snapshot_free)

// ---- Looking at a run ---------------------------------------------------------------------------
// These work inside a callback, at a pause and after a fault. They never fault or change the run.

// Frames count from 0, the outermost.
uint32_t vm_frame_count(const Vm *vm);
const Function *vm_frame_function(const Vm *vm, uint32_t frame);
// The step that the frame is in, or is about to begin.
const Node *vm_frame_step(const Vm *vm, uint32_t frame);
// The node that the frame is at: in a caller, its call.
const Node *vm_frame_node(const Vm *vm, uint32_t frame);

// A variable, a string literal or a block, live or not.
typedef struct {
  uint64_t address; // of its first byte
  uint64_t size;
  uint32_t slot; // small, and no other live object's
  bool is_live;
  bool is_heap;
  const Variable *variable; // or NULL
  const Node *birth;        // or NULL
} ObjectView;

// The object that a pointer was made from. False if there is none, or it is long gone.
bool vm_object(const Vm *vm, uint64_t address, ObjectView *view);

// A typed location.
typedef struct {
  const Type *type;
  Location location;
  const Field *bits; // for a bit-field
} Place;

// False where the variable has no storage yet. `frame` does not matter for a static one.
bool vm_variable_place(const Vm *vm, uint32_t frame, const Variable *variable, Place *place);
// Reads a scalar. False where the memory is not the program's.
bool vm_peek(const Vm *vm, const Place *place, Value *value);
// Up to `most` bytes, ending before the first that is not set. Valid until the run goes on.
Bytes vm_peek_bytes(const Vm *vm, uint64_t address, uint64_t most);
// Evaluates an expression that has no effects; false if it has, or would fault.
bool vm_evaluate(const Vm *vm, uint32_t frame, const Node *expression, Value *value);
bool vm_evaluate_place(const Vm *vm, uint32_t frame, const Node *lvalue, Place *place);
// With the lengths that its variable-length arrays have now.
const Type *vm_sized_type(Arena *out, const Vm *vm, const Type *type);
// As a person would write it: 3, 'a', "text", {1, 2, ?}, &list[2]. Long values are cut.
const char *vm_show_place(Arena *out, const Vm *vm, const Place *place);
const char *vm_show_value(Arena *out, const Vm *vm, const Type *type, Value value);
// The program's name for `size` bytes at `address`: `grid[1][2]`, `p.x`.
const char *vm_name_address(Arena *out, const Vm *vm, uint64_t address, uint64_t size);

#endif
