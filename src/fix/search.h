// The state of one search. Private to fix.
#ifndef DARN_FIX_SEARCH_H
#define DARN_FIX_SEARCH_H

#include "fix/wish.h"
#include "logic/linear.h"

enum { MOST_SOLUTIONS = 120, MOST_COST = 36 };
enum { BRIEF_STEPS = 2000000, NEARBY_COUNT = 48, NEARBY_STEPS = 400000, MOST_CHECKPOINTS = 12 };

// Something that a patch must satisfy: a test, or one half of a manipulation.
typedef struct {
  Test test;
  const Wish *wish; // then the test gives only the input
  bool is_prefix;   // the output need only begin as expected
  bool failed_at_first;
  uint64_t usual_steps; // what a sound run may be expected to take
} Goal;

// One run of one version on one goal.
typedef struct {
  bool passed;
  bool faulted;
  bool is_stuck;  // at a limit
  size_t matched; // bytes of the expected output, or cells of the wish
  uint64_t steps; // for a wish, as far as its visit
  float distance; // from passing: 0 to 1
  double gap;     // by how much the first wrong number is out; else NAN
  uint32_t hash;  // of all that it did
} Outcome;

// The program with a patch made, parsed and compiled.
typedef struct {
  Arena *arena; // NULL if all of it is borrowed
  Sources *sources;
  Program *program;
  const Code *code;
  Watch *watches; // by goal
} Build;

// A run of the target, paused.
typedef struct {
  Snapshot *snapshot;
  uint64_t steps;
  Bytes output;
  Watcher watcher;
} Checkpoint;

// The original, or an edited program that seemed closer and may be edited further.
typedef struct {
  Fix fix;
  uint32_t hash;           // of its behaviour
  double promise;          // lower is better
  bool takes_other_target; // than the quickest, in case no small edit can mend that
  uint64_t work;           // spent on it so far
  uint32_t band;           // of the next edits to try
  bool is_chosen;          // for the round in progress
  // The rest is set while it is open.
  Arena *arena;
  Build build;
  Outcome *outcomes;
  float distance;
  uint32_t target;       // the failing goal that its edits are aimed at
  Outcome first;         // its run on that goal, as far as the first wrong byte
  uint64_t *first_steps; // by node: 1 + the steps done there before it first ran, or 0
  bool *reached;         // by node, on inputs near the goals; made on first use
  float *site_costs;
  Evidence evidence;
  uint32_t study; // how much of `version_study` is done
  uint32_t checkpoint_count;
  Checkpoint checkpoints[MOST_CHECKPOINTS];
  uint32_t filling_count;
  const Filling *fillings;
} Version;

typedef enum { TRIAL_REFUTED, TRIAL_DIFFERENT, TRIAL_CLOSER, TRIAL_PASSED } TrialKind;

typedef struct Trial {
  const Edit *edit;
  Version *version;
  struct Trial *next; // of its family, whose first member stands for all of it
  TrialKind kind;
  float distance;
  uint32_t passed_count;
  uint32_t hash;
  uint64_t work;
} Trial;

// What a program does on the inputs near the tests.
typedef struct {
  uint32_t hashes[NEARBY_COUNT];
  uint32_t fault_count;
  uint32_t failed_count; // where the reference has said what is expected
} Behaviour;

// A patch that meets every goal as an overlay; it is not yet verified.
typedef struct {
  Fix fix;
  Behaviour behaviour;
  double own_score; // before it is compared with the others
} Solution;

typedef struct Search Search;

// One thread's tools.
typedef struct {
  Search *search;
  Vm *vm;
  Front *front;
  Arena *scratch;
  GString *output;
  Watcher watcher;
  LinearFitter *fitter; // while holes are being filled
  uint32_t *order;      // of the goals; the last to refute a candidate comes first
  uint64_t work;        // in steps, with a charge for each run and parse
} Worker;

struct Search {
  const FixRequest *request;
  Arena *out;
  Deadline deadline;
  Build original; // the user's text, whether or not it compiles
  uint32_t goal_count;
  Goal *goals;
  uint32_t worker_count;
  Worker *workers;
  Suite nearby; // from the reference, or else made with the first solution
  bool knows_usual;
  Behaviour usual;        // the original's
  bool ignores_reference; // it passes none of the tests
  Donor donor;
  const Story *stuck_story; // of the first test that ran long, if it never ended
  GArray *leads;
  GHashTable *lines; // on which edits were tried
  uint64_t candidates;
  uint64_t work;
  uint64_t opening_work; // what it takes to open a version
  uint32_t opened_count;
  uint64_t most_work; // or 0
  GArray *solutions;
  // The rest starts afresh when goals are added.
  Version *root;
  GPtrArray *versions;
  GHashTable *behaviours; // of the versions
  Fix best_partial;
  uint64_t starting_work;
  uint64_t solved_work; // when the first solution was found
};

// ---- run.c --------------------------------------------------------------------------------------

typedef struct {
  uint64_t steps;
  bool measures;            // go past the first wrong byte, to measure the distance
  const Observer *observer; // on a wish, one with any callback but `probe` replaces the watcher
  const Checkpoint *from;
  uint64_t until; // pause after this many steps, if it is not 0
} Running;

Outcome run_goal(Worker *worker, const Build *build, uint32_t goal, Running running);
Outcome run_test(Worker *worker, const Code *code, const Test *test, Running running);
uint64_t parse_work(const Search *search);
// False where the patched text is not a program.
bool build_open(Worker *worker, const Build *base, Patch patch, Build *build);
// An overlay where the edit has one. It lasts until the worker's next.
bool build_edit(Worker *worker, const Build *base, const Edit *edit, Build *build);
void build_close(Build *build);
uint32_t hash_mix(uint32_t hash, uint64_t more);

// ---- crew.c and trial.c -------------------------------------------------------------------------

// Fails only if no worker can be made.
bool crew_start(Search *search, uint32_t most_goals, Diag *diag);
void crew_stop(Search *search);
// Calls `job` on each item, with the worker's `work` at 0, until the deadline. A thread is started
// for each `least_share` items, as far as there are workers.
void crew_share(Search *search, const GPtrArray *items, uint32_t least_share,
                void (*job)(Worker *worker, void *item));
// A job: runs the family that this Trial heads. What comes of it does not depend on the worker.
void trial_run(Worker *worker, void *first);

// ---- version.c, study.c and holes.c -------------------------------------------------------------

// Runs every goal, and gathers what edits are generated from. False if it does not compile.
bool version_open(Worker *worker, Version *version);
void version_close(Version *version);
uint32_t version_failed_count(const Search *search, const Version *version);
// Does the groundwork that pays once edits of this cost are to be tried.
void version_study(Worker *worker, Version *version, float ceiling);
// The latest checkpoint before the edit could first matter, or NULL.
const Checkpoint *version_checkpoint(const Version *version, const Edit *edit);
// Runs the target with `change` applied to each value of the site.
Outcome version_probe(Worker *worker, const Version *version, const Node *site,
                      const Observer *change);
void holes_fill(Worker *worker, Version *version, bool with_sums);

// ---- explore.c, harvest.c and steer.c -----------------------------------------------------------

// Searches from the root, which is open and fails, adding to `solutions`.
void explore(Search *search);
// Keeps what a trial found: a solution, a lead, the best partial patch. Returns whether the edit
// makes a version worth editing further.
bool harvest_trial(Search *search, const Trial *trial);
// Makes versions of the most promising among such Trials, which are all of one version.
void harvest_versions(Search *search, GPtrArray *trials);
int solution_order(const void *left, const void *right);
// Where a place in the patched sources was in the original.
Span original_place(Patch patch, Span place);
// Whether the user lets the edit touch the lines that it does.
bool steer_allows(Search *search, const Version *version, const Edit *edit);
// Gives the fix its id, and says whether the user has rejected that.
bool steer_rejects(const Search *search, Fix *fix);

// ---- Judging solutions --------------------------------------------------------------------------

// From 0 for equal texts to 1 for unrelated ones.
float output_distance(Bytes output, Bytes expected);
// Of its words, so that spacing does not count.
uint32_t output_hash(const GString *output);
// Inputs that `code`, a sound program, reads as it reads the tests. They have no expected output.
Suite nearby_inputs(Search *search, const Code *code, uint32_t wanted);
// Scores a solution, whose last edit is `edit`, by how it behaves.
void rank_solution(Search *search, Version *version, const Edit *edit, const Build *build,
                   Solution *solution);
// Scores the solutions by how they agree, and sorts them.
void rank_solutions(Search *search);
// Among the best few, puts last those that break what the passing tests showed to be invariant.
void conform_solutions(Search *search);
// The Hamming distance between the traces of the two, each of so many steps, plus the difference in
// their lengths.
uint64_t trace_distance(Search *search, uint32_t goal, const Build *builds[2],
                        const uint64_t steps[2]);
// Sets `why` for each of its edits.
void explain_fix(Search *search, Fix *fix);
// Takes an edit off the list, and numbers the rest anew. The text stays.
void forget_edit(Arena *out, Fix *fix, uint32_t edit);
// Parses the fix's text and runs every goal on it; drops edits that are not needed.
bool verify_fix(Search *search, Fix *fix);

// ---- reference.c --------------------------------------------------------------------------------

// Has the reference say what the tests that lack an output, and inputs near them, should give.
bool reference_consult(Search *search, Diag *diag);
// Adds as goals a few small inputs on which `code` and the reference differ; returns how many.
uint32_t reference_refute(Search *search, const Code *code, uint32_t most);
// Finds which of the reference's variables play the part of which of the program's.
void reference_map(Search *search);

#endif
