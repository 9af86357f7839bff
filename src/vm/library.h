// What the machine offers the C library in vm/libc, and what it asks of it. Private to vm.
//
// A function here that returns false or NULL has already raised a fault, or been told to stop: the
// library function must then return false at once. The library keeps all its state in the machine
// (`guest_state` and hidden blocks), never in host memory, so that snapshots hold it.
#ifndef DARN_VM_LIBRARY_H
#define DARN_VM_LIBRARY_H

#include "vm/vm.h"

typedef struct LibraryFunction LibraryFunction;

enum { LIBRARY_SCRATCH = 12, LIBRARY_STATE_SIZE = 4096 };

typedef struct {
  Vm *vm;
  const LibraryFunction *function;
  const Node *node; // the NODE_CALL; for the `exit` that follows `main`, its body
  uint32_t count;
  // Those in the signature are converted to it and known to be initialised. Any others have had
  // the default promotions and are unchecked.
  const Value *arguments;
  const Scalar *scalars; // of each argument; SCALAR_NONE for a struct or union
  Value result;          // of the signature's type; starts as 0
  // For functions that call back (`guest_call_back`).
  Value *scratch; // LIBRARY_SCRATCH values that last until the function is done
  bool resumed;   // false on first entry
  Value answer;   // what the callback returned; initialised unless it returns void
} LibraryCall;

struct LibraryFunction {
  const char *name;
  // The result, then each parameter: v void, i int, u unsigned, l long, z unsigned long, f float,
  // d double, x long double, p pointer. A final `.` stands for `...`.
  const char *signature;
  bool (*run)(LibraryCall *call);
  void (*host)(void); // for a `run` that serves several functions: the host's own
};

// ---- Defined by the library ---------------------------------------------------------------------

const LibraryFunction *library_find(const char *name);
// The public function whose name is nearest, or NULL if none is near.
const char *library_nearest(const char *name);

// Runs one function on a paused machine, outside the program's code, and converts its result. False
// if it faults, exits or would call back.
bool library_run(LibraryCall *call, Scalar result);

// ---- Faults -------------------------------------------------------------------------------------

// Raises a fault at the call and returns it, for `diag_note` and `diag_help`.
Diag *guest_fault(LibraryCall *call, DiagKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
// The node of argument `index`, or NULL.
const Node *guest_argument(const LibraryCall *call, uint32_t index);
// The node's text, for a message; it lasts until the run goes on. "an argument" for NULL.
const char *guest_quote(LibraryCall *call, const Node *node);
// An arena that lasts until the library function returns.
Arena *guest_arena(LibraryCall *call);
// Faults if `value` is uninitialised. `node` is its expression, or NULL.
bool guest_check(LibraryCall *call, Value value, const Node *node);

// ---- Memory -------------------------------------------------------------------------------------
// Host pointers returned here stay valid while the block does. Each checks the pointer as the
// machine does, tells observers, and charges the run for bulk work. A size of 0 checks nothing.

static inline Value guest_offset(Value pointer, int64_t bytes) {
  pointer.bits += (uint64_t)bytes;
  return pointer;
}
// The bytes must be initialised.
const char *guest_read(LibraryCall *call, Value pointer, uint64_t size);
// Marks the bytes initialised: the caller must set them all. They keep their values till then.
char *guest_write(LibraryCall *call, Value pointer, uint64_t size);
// Reads units of `width` bytes (1, or 4 for wide strings) up to a zero one, which `text` leaves
// out, or until `most` units are read.
bool guest_read_string(LibraryCall *call, Value pointer, uint64_t most, uint32_t width,
                       Bytes *text);
// As memmove; marks and bounds travel with the bytes.
bool guest_copy(LibraryCall *call, Value to, Value from, uint64_t size);
// As memset, but zeroing untouched pages is free.
bool guest_fill(LibraryCall *call, Value pointer, uint8_t byte, uint64_t size);
// The loaded value may be uninitialised.
bool guest_load(LibraryCall *call, Value pointer, Scalar scalar, Value *value);
bool guest_store(LibraryCall *call, Value pointer, Scalar scalar, Value value);
// Bytes from `pointer` to the end of what it may reach; 0 for a bad pointer. Never faults.
uint64_t guest_room(LibraryCall *call, Value pointer);
// The string literal that `pointer` points into, or NULL; the pointer's low half is the offset.
const Node *guest_literal(LibraryCall *call, Value pointer);
// Records that this call failed to fill the bytes, so that a later use of those that are still
// uninitialised can blame it. Never faults.
void guest_mark_unfilled(LibraryCall *call, Value pointer, uint64_t size);

typedef enum {
  BLOCK_UNSET,  // as from malloc
  BLOCK_ZEROED, // as from calloc
  BLOCK_HIDDEN, // zeroed and the library's own: the program may not free it, and it is no leak
} BlockKind;

bool guest_allocate(LibraryCall *call, uint64_t size, BlockKind kind, Value *pointer);
// As realloc, of a pointer that is not null and to a size that is not 0; the kind stays.
bool guest_resize(LibraryCall *call, Value *pointer, uint64_t size, BlockKind kind);
// `kind` says whether the block should be the program's or a hidden one. Not for null.
bool guest_release(LibraryCall *call, Value pointer, BlockKind kind);
// As alloca.
bool guest_allocate_on_stack(LibraryCall *call, uint64_t size, Value *pointer);
// LIBRARY_STATE_SIZE bytes, zero when a run starts.
void *guest_state(LibraryCall *call);

// ---- Variadic arguments -------------------------------------------------------------------------

// The `...` arguments of the program's current function lie in one block. Each is this header and
// then its bytes, after the default promotions, padded to a multiple of 16.
typedef struct {
  uint64_t scalar; // SCALAR_NONE for a struct or union
  uint64_t size;
} VariadicHeader;

// That block, which may be empty.
Value guest_variadic_block(LibraryCall *call);

// ---- The outside --------------------------------------------------------------------------------

const RunSetup *guest_setup(const LibraryCall *call);
// The unread standard input: at least `wanted` bytes of it unless it ends first. Ask for no more
// than is needed, since at a terminal this waits.
Bytes guest_peek_input(LibraryCall *call, size_t wanted);
// Moves the position in standard input, backwards too.
void guest_seek_input(LibraryCall *call, uint64_t position);
// Tells observers; fills in `call`.
void guest_report_input(LibraryCall *call, Input input);
// Writes to standard output or standard error; fills in `call`.
bool guest_output(LibraryCall *call, Output output);
// Counts bytes about to be written to a file against the output limit.
bool guest_count_output(LibraryCall *call, uint64_t size);
// Charges the run for work on `size` bytes that none of the above covers, and checks the deadline.
bool guest_charge(LibraryCall *call, uint64_t size);

// ---- Control ------------------------------------------------------------------------------------

// Ends the run. Returns false.
bool guest_exit(LibraryCall *call, int status);
// Asks for a call of `function` with up to two pointers. Return its result at once: the library
// function is entered again, with `resumed` and `answer` set, when the callback is done.
bool guest_call_back(LibraryCall *call, Value function, const Value *pointers, uint32_t count);

#endif
