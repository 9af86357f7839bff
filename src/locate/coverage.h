// Which code the tests run. Private to locate.
#ifndef DARN_LOCATE_COVERAGE_H
#define DARN_LOCATE_COVERAGE_H

#include "suite/suite.h"
#include "trace/trace.h"

// Coverage is that of a run's first steps: a longer run seldom reaches anything new.
enum { COVERAGE_STEPS = 1000000 };

typedef struct {
  Verdict verdict;
  uint32_t path;         // a hash of the steps taken
  const Node *printer;   // the last call to print; with `stop_early`, that of the first wrong byte
  bool prints_text;      // and that byte is from a literal
  const Node *last_step; // or NULL
} Covered;

// Sets `covered[id]` for each node that the run reaches, and clears the others.
Covered coverage_find(Vm *vm, const Code *code, const Test *test, Judging judging, bool *covered);
// What the first wrong byte or the fault of such a run depends on. NULL where the run is long, or
// only its exit status is wrong.
const Slice *coverage_slice(Arena *out, Vm *vm, const Code *code, const Test *test, RunSetup setup,
                            const Verdict *verdict);
// Ochiai's coefficient (Abreu and others, 2007): suspect what failing tests run and passing tests
// avoid.
double coverage_ochiai(double failing, double passing, double all_failing);

#endif
