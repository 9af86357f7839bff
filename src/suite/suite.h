// Finding a program's tests, and judging a run against one.
#ifndef DARN_SUITE_H
#define DARN_SUITE_H

#include "vm/vm.h"

// ---- Finding tests ------------------------------------------------------------------------------

typedef struct {
  const char *name;
  Bytes input;
  const char *const *arguments; // ends with NULL, or is NULL
  bool has_expected;            // without it the run only has to finish cleanly
  Bytes expected;
  bool has_status;
  int status;
} Test;

typedef struct {
  uint32_t count;
  const Test *tests; // in natural order of their names: 2 before 10
  uint32_t unpaired_count;
  const char *const *unpaired; // paths of files that belong to no test
} Suite;

// Fails on a folder that has no tests.
const Suite *suite_load(Arena *out, const char *folder, Diag *diag);

// ---- Comparing output ---------------------------------------------------------------------------

typedef enum { COMPARE_EXACT, COMPARE_TRIM, COMPARE_WORDS } CompareMode;

typedef struct {
  CompareMode mode;
  double tolerance; // above 0, numbers match if they differ by this much, absolutely or relatively
} Comparison;

// ---- Judging a run ------------------------------------------------------------------------------

typedef struct {
  Comparison comparison;
  RunSetup setup;  // the test supplies the input and the arguments
  bool stop_early; // end the run at its first wrong byte
  // Also watches the run, or NULL. Its `output` sees each piece first.
  const Observer *observer;
} Judging;

typedef enum {
  VERDICT_PASSED,
  VERDICT_WRONG_OUTPUT,
  VERDICT_WRONG_STATUS,
  VERDICT_FAULTED, // see vm_fault; the output may be wrong as well
} VerdictKind;

typedef struct {
  VerdictKind kind;
  uint64_t steps;
  int status;
  // Whether the output is wrong. Output that a fault cut short is not wrong for that alone.
  bool differs;
  size_t output_offset; // of the first difference, or else the ends of what matched
  size_t expected_offset;
} Verdict;

// Runs the program on the test. `output` is emptied and then gets its standard output. This is the
// inner loop of every search: it allocates nothing.
Verdict suite_judge(Vm *vm, const Code *code, const Test *test, const Judging *judging,
                    GString *output);

#endif
