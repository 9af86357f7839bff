// Ranking the lines that may be to blame for failing tests.
#ifndef DARN_LOCATE_H
#define DARN_LOCATE_H

#include "logic/logic.h"

typedef enum { LOCATE_AUTO, LOCATE_SPECTRUM, LOCATE_MAXSAT, LOCATE_REGRESSION } LocateMethod;

// How far an edit got in a search for a patch.
typedef struct {
  Span place;
  const char *mistake; // that it mends: "a constant is wrong"
  double cost;         // with the edits before it
  uint32_t edit_count; // likewise
  float progress;      // the share of the way to passing; 1 if all tests then pass
  bool is_chosen;      // it is in the best patch
} Lead;

typedef struct {
  Vm *vm;
  const Code *code;
  const Suite *suite;
  Judging judging; // near its deadline, lines are ranked with what is known
  LocateMethod method;
  uint32_t lead_count; // for LOCATE_AUTO
  const Lead *leads;
} LocateRequest;

// What LOCATE_AUTO weighs; each is from 0 to 1. docs/locate.md says how the weights were fitted.
#define LOCATE_SIGNALS(X) /* signal, name, weight */ \
  X(OCHIAI, "ochiai", 1.0)                           \
  X(REACHED, "reached", 0.5)                         \
  X(UNPROVEN, "unproven", 0.4)                       \
  X(SLICED, "sliced", 0.1)                           \
  X(NEAR, "near", 0.6)                               \
  X(PRINTER, "printer", 0)                           \
  X(WRONG_TEXT, "wrong_text", 0)                     \
  X(FAULT, "fault", 0)                               \
  X(FAULT_NOTE, "fault_note", 0)                     \
  X(MENDS, "mends", 0.4)                             \
  X(ADVANCES, "advances", 0.8)                       \
  X(MENDS_SAFELY, "mends_safely", 1.0)               \
  X(MENDS_ALIKE, "mends_alike", 0.5)                 \
  X(UNBLOCKED, "unblocked", 2.5)                     \
  X(PATCH, "patch", 1.8)                             \
  X(CHEAP_PATCH, "cheap_patch", 0.5)                 \
  X(CHOSEN, "chosen", 1.2)                           \
  X(PROGRESS, "progress", 0)                         \
  X(CHEAP_PROGRESS, "cheap_progress", 1.2)           \
  X(PRINTS, "prints", 0.9)                           \
  X(READS, "reads", -0.2)                            \
  X(TESTS, "tests", -0.2)                            \
  X(LOOPS, "loops", 0.3)                             \
  X(ASSIGNS, "assigns", -0.1)                        \
  X(DECLARES, "declares", -0.8)                      \
  X(RETURNS, "returns", -0.3)                        \
  X(DEFINES, "defines", 0)                           \
  X(LENGTH, "length", 0.6)

#define AS_SIGNAL(signal, name, weight) SIGNAL_##signal,
typedef enum { LOCATE_SIGNALS(AS_SIGNAL) SIGNAL_COUNT } Signal;
#undef AS_SIGNAL

typedef struct {
  uint32_t file;
  uint32_t line;
  double score; // from 0 to 1; equal scores are ties
  const char *reason;
  uint32_t roadblock_count; // that a mend here breaks
  const Roadblock *roadblocks;
  float signals[SIGNAL_COUNT];
} Suspect;

typedef struct {
  LocateMethod method;
  uint32_t test_count;
  uint32_t failed_count;
  const Story *story; // of a failing test, or NULL
  uint32_t count;
  const Suspect *suspects;  // the likeliest first
  const char *const *notes; // sentences on what the ranking lacks; ends with NULL
  LogicCost cost;
} LocateResult;

// Fails only where Z3 is needed and cannot be loaded.
const LocateResult *locate_rank(Arena *out, const LocateRequest *request, Diag *diag);

// For each node, from 0 to 1: how likely it is that an edit there mends the failing test `target`.
// It is 0 where that test goes wrong before it gets there, and 1 for the likeliest node. It needs
// no solver and only a few runs of each test, within the step limit of `judging`. `passed` says
// which tests pass.
const float *locate_suspicion(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                              const Judging *judging, const bool *passed, uint32_t target);

#endif
