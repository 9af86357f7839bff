// Moments of a run, the user's expressions at them, and what lies behind a value.
#ifndef DARN_TRACE_H
#define DARN_TRACE_H

#include "vm/vm.h"

// ---- Lines and visits ---------------------------------------------------------------------------

// A line on which steps begin. It holds no node, so it serves for every overlay on its program.
typedef struct {
  uint32_t number;
  Span span;
  // The user named a function's header, so each call's first step is a visit, and nothing else is.
  bool is_entry;
} Line;

// Where a step is shown: its own span, or the closing brace for a function's body.
Span trace_step_span(const Node *step);
// Whether the step is the user's: neither a static initializer nor a part of `--call`.
bool trace_step_is_shown(const Program *program, const Node *step);
// A line with no step of its own stands for the statement that it continues, the entry of the
// function whose header it is, or else the next step in its function.
bool trace_line_at(const Program *program, uint32_t file, uint32_t number, Line *line, Diag *diag);
// Likewise for "12", "list.c:12" or a function's name.
bool trace_line_parse(const Program *program, const char *text, Line *line, Diag *diag);

// Counts the visits of one line. Set the first three fields, zero the rest, and call the functions
// below from an observer's `step`, `enter` and `leave`. Copy it along with a snapshot.
typedef struct {
  const Program *program;
  const Vm *vm;
  Line line;
  uint64_t count;
  const Node *previous; // the last step of the current call
} Visits;

// Whether this step begins a visit, which `count` then includes.
bool trace_visits_step(Visits *visits, const Node *step);
void trace_visits_enter(Visits *visits);
void trace_visits_leave(Visits *visits);

// ---- Moments ------------------------------------------------------------------------------------

#define TRACE_LAST_VISIT UINT64_MAX

// A number from 1, or "last".
bool trace_visit_parse(const char *text, uint64_t *visit, Diag *diag);

typedef struct {
  uint64_t visit; // never TRACE_LAST_VISIT
  uint64_t steps; // done before it, as for vm_run_until
  uint32_t frame;
  const Node *step;
} Moment;

typedef enum {
  MOMENT_FOUND,     // the machine is paused there
  MOMENT_MISSING,   // the run exits first
  MOMENT_CUT_SHORT, // vm_fault ends the run first
} MomentSearch;

// Runs from the start. Short of MOMENT_FOUND, `diag` says what is available, `moment->visit` is how
// many visits there were, and `moment->step` is a step on the line, in whose scope names can be
// parsed.
MomentSearch trace_find_moment(Vm *vm, const Code *code, const RunSetup *setup, Line line,
                               uint64_t visit, Moment *moment, Diag *diag);

// ---- The user's expressions ---------------------------------------------------------------------

// Appends the variables that can be named just before `step`, innermost first.
void trace_visible_variables(const Program *program, const Node *step, GPtrArray *variables);
// An expression with no effects, in the scope of `step`, for vm_evaluate and vm_evaluate_place. Its
// nodes have no id and no span. A string is a NODE_STRING that the machine does not hold, so take
// its bytes from the node.
const Node *trace_parse_expression(Arena *out, const Program *program, const Node *step,
                                   const char *text, Diag *diag);

// ---- Calling one function -----------------------------------------------------------------------

// A copy of the program's sources whose runs start with `call`, such as "f({9, 5, 6}, 3)". The
// user's files keep their numbers and their text; a generated unit follows them.
Sources *trace_call_sources(const Program *program, const char *call, Diag *diag);
// Whether the span is in that generated unit, which no edit should touch.
bool trace_is_generated(const Sources *sources, Span span);

// ---- Slices -------------------------------------------------------------------------------------

typedef enum {
  SLICE_OF_VALUES, // `expressions`, once `steps` steps are done
  SLICE_OF_OUTPUT, // byte `offset` of standard output; past its end, why no more was printed
  SLICE_OF_FAULT,  // whatever ends the run
} SliceKind;

typedef struct {
  SliceKind kind;
  uint64_t steps;
  const Node *const *expressions; // in the scope of the newest frame
  uint32_t expression_count;
  uint64_t offset;
  bool with_position;  // for values: also why the run is at that step
  bool with_potential; // also tests and stores that could have changed a value, and did not
} Criterion;

typedef enum __attribute__((packed)) {
  EVENT_CRITERION, // `node` is the step, or the call that printed
  EVENT_WRITE,     // an assignment, `++`, `--`, a NODE_DECLARE or a call of the library
  EVENT_ARGUMENT,  // the argument that sets a parameter
  EVENT_RETURN,    // the `return`, or the body
  EVENT_CALL,      // a call of one of the program's functions
  EVENT_BRANCH,    // the condition of an `if`, a loop or a `switch`
  EVENT_INPUT,     // the call that read the bytes of standard input that `location` numbers
} EventKind;

typedef enum __attribute__((packed)) { CAUSE_DATA, CAUSE_CONTROL, CAUSE_POTENTIAL } CauseKind;

typedef struct {
  uint32_t event; // an index in the slice
  CauseKind kind;
} Cause;

typedef struct {
  EventKind kind;
  bool holds; // for a branch
  // Early in a long run, one event stands for every time that its node ran, and tells of the last.
  bool is_merged;
  uint32_t distance; // in causes, from the criterion
  const Node *node;
  uint64_t step;     // it happens between `step` and `step + 1` steps done
  Location location; // for a write or an argument
  uint32_t cause_count;
  const Cause *causes;
} Event;

#define SLICE_OUTSIDE UINT32_MAX

typedef struct {
  uint32_t count;
  const Event *events; // nearest first; the first is the criterion
  // By node id, for each event's node, its parts and its statement; else SLICE_OUTSIDE. All the
  // times that a node ran count as one here, so a long loop puts nothing far away.
  const uint32_t *distances;
} Slice;

// Runs from the start. Fails if the deadline passes, or the run never comes to the criterion.
const Slice *trace_slice(Arena *out, Vm *vm, const Code *code, const RunSetup *setup,
                         const Criterion *criterion, Diag *diag);

#endif
