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
  Bytes expected;               // without a byte order mark, and with LF for each CRLF
  bool has_status;
  int status;
} Test;

typedef struct {
  uint32_t count;
  const Test *tests; // in natural order of their names: 2 before 10
  uint32_t unpaired_count;
  const char *const *unpaired; // paths of files that belong to no test
} Suite;

// Fails on a folder that has no tests, or on a test's file of over `most_size` bytes.
const Suite *suite_load(Arena *out, const char *folder, size_t most_size, Diag *diag);

// ---- Comparing output ---------------------------------------------------------------------------

typedef enum { COMPARE_EXACT, COMPARE_TRIM, COMPARE_WORDS } CompareMode;

typedef struct {
  CompareMode mode;
  double tolerance; // above 0, numbers match if they differ by this much, absolutely or relatively
} Comparison;

// Compares output while it is still being written. Starts zeroed, but for the first two fields.
typedef struct {
  Comparison comparison;
  Bytes expected;
  size_t output_at; // the next bytes to look at
  size_t expected_at;
  size_t output_matched; // just past the last pair that matched: where a difference is shown
  size_t expected_matched;
  bool differs;
} Matcher;

// `output` is all of it so far. Sets `differs` as soon as no further output could mend it.
void matcher_advance(Matcher *matcher, Bytes output, bool is_complete);

// ---- Judging a run ------------------------------------------------------------------------------

typedef struct {
  Comparison comparison;
  RunSetup setup;  // the test supplies the input and the arguments
  bool stop_early; // end the run at its first wrong byte
  // Also watches the run, or NULL. Its `output` sees each piece first.
  const Observer *observer;
  uint64_t until; // pause after this many steps, if it is not 0
  bool resumes;   // the machine is paused in this test already, and `output` holds all so far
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
// inner loop of every search: it allocates nothing. A run that the observer pauses or stops ends
// there, as VERDICT_WRONG_OUTPUT.
Verdict suite_judge(Vm *vm, const Code *code, const Test *test, const Judging *judging,
                    GString *output);

// ---- Telling what happened ----------------------------------------------------------------------

// Where the first wrong byte came from. Each part is NULL where it is unknown.
typedef struct {
  const Node *call;     // that printed it; if the output ends too soon, that printed last
  bool ends_early;      // the byte is missing
  const char *argument; // the expression whose value was being shown
  const char *value;
  const Node *writer; // the last to set that value
  bool was_passed;    // the value is a parameter's, and `writer` is the step that made the call
} ByteOrigin;

typedef struct {
  const Test *test;
  Verdict verdict;
  Bytes output;      // if it differs: from its start to a little past the first difference
  const Diag *fault; // for VERDICT_FAULTED
  ByteOrigin origin;
  // For wrong output: the strictest mode that accepts it, or COMPARE_EXACT if none does.
  CompareMode accepted_by;
} Story;

typedef struct {
  const Suite *suite;
  const Story *stories; // one for each test
  uint32_t failed_count;
} Results;

// Judges one test, and runs it again to find the origin of a wrong byte.
const Story *suite_tell(Arena *out, Vm *vm, const Code *code, const Test *test,
                        const Judging *judging);
// Likewise for every test. They share the time until `judging`'s deadline, so that one that never
// ends cannot starve the others.
const Results *suite_run(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                         const Judging *judging);

#endif
