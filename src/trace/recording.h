// What the files that replay a recording share. Private to trace.
#ifndef DARN_TRACE_RECORDING_H
#define DARN_TRACE_RECORDING_H

#include "trace/trace.h"

struct Recording {
  Vm *vm;
  const Code *code;
  const Program *program;
  RunSetup setup; // for replays: all the input is there, and there is no deadline
  GArray *checkpoints;
  uint64_t interval; // in steps
  GString *input;
  GString *output;
  Diag fault;
  Ending ending;
};

// As trace_seek, for a machine that nobody else has used since the last seek.
void recording_advance(Recording *recording, uint64_t steps);

// ---- folds.c ------------------------------------------------------------------------------------

// Passes of one loop that a table leaves out: from `begin` steps done until `end` are.
typedef struct {
  uint64_t begin;
  uint64_t end;
  uint64_t passes;
  const Node *loop;
  uint32_t depth;
} Fold;

// Appends them in order. None lies inside another.
void folds_find(Recording *recording, const Narrowing *narrowing, GArray *folds);

// ---- table.c ------------------------------------------------------------------------------------

// Appends the rows of the one step that follows `steps`, those of `--call` too.
void table_describe_step(Arena *out, Recording *recording, uint64_t steps, GArray *rows);

#endif
