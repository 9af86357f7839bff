// The state of one search. Private to fix.
#ifndef DARN_FIX_SEARCH_H
#define DARN_FIX_SEARCH_H

#include "fix/fix.h"

// One run of one version on one test.
typedef struct {
  bool passed;
  bool faulted;
  bool is_stuck; // at a limit
  uint32_t fault_offset;
  size_t matched; // bytes of the expected output
  uint64_t steps;
  float distance; // from passing: 0 to 1
  uint32_t hash;  // of all that it did
} Outcome;

// The program with a patch made, parsed and compiled.
typedef struct {
  Arena *arena;
  Sources *sources;
  Program *program;
  const Code *code;
} Build;

// The original, or an edited program that seemed closer and may be edited further.
typedef struct {
  Fix fix;
  uint32_t hash;  // of its behaviour
  double promise; // lower is better
  uint32_t band;  // of the next edits to try
  // The rest is set while it is open.
  Build build;
  Outcome *outcomes;
  float distance;
  uint32_t target;     // the failing test that its edits are aimed at
  uint32_t first_hash; // of its run on that test, as far as the first wrong byte
  float *site_costs;
  Evidence evidence;
} Version;

typedef enum { TRIAL_REFUTED, TRIAL_DIFFERENT, TRIAL_CLOSER, TRIAL_PASSED } TrialKind;

typedef struct {
  const Edit *edit;
  TrialKind kind;
  float distance;
  uint32_t passed_count;
  uint32_t hash;
  uint64_t work;
} Trial;

typedef struct Search Search;

// One thread's tools.
typedef struct {
  Search *search;
  Vm *vm;
  Front *front;
  Arena *scratch;
  GString *output;
  uint32_t *order; // of the tests; the last to refute a candidate comes first
  uint64_t work;   // in steps, with a charge for each run and parse
} Worker;

struct Search {
  const FixRequest *request;
  const Sources *sources;
  Arena *out;
  Deadline deadline;
  uint32_t test_count;
  uint64_t *usual_steps; // by test: what a sound run may be expected to take
  uint32_t worker_count;
  Worker *workers;
  Version *root;
  GPtrArray *versions;
  GHashTable *behaviours; // of the versions
  GArray *solutions;      // Fixes, not yet verified
  Fix best_partial;
  uint64_t candidates;
  uint64_t work;
  uint64_t solved_work; // when the first solution was found
};

// ---- trial.c ------------------------------------------------------------------------------------

typedef struct {
  uint64_t steps;
  bool measures; // go past the first wrong byte, to measure the distance
  const Observer *observer;
} Running;

Outcome trial_run(Worker *worker, const Code *code, uint32_t test, Running running);
// Runs the edits in parallel. What comes of each does not depend on the number of threads.
void trial_run_all(Search *search, const Version *version, Trial *trials, uint32_t count);
// False where the patched text is not a program.
bool build_open(Worker *worker, const Sources *sources, Patch patch, Build *build);
void build_close(Build *build);

// ---- version.c ----------------------------------------------------------------------------------

// Runs every test, and gathers what edits are generated from. False if it does not compile.
bool version_open(Search *search, Version *version);
void version_close(Search *search, Version *version);
uint32_t version_failed_count(const Search *search, const Version *version);

// ---- distance.c, rank.c and verify.c ------------------------------------------------------------

// From 0 for equal texts to 1 for unrelated ones.
float output_distance(Bytes output, Bytes expected);
// Adds to the cost of solutions that misbehave on inputs near the tests.
void rank_solutions(Search *search);
// Parses the fix's text and runs every test on it; drops edits that are not needed.
bool verify_fix(Search *search, Fix *fix);

#endif
