// Laws that link the calls of several functions, found from rows of inputs and results. The method
// is Bach's (Smith, Ferns and Albarghouthi, "Discovering Relational Specifications", 2017).
#ifndef DARN_LAWS_H
#define DARN_LAWS_H

#include "vm/vm.h"

enum { LAWS_DEFAULT_SIZE = 6, LAWS_MOST_SIZE = 9, LAWS_DEFAULT_TOP = 24 };

typedef struct {
  uint32_t size; // the search is exhaustive up to it
  uint32_t top;  // the short list stops here, once it has every named law
  bool all;      // every unrefuted law with any support, not the short list
  bool explain;  // fill in examples and SQL
  double tolerance;
  const char *const *undefined; // results that mean a failed call; ends with NULL, or is NULL
  size_t most_file_size;
  uint32_t jobs;
  uint32_t seed;
  const Deadline *deadline;
} LawsOptions;

// ---- What is studied ----------------------------------------------------------------------------

// Functions and their rows. It borrows what it is made from, the options too.
typedef struct Subject Subject;

// A faulty file is added to `sources`, so that `diag` can point into it.
Subject *laws_read_folder(const char *folder, const LawsOptions *options, Sources *sources,
                          Diag *diag);
// Calls the program's functions on generated values.
Subject *laws_call_program(Vm *vm, const Code *code, const RunSetup *setup,
                           const LawsOptions *options, Diag *diag);
// Writes the rows so far as a folder that laws_read_folder reads. It replaces no file.
bool laws_save_rows(const Subject *subject, const char *folder, Diag *diag);
void laws_free(Subject *subject);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, laws_free)

// ---- Answers ------------------------------------------------------------------------------------
// Lists of strings end with NULL.

// One assignment of a law's variables.
typedef struct {
  const char *const *variables; // "x = 3"
  const char *const *calls;     // "add(3, 4) = 7"
} LawExample;

typedef struct {
  const char *const *guards;
  const char *const *left;
  const char *const *right;
  bool is_equivalence;
  // The rest is not needed by laws_check.
  const char *text;
  const char *name; // "commutative", or NULL
  uint32_t size;
  uint64_t support;
  bool is_sampled; // the counts are of part of the assignments
  uint64_t breaks;
  const LawExample *counterexample; // the smallest; NULL unless it breaks
  uint32_t example_count;
  const LawExample *examples;
  const char *support_sql;
  const char *breaks_sql;
  const struct Law *law;
} LawStatement;

typedef struct {
  const char *name;
  const char *signature; // "(int, int) -> int"
  uint32_t row_count;
  uint32_t undefined_count;
} LawsFunction;

typedef struct {
  bool is_check;
  bool is_complete; // false if the deadline cut it short
  uint32_t size;    // the largest that was searched whole
  uint32_t function_count;
  const LawsFunction *functions;
  uint32_t count;
  const LawStatement *laws; // best first; for a check, in the order given
  uint32_t further_count;   // past the end of the short list
  uint32_t near_count;
  const LawStatement *near_laws;
  uint32_t broken_count;
  const char *const *notes;
} Laws;

// The answers live in `out`.
const Laws *laws_discover(Arena *out, Subject *subject);
// Fails on a law that does not fit the subject's functions.
const Laws *laws_check(Arena *out, Subject *subject, const LawStatement *saved, uint32_t count,
                       Diag *diag);
// Reads the laws of an answer that was saved as JSON.
bool laws_read_saved(Arena *out, const char *path, size_t most_size, const LawStatement **saved,
                     uint32_t *count, Diag *diag);
// A C program that tests the laws. `subject` must come from laws_call_program.
const char *laws_emit_c(Arena *out, const Subject *subject, const Laws *laws);

#endif
