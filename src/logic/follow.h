// The integers nearest to those that a run read which would take it past its failure.
#ifndef DARN_LOGIC_FOLLOW_H
#define DARN_LOGIC_FOLLOW_H

#include "vm/vm.h"

// The number in bytes [begin, end) of the input becomes `value`.
typedef struct {
  size_t begin;
  size_t end;
  int64_t value;
} NewValue;

typedef struct {
  const NewValue *values; // in the order of the input
  uint32_t count;
  uint64_t distance; // summed over the values
} Solution;

// Runs the program once, and appends a Solution for each way past its failure. Appends none where
// Z3 cannot be loaded.
void follow_input(Arena *out, Vm *vm, const Code *code, RunSetup setup, GArray *solutions);

#endif
