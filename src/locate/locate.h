// Ranking the lines that may be to blame for failing tests.
#ifndef DARN_LOCATE_H
#define DARN_LOCATE_H

#include "suite/suite.h"

// For each node, from 0 to 1: how likely it is that an edit there mends the failing test `target`.
// It is 0 where that test goes wrong before it gets there, and 1 for the likeliest node. It needs
// no solver and only a few runs of each test, within the step limit of `judging`. `passed` says
// which tests pass.
const float *locate_suspicion(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                              const Judging *judging, const bool *passed, uint32_t target);

#endif
