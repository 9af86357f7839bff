// Private to invariants: which points a C program has, and how their values are read from a run.
#ifndef DARN_INVARIANTS_PLAN_H
#define DARN_INVARIANTS_PLAN_H

#include "invariants/model.h"

// ---- Data flow ----------------------------------------------------------------------------------

// Classes of values that meet, numbered from 1.
typedef struct Dataflow Dataflow;

Dataflow *dataflow_new(const Program *program);
void dataflow_free(Dataflow *flow);
// Of a Variable, or of a Function's result.
int32_t dataflow_of(Dataflow *flow, const void *holder);
int32_t dataflow_of_field(Dataflow *flow, const Field *field);
// Of what a pointer or an array holds, and of its indices.
int32_t dataflow_of_elements(Dataflow *flow, int32_t class);
int32_t dataflow_of_indices(Dataflow *flow, int32_t class);
bool dataflow_is_indexed(Dataflow *flow, int32_t class);

// ---- Plans --------------------------------------------------------------------------------------

enum { MOST_VARIABLES = 64, MOST_ELEMENTS = 4096 };

// The way to a value: a variable, a function's result, or a step on from another value.
typedef struct Route {
  const struct Route *holder;
  const Variable *variable;
  const Field *field; // of the holder; with neither this nor a variable, what it points at
  const Type *type;
} Route;

// How one of a point's variables is read.
typedef struct {
  const Route *route;
  bool is_sequence; // a string or an array, which the route is or points at
  const Type *element;
  uint64_t stride;
  uint64_t offset; // of the element within the stride
  // What it was last read from and what that gave, since most arrays seldom change.
  GString *bytes;
  Datum datum;
} Probe;

typedef struct {
  Point *point;
  GArray *probes; // one for each variable
} Site;

typedef struct {
  Site enter;
  Site exit;
  const Variable *receiver; // the parameter that holds its struct, or NULL
  Point *object;            // of that struct
  GPtrArray *reach;         // itself, and the functions that it calls, however indirectly
  GHashTable *statics;      // the globals that those name
} Routine;

typedef struct {
  Model *model;
  const Program *program;
  Dataflow *flow;
  Routine *routines; // by function
  Site **loops;      // by the node of a loop's condition
  GPtrArray *sites;
  GHashTable *objects; // Points, by name
  uint32_t loop_count;
} Plan;

Plan *plan_new(Model *model, const Program *program);
void plan_free(Plan *plan);
// Finds the chains of tests, and gives each to the points that it divides.
void plan_add_chains(Plan *plan);
// The way from a struct parameter to its fields: "s->" or "s.".
const char *plan_receiver(const Plan *plan, const Variable *parameter);
// Adds the scalars, strings and arrays that can be reached from `route`, as variables like `model`.
void site_add(Plan *plan, Site *site, const Route *route, const char *name, int32_t flow,
              Term model);
// Likewise for a struct's fields, each named `prefix` and then as in the struct.
void site_add_fields(Plan *plan, Site *site, const Route *route, const char *prefix, Term model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

// ---- Watching -----------------------------------------------------------------------------------

typedef struct {
  const Routine *routine;
  uint64_t number;
  uint32_t depth;
  guint start; // of its values at entry
} Call;

typedef struct {
  Plan *plan;
  Vm *vm;
  // `entry` is NULL but at an exit.
  void (*take)(void *context, Point *point, const Datum *values, const Datum *entry);
  void *context;
  const Deadline *deadline;
  // The sample in progress.
  const Site *site;
  Value result;
  uint64_t call; // its number
  // Calls in progress, and their values at entry.
  GArray *calls;
  GArray *values;
  uint64_t call_count;
  uint64_t sample_count;
  bool is_late;
} Watcher;

// The observer borrows `watcher`. Call `watcher_finish` after each run.
Observer watcher_start(Watcher *watcher);
void watcher_finish(Watcher *watcher);
// Where a variable of the sample in progress lives.
bool watcher_locate(const Watcher *watcher, uint32_t variable, Location *location);

// An input near one of the tests'.
Test mutate_test(Arena *out, GRand *random, const GPtrArray *tests);

#endif
