// The search for the smallest patch that makes a program do what is asked of it.
#ifndef DARN_FIX_H
#define DARN_FIX_H

#include "edit/edit.h"
#include "front/front.h"
#include "suite/suite.h"

enum { FIX_MOST_EDITS = 8, FIX_DEFAULT_STEPS = 100000000 };

typedef struct {
  const Code *code;
  const FrontOptions *front_options;
  Limits limits;
  Judging judging; // its deadline ends the search
  const Suite *suite;
  uint32_t jobs;
  uint32_t patches; // how many are wanted
  uint64_t seed;
  // Called now and then, on the caller's thread; or NULL.
  void (*progress)(void *context, uint64_t candidates);
  void *context;
} FixRequest;

typedef enum { FIX_FIXED, FIX_PARTIAL, FIX_NOT_FOUND, FIX_NOTHING_TO_FIX } FixStatus;

typedef struct {
  EditKind kind;
  float cost;
  Span place; // in the original sources
} FixEdit;

// It has been parsed afresh from its text and run on every test.
typedef struct {
  Patch patch;
  double cost;
  uint32_t edit_count;
  FixEdit edits[FIX_MOST_EDITS];
  uint32_t passed_count;
} Fix;

typedef struct {
  FixStatus status;
  uint32_t test_count;
  uint32_t failed_count;
  const Story *story; // of a failing test, or NULL
  uint32_t fix_count;
  const Fix *fixes; // best first
  uint64_t candidates;
  bool ran_out_of_time;
} FixResult;

// Fails only where the host will not provide a machine.
const FixResult *fix_search(Arena *out, const FixRequest *request, Diag *diag);

#endif
