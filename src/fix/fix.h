// The search for the smallest patch that makes a program do what is asked of it.
#ifndef DARN_FIX_H
#define DARN_FIX_H

#include "edit/edit.h"
#include "front/front.h"
#include "suite/suite.h"

enum {
  FIX_MOST_EDITS = 8,
  FIX_DEFAULT_STEPS = 50000000,
  FIX_MOST_TOUCHED = 192 << 20,
  FIX_ID_SIZE = 7
};

// ---- Patches ------------------------------------------------------------------------------------

typedef struct {
  EditKind kind;
  float cost;
  Span place;      // in the original sources
  const char *why; // a sentence, from the values of a run; or NULL
} FixEdit;

typedef struct {
  Patch patch;
  char id[FIX_ID_SIZE]; // a hash of its text, by which it can be rejected
  double cost;          // syntactic: the sum of its edits' costs
  uint64_t distance; // semantic: how many steps of the manipulated runs it changes, adds or drops
  double score;      // by which it is ranked: both, weighted, and what nearby inputs showed
  uint32_t edit_count;
  FixEdit edits[FIX_MOST_EDITS];
  uint32_t passed_count; // of the tests and manipulations
} Fix;

// ---- Asking -------------------------------------------------------------------------------------

typedef struct {
  const char *name;  // an lvalue, or "return"
  const char *value; // NULL to keep the one that it had
} Setting;

// "On this input, the run should have been like this."
typedef struct {
  Bytes input;
  const char *const *arguments;
  const char *at;    // a line, as `--at` takes it; NULL if only the output is edited
  const char *visit; // NULL for the first
  uint32_t setting_count;
  const Setting *settings;
  Bytes output; // how it should begin; its data is NULL if that is free
} Manipulation;

typedef struct {
  uint32_t file;
  uint32_t first;
  uint32_t last;
} LineRange;

typedef struct {
  uint32_t count;
  const LineRange *ranges;
} Lines;

typedef struct {
  const Code *code;
  // For a program that did not compile: its text, and the patch that made `code` of it. Else zero.
  const Sources *sources;
  Fix start;
  const Diag *compile_error; // its first
  const FrontOptions *front_options;
  Limits limits;
  Judging judging;    // its deadline ends the search
  const Suite *suite; // or NULL
  uint32_t manipulation_count;
  const Manipulation *manipulations;
  const Code *reference; // a program that is known to be right, or NULL
  Lines only_lines;      // none means all
  Lines locked_lines;
  const char *const *rejected; // ids; ends with NULL, or is NULL
  double syntactic_weight;     // 0 for both means 1 for both
  double semantic_weight;
  uint32_t jobs;
  uint32_t patches; // how many are wanted
  uint64_t seed;
  uint64_t most_work; // about as many steps; 0 to search until the deadline
  // Called now and then, on the caller's thread; or NULL.
  void (*progress)(void *context, uint64_t candidates);
  void *context;
} FixRequest;

// ---- The answer ---------------------------------------------------------------------------------

typedef enum { FIX_FIXED, FIX_PARTIAL, FIX_NOT_FOUND, FIX_NOTHING_TO_FIX } FixStatus;

// The best that edits of one kind on one line did, alone or after others.
typedef struct {
  FixEdit edit;
  double cost;         // with the edits before it
  uint32_t edit_count; // likewise
  float progress;      // the share of the way to passing that it went; 1 if all tests then pass
} FixLead;

// What the original did at a manipulation.
typedef struct {
  Span line; // nowhere for an edit of the output
  uint64_t visit;
  const char *asked; // "`max` is 5 and should be 9"
  const Diag *fault; // that ended the run before that visit, or NULL
  bool holds;
} WishReport;

// An input on which the best patch and its nearest rival differ.
typedef struct {
  Test test;
  Fix rival;
  Bytes outputs[2];
} Dilemma;

typedef struct {
  FixStatus status;
  const Diag *compile_error; // or NULL; the counts that follow are from after it is mended
  uint32_t test_count;
  uint32_t failed_count;
  const Story *story;      // of a failing test, or NULL
  bool story_is_generated; // no test failed, and this input was found with the reference
  uint32_t wish_count;
  const WishReport *wishes;
  uint32_t fix_count;
  const Fix *fixes;       // best first; each was parsed afresh from its text and run on everything
  const Dilemma *dilemma; // or NULL
  // With a reference: the inputs that were generated, and those on which the first patch agrees.
  uint32_t generated_count;
  uint32_t agreed_count;
  bool ignored_reference; // it passes none of the tests, so it was not used as an oracle
  uint32_t lead_count;
  const FixLead *leads;
  uint64_t candidates;
  uint32_t line_count; // on which edits were tried
  bool ran_out_of_time;
} FixResult;

// Fails on a manipulation that names what the run does not have, or a reference that fails.
const FixResult *fix_search(Arena *out, const FixRequest *request, Diag *diag);

#endif
