// Runs as formulas: which statements could mend a failing test, and at what risk to passing ones.
#ifndef DARN_LOGIC_H
#define DARN_LOGIC_H

#include "suite/suite.h"

// ---- Sites and probes ---------------------------------------------------------------------------

typedef enum {
  SITE_STATEMENT, // its values may become anything, afresh each time that it runs
  SITE_MACRO,     // a constant's #define: one value for all its uses
  // The rest are places for an edit.
  SITE_OFF_BY_ONE,
  SITE_RELATION,
  SITE_JUNCTION,
} SiteKind;

typedef struct {
  SiteKind kind;
  const Node *node;   // for a macro, its first use
  const Macro *macro; // or NULL
  Span span;          // what to blame
} Site;

// One value of a site. The NODE_PROBE that shows it holds its index.
typedef struct {
  uint32_t site;
  const Node *node;   // whose value it is; for `i++` the step, whose value here is its 1
  const Node *parent; // that takes the value
  Scalar scalar;
  bool is_condition; // so it is 0 or 1
  bool is_inner;     // it only feeds another probe of its statement
} Probe;

typedef struct {
  const Code *code; // means what the program does, until an observer changes a probe
  uint32_t site_count;
  const Site *sites;
  uint32_t count;
  const Probe *probes;
} Probes;

// A value that is read straight from the input gets no probe, since the input is not in question.
const Probes *logic_place_probes(Arena *out, const Code *code, bool with_edits);
// Whether it is the 1 of `i++` or `i--`.
bool logic_probe_steps(const Probe *probe);
// What to call the value in a sentence: the variable that it sets, or else its own text.
const char *logic_probe_name(Arena *out, const Program *program, const Probe *probe);

// ---- Tests as formulas --------------------------------------------------------------------------

typedef struct Logic Logic;

typedef struct {
  uint64_t terms; // in the formulas given to the solver
  uint32_t checks;
  double seconds; // in the solver
} LogicCost;

// Borrows all three. The deadline is that of `judging`. Fails where Z3 cannot be loaded.
Logic *logic_new(Vm *vm, const Probes *probes, const Judging *judging, Diag *diag);
void logic_free(Logic *logic);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Logic, logic_free)

// Adds a test that the program must come to pass. False where its run is too long for a formula, or
// does something that formulas lack.
bool logic_add_goal(Logic *logic, const Test *test);
// Works out why a passing test passes, for roadblocks and summaries. False likewise.
bool logic_add_proof(Logic *logic, const Test *test);
LogicCost logic_cost(const Logic *logic);

// ---- Correction sets ----------------------------------------------------------------------------

typedef enum {
  ANSWER_NO,
  ANSWER_YES,     // and the machine has confirmed it
  ANSWER_UNKNOWN, // no way was found, but the formula or the search was incomplete
} Answer;

// Part of the reason why a passing test passes, as C expressions.
typedef struct {
  const Test *test;
  const char *given; // what the rest of the state satisfies; NULL if nothing is asked of it
  const char *kept;  // what the statement's value should go on satisfying
} Roadblock;

enum { LOGIC_LARGEST_SET = 3 };

// A set of sites whose values can be changed so that goals pass.
typedef struct {
  uint32_t count;
  uint32_t sites[LOGIC_LARGEST_SET];
  // What it first changes a value to, and how many it changes in that run.
  uint32_t probe;
  Value wanted;
  uint32_t change_count;
  uint32_t broken_count; // as few as can be
  const Roadblock *broken;
} Correction;

// Whether one site can mend one goal. Goals count from 0, in the order of their adding.
Answer logic_correct(Logic *logic, Arena *out, uint32_t goal, uint32_t site,
                     Correction *correction);
// Fills `corrections` with minimal ones of two and then three of the `soft` sites that mend every
// goal. Each names a site that no earlier one does. False if the search was cut short.
bool logic_correct_together(Logic *logic, Arena *out, const bool *soft, GArray *corrections);

// ---- Repair -------------------------------------------------------------------------------------

typedef struct {
  uint32_t site;
  Operator operation; // the new one; for an off-by-one, whether 1 is added or subtracted
} Choice;

typedef struct {
  uint32_t count;
  Choice choices[LOGIC_LARGEST_SET];
} Repair;

// Offers sets of edits that make every goal pass: the smallest first, and among those the ones that
// break the fewest proofs. It ends when `take`, given all that are equally good, returns true.
// Returns false if the search was cut short. The probes must have been placed with edits.
bool logic_repair(Logic *logic, bool (*take)(void *context, const Repair *repairs, uint32_t count),
                  void *context);

#endif
