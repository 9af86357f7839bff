// Likely invariants: what held at each function's entry and exit, at loop heads and of each struct,
// in runs on the machine or in a trace of Daikon's format.
#ifndef DARN_INVARIANTS_H
#define DARN_INVARIANTS_H

#include "suite/suite.h"

// ---- Results ------------------------------------------------------------------------------------

#define INVARIANT_KINDS(X) /* kind, name */ \
  X(PLAIN, "plain")                         \
  X(EXCLUSION, "object")                    \
  X(USE_CASE, "use-case")                   \
  X(TRANSITION, "transition")               \
  X(IMPLICATION, "implication")

#define POINT_KINDS(X) /* kind, name */ \
  X(OBJECT, "object")                   \
  X(ENTER, "enter")                     \
  X(EXIT, "exit")                       \
  X(LOOP, "loop")

#define AS_KIND(kind, name) INVARIANT_##kind,
typedef enum { INVARIANT_KINDS(AS_KIND) } InvariantKind;
#undef AS_KIND
#define AS_KIND(kind, name) POINT_##kind,
typedef enum { POINT_KINDS(AS_KIND) } PointKind;
#undef AS_KIND

typedef struct {
  InvariantKind kind;
  const char *template_name;
  const char *text;    // all of it: `premise ==> claim`
  const char *premise; // or NULL
  const char *claim;
  const char *unchanged; // x, if the claim is `x == orig(x)`; else NULL
  const char *assertion; // a C statement, or NULL where C cannot say it
  uint64_t support;      // the samples that bear it out
} Invariant;

typedef struct {
  uint32_t from;
  uint32_t to;
  const char *function;
} StateChange;

// The disjoint states that one chain of tests gives an object, and the calls seen between them.
typedef struct {
  uint32_t state_count;
  const char *const *states; // NULL for one that never occurred
  uint32_t change_count;
  const StateChange *changes;
} StateMachine;

typedef struct {
  PointKind kind;
  const char *name;    // as Daikon names points: `..push():::EXIT`
  const char *title;   // for people: `push, at exit`
  const char *subject; // the function, struct or file
  Span span;           // nowhere for a trace
  uint64_t samples;
  uint32_t count;
  const Invariant *invariants;
  const char *const *captures; // declarations that the assertions need at entry; ends with NULL
  uint32_t machine_count;
  const StateMachine *machines;
} InvariantPoint;

// A sample of which a learnt fact is false.
typedef struct {
  const Test *test;
  const char *point; // its title
  const char *fact;
  const char *values; // "top = 9, size = 8"
  uint64_t step;      // the steps begun by then
  Span span;          // where the sample was taken
  const Node *writer; // the last to set one of those values, or NULL
} Breach;

typedef struct {
  uint32_t point_count;
  const InvariantPoint *points;
  uint64_t samples;
  bool is_cut_short; // by the deadline
  // The rest is for programs.
  uint32_t passed_count; // the runs learnt from
  uint32_t failed_count;
  uint32_t breach_count;
  const Breach *breaches;    // the first of each failing test that breaks a fact
  uint32_t challenge_count;  // fresh runs that ended cleanly
  uint32_t challenged_count; // facts that they put to the test
  uint32_t refuted_count;
  const Breach *refuted;
} Invariants;

// ---- Learning -----------------------------------------------------------------------------------

typedef struct {
  bool keeps_all;            // also what is implied, inherited, unrelated or thinly supported
  bool is_unsplit;           // no state-space partitioning
  const char *const *splits; // further conditions; ends with NULL, or is NULL
  bool challenges;           // with inputs near the passing tests
  const Suite *fresh;        // or NULL: further inputs to challenge with
  uint64_t seed;
} InvariantOptions;

// Learns from the tests that pass, and looks for a breach in each that fails. Fails only on a bad
// split.
const Invariants *invariants_of_program(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                                        const Judging *judging, const InvariantOptions *options,
                                        Diag *diag);

// Whether the path names a .dtrace or .decls file, gzipped or not.
bool invariants_is_trace(const char *path);
// `paths` ends with NULL.
const Invariants *invariants_of_traces(Arena *out, const char *const *paths,
                                       const InvariantOptions *options, const Deadline *deadline,
                                       Diag *diag);

// ---- Writing traces -----------------------------------------------------------------------------

// Runs the program and hands `write` its trace in Daikon's format 2.0, piece by piece.
RunState invariants_write_trace(Vm *vm, const Code *code, const RunSetup *setup,
                                void (*write)(void *context, Bytes piece), void *context);

#endif
