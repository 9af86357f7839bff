// The state of a machine, and what its files offer one another. Private to vm.
//
// A function here that returns false or NULL has ended the run, usually with a fault.
#ifndef DARN_VM_MACHINE_H
#define DARN_VM_MACHINE_H

#include "vm/code.h"
#include "vm/space.h"

// ---- Objects ------------------------------------------------------------------------------------

typedef enum {
  OBJECT_NONE,
  OBJECT_STATIC,
  OBJECT_STRING,
  OBJECT_ARGUMENT, // of main
  OBJECT_LOCAL,
  OBJECT_SCRATCH, // from alloca, or a call's variadic arguments
  OBJECT_BLOCK,
  OBJECT_HIDDEN,
} ObjectKind;

// An id is a slot in the table of objects, and above that how often the slot has been reused.
enum { SLOT_MASK = (1 << SLOT_BITS) - 1 };

// A shadow byte equal to the low byte of its object's `pattern` marks an ordinary value, and the
// other of 0 and 1 a byte that was never set. So zeroed pages serve for both a new global and a new
// local, however large. The other marks say that the byte's tag is in the table of tags.
enum { SHADOW_UNSET = 2, SHADOW_BOUNDED = 3, PATTERN_ZEROED = 0, PATTERN_UNSET = 0x01010101 };

typedef struct {
  uint32_t key; // its id while the program may use it; else with the lowest bit flipped
  uint32_t size;
  uint32_t writable; // its size, or 0
  uint32_t base;     // in the data; once it is gone, the next slot in the queue for reuse
  uint32_t pattern;
  NodeId birth;
  NodeId death;
  uint32_t kind : 4;
  uint32_t is_gone : 1;   // rather than merely out of scope
  uint32_t variable : 27; // its index, for a static or a local one
} Object;

static inline uint32_t pointer_id(Value pointer) {
  return (uint32_t)((pointer.bits + (1U << 31)) >> 32);
}
static inline int64_t pointer_offset(Value pointer) {
  return (int32_t)pointer.bits;
}

// ---- The machine --------------------------------------------------------------------------------

typedef struct {
  const Routine *routine;
  const Instruction *current; // the one being run; in a caller, its call
  Value *registers;
  uint64_t stack_used; // by this call and its callers
  uint32_t variadic;   // the id of the block of its `...` arguments
  bool is_special;     // returning takes more than passing the result on
  bool is_callback;
} Frame;

// An object on the stack, and the depth of the call that it goes with.
typedef struct {
  uint32_t id;
  uint32_t depth;
} Owned;

enum { SIZE_CLASSES = 128, MOST_REGISTERS = 1 << 26, MOST_DEPTH = VM_MOST_STACK / 16 };

// With the space, the frames, the registers and the owned objects, this is all of a run's state.
typedef struct {
  uint64_t steps_granted; // steps begun, plus the machine's `fuel`
  uint64_t work;          // bytes handled in bulk
  uint64_t input_position;
  uint64_t output_position;
  uint64_t output_total;
  uint64_t memory_used;
  uint64_t heap_top;
  uint32_t stack_top;
  uint32_t owned_count;
  uint32_t next_slot;
  uint32_t oldest_gone; // a queue, so that a stale pointer's story is kept for long
  uint32_t newest_gone;
  uint32_t gone_count;
  NodeId failed_read; // the last call that standard input did not suit, and where
  uint64_t failed_position;
  uint32_t free_blocks[SIZE_CLASSES];
} Core;

// The steps just before a limit, which show what the run was stuck in.
typedef struct {
  uint64_t end; // 0 until it starts
  DiagKind cause;
  uint32_t depth; // the least that a step had
  NodeId first;   // the range of the steps at that depth
  NodeId last;
} Survey;

struct Vm {
  Space space;
  const Object *objects;
  Frame *frame;
  int64_t fuel; // steps that may begin before `run_begin_step` must be asked
  Core core;
  const Code *code;
  Frame *frames; // the first is the boot routine's
  Value *registers;
  Owned *owned;
  Limits limits;
  RunSetup setup;
  Observer observer;
  uint64_t pause_at;
  uint64_t work_checked;
  uint32_t library_calls;
  Survey survey;
  bool is_running;
  bool step_was_seen;
  RunState state;
  int exit_status;
  // What the library function in progress asked to have called.
  Value callback;
  Value callback_arguments[2];
  uint32_t callback_count;
  bool wants_callback;
  Arena *scratch; // for the library function in progress, and for stories
  bool scratch_is_used;
  Diag fault;
};

#define REGISTER(registers, offset) (*(Value *)((char *)(registers) + (offset)))

static inline const Origin *frame_origin(const Frame *frame) {
  return &frame->routine->origins[frame->current - frame->routine->instructions];
}
static inline const Node *machine_node(const Vm *vm) {
  return frame_origin(vm->frame)->node;
}
static inline uint32_t machine_depth(const Vm *vm) {
  return (uint32_t)(vm->frame - vm->frames);
}

// ---- run.c, dispatch.c, execute.c and call.c ----------------------------------------------------

// Clears what belongs to the machine and not to the state of the run.
void run_prepare(Vm *vm, const Code *code, const RunSetup *setup);
// Call with no fuel left.
bool run_begin_step(Vm *vm);
bool run_check_clock(Vm *vm);
bool run_charge(Vm *vm, uint64_t work);
// Returns false.
bool run_end(Vm *vm, RunState state);
uint64_t run_step_limit(const Vm *vm);
// The fast loop. It runs until the run ends or pauses.
void dispatch(Vm *vm);
// Runs the current instruction, with every check and observer. This defines the machine.
bool execute(Vm *vm);
bool call_begin(Vm *vm);
bool call_return(Vm *vm, Value result, Scalar scalar);
// Drops the newest frame.
void call_abandon(Vm *vm);

// ---- object.c -----------------------------------------------------------------------------------

// Makes the objects that a run starts with.
bool objects_start(Vm *vm);
void objects_place_spare_strings(Vm *vm);
// The object that the pointer was made from, live or not; NULL if there is none or it is forgotten.
const Object *object_of(const Vm *vm, Value pointer);
Object *object_change(Vm *vm, const Object *object);
const Variable *object_variable(const Vm *vm, const Object *object);
const Node *object_string(const Vm *vm, const Object *object);
// These take `kind`, `birth` and `variable` from `model`, and leave the bytes to `memory_reset`.
Object *object_on_heap(Vm *vm, uint64_t size, Object model);
Object *object_on_stack(Vm *vm, uint64_t size, Object model);
// A successor to a heap object, with its bytes where they are; NULL (and no fault) if they must
// move.
Object *object_resize(Vm *vm, const Object *old, uint64_t size);
void object_release(Vm *vm, const Object *object);
// Ends the current call's objects, from the newest down to `last`, or all if that is NULL.
void objects_pop(Vm *vm, const Object *last);

static inline uint32_t object_slot(const Vm *vm, const Object *object) {
  return (uint32_t)(object - vm->objects);
}
static inline bool object_is_live(const Vm *vm, const Object *object) {
  return object->kind && (object->key & SLOT_MASK) == object_slot(vm, object);
}
static inline uint32_t object_id(const Vm *vm, const Object *object) {
  return (object->key & ~SLOT_MASK) | object_slot(vm, object);
}

// ---- memory.c -----------------------------------------------------------------------------------

// Bytes of a live object.
typedef struct {
  const Object *object;
  uint32_t offset;
  uint32_t size;
} Range;

typedef struct {
  Value pointer;
  uint64_t size;
  bool is_write;
  const LibraryCall *call; // that makes it, or NULL
} Access;

// Never faults.
bool memory_find(const Vm *vm, Access access, Range *range);
// Faults, or else tells observers.
bool memory_reach(Vm *vm, Access access, Range *range);
Value memory_get(const Vm *vm, Range range, Scalar scalar);
void memory_put(Vm *vm, Range range, Scalar scalar, Value value);
Value memory_get_bits(const Vm *vm, Range range, const Field *bits);
void memory_put_bits(Vm *vm, Range range, const Field *bits, Value value);
// The tag of the first uninitialised byte, or 0.
uint64_t memory_first_unset(const Vm *vm, Range range);
// Marks the bytes as ordinary values, and returns them.
uint8_t *memory_define(Vm *vm, Range range);
void memory_mark_unfilled(Vm *vm, Range range, NodeId call);
bool memory_reset(Vm *vm, const Object *object, bool zeroed);
bool memory_fill(Vm *vm, Range range, uint8_t byte);
// With `is_move`, bytes that were never set pass to the new object as its own.
bool memory_copy(Vm *vm, Range to, Range from, bool is_move);

static inline uint64_t range_start(Range range) {
  return (uint64_t)range.object->base + range.offset;
}
static inline uint32_t bits_size(const Field *bits) {
  return (bits->bit_offset + bits->bit_width + 7) / 8;
}
Value bits_wrap(const Field *bits, Value value);

// ---- story.c and story_memory.c -----------------------------------------------------------------
// Each raises a fault at the current instruction and returns false.

Diag *story_fault(Vm *vm, DiagKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Raises a fault with no message if nobody will read one, and says whether it did.
bool story_is_skipped(Vm *vm, DiagKind kind);
const char *story_quote(Vm *vm, const Node *node);
// ", with i = 5 and n = 5" for the variables in an expression, or "".
const char *story_values(Vm *vm, uint32_t frame, const Node *expression);
// Notes the calls in progress.
void story_add_callers(Vm *vm);
// `use` completes "... is used": "in a condition".
bool story_unset(Vm *vm, const Node *node, uint64_t tag, const char *use);
bool story_arithmetic(Vm *vm, DiagKind kind, Value left, Value right);
bool story_stuck(Vm *vm);
bool story_too_deep(Vm *vm, const Routine *callee, DiagKind kind);
bool story_too_large(Vm *vm, uint64_t stack_bytes);
bool story_access(Vm *vm, Access access);
bool story_index(Vm *vm, const Node *indexing, int64_t index, uint64_t length);
// The argument that `pointer` came from, or NULL.
const Node *story_argument(const LibraryCall *call, Value pointer);
bool story_bad_free(Vm *vm, const LibraryCall *call, Value pointer);

#endif
