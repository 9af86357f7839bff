// Mending the input of a sound program: the nearest input that works, and why.
#ifndef DARN_INPUT_H
#define DARN_INPUT_H

#include "vm/vm.h"

enum { INPUT_MOST_SIZE = 1 << 20, INPUT_DEFAULT_PROBES = 1000 };

typedef struct {
  Bytes input;
  // Either a C program for the machine...
  const Code *code;
  RunSetup setup; // its arguments and files
  // ...or a command, ending with NULL, that is really executed.
  const char *const *command;
  bool is_unconfined;
  Limits limits; // a command is held to `memory` and `output`
  uint64_t most_probes;
  uint32_t jobs;
  uint64_t seed;
  const Deadline *deadline; // required: each run gets a share of what is left
  // Called between runs, on the caller's thread; or NULL.
  void (*progress)(void *context, uint64_t probes);
  void *context;
} InputQuery;

// Bytes [begin, end) of the original become `text`.
typedef struct {
  size_t begin;
  size_t end;
  Bytes text;
  const char *reason; // "line 2 calls float(), which needs a point, not a comma"
  bool is_invented;   // `text` is no reading of what was typed
} InputChange;

#define INPUT_STATUSES(X) /* status, name */ \
  X(FIXED, "fixed")                          \
  X(WORKS, "nothing-to-fix")                 \
  X(NOT_THE_CAUSE, "not-the-cause")          \
  X(NOT_FOUND, "not-found")

#define AS_INPUT_STATUS(status, name) INPUT_##status,
typedef enum { INPUT_STATUSES(AS_INPUT_STATUS) } InputStatus;
#undef AS_INPUT_STATUS

typedef struct {
  InputStatus status;
  Bytes original;
  Bytes input; // the original, unless it is fixed
  uint32_t change_count;
  const InputChange *changes; // in order; they do not overlap
  Bytes alternative;          // an equally near reading that also works; `data` is NULL if none
  const char *error;          // how the original fails; NULL if it works
  const char *error_file;     // where, if known; else NULL and 0
  uint32_t error_line;
  size_t error_offset;     // the byte of the original at which reading stopped, or SIZE_MAX
  bool always_fails_alike; // every input tried met the original's error
  bool suspects_program;   // the error is of a kind that a bug causes, so a repair only avoids it
  bool ran_out_of_time;
  uint64_t probes;
  uint32_t covered; // statements that `input` runs, out of `statements`; both 0 if unknown
  uint32_t statements;
} InputRepair;

// Fails on an input over INPUT_MOST_SIZE, and on a command that cannot be started or confined.
const InputRepair *input_repair(Arena *out, const InputQuery *given, Diag *diag);

// For an observer of a run whose input so far has `input_size` bytes: whether this read failed in a
// way that points at the input. Meeting the end in a loop that tests for it does not.
bool input_read_is_suspect(const Program *program, const Input *read, size_t input_size);

#endif
