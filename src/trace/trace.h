// Recording a run, finding its moments, and telling what happened and why.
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

// One that the program defines; the error lists them.
const Function *trace_find_function(const Program *program, const char *name, Diag *diag);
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
  uint32_t order;    // among the events of its step
  Location location; // for a write or an argument; for a return, only its frame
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

// ---- Recordings ---------------------------------------------------------------------------------

// A run that can be taken up again at any step. It borrows the machine, the code, and what `setup`
// points at; others may use the machine between seeks.
typedef struct Recording Recording;

typedef struct {
  uint64_t steps;
  const Diag *fault; // or NULL
  int exit_status;
  Bytes input; // as far as the program asked for it
  Bytes output;
} Ending;

// A run that faults or meets a limit is recorded up to there.
Recording *trace_record(Vm *vm, const Code *code, const RunSetup *setup);
void trace_recording_free(Recording *recording);
const Ending *trace_ending(const Recording *recording);
// Leaves the machine with that many steps done, or at the end of the run.
void trace_seek(Recording *recording, uint64_t steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, trace_recording_free)

// ---- States -------------------------------------------------------------------------------------

// A variable, a heap block, or a part of one.
typedef struct StateCell {
  const char *name; // NULL for an array's element
  const Type *type;
  const char *text;
  uint64_t address; // 0 in a register
  bool is_unset;
  uint64_t target; // where a pointer points, or 0
  bool is_dangling;
  uint32_t part_count; // fewer than an array has, if it is long
  const struct StateCell *parts;
} StateCell;

typedef struct {
  const Function *function;
  const Node *step;
  uint32_t variable_count;
  const StateCell *variables;
} CallState;

typedef struct {
  StateCell cell;    // typed by the first pointer that reaches it
  const Node *birth; // the call that made it
  uint64_t size;
} HeapBlock;

typedef struct {
  uint64_t steps; // done
  const Ending *ending;
  uint32_t depth;
  uint32_t call_count; // the newest calls, outermost first
  const CallState *calls;
  uint32_t global_count;
  const StateCell *globals;
  uint32_t block_count; // the live blocks that the cells above reach, nearest first
  const HeapBlock *blocks;
  bool has_more_blocks;
  uint64_t input_position;
  uint64_t output_position;
} StepState;

// Seeks, and describes at most `most` calls, blocks, and elements of each array.
const StepState *trace_state(Arena *out, Recording *recording, uint64_t steps, uint32_t most);

// ---- Tables of steps ----------------------------------------------------------------------------

typedef struct {
  const char *name;
  const char *value;
  const Node *writer; // NULL for a parameter or a watched expression
  Location location;
} NamedValue;

typedef enum {
  ROW_STEP,
  ROW_CALL,   // `changes` are the parameters
  ROW_RESUME, // the rest of a step, after a call
  ROW_FOLD,   // `count` passes of the loop `node`
  ROW_GAP,    // `count` steps that there is no room for
} RowKind;

typedef struct {
  RowKind kind;
  uint32_t depth;
  uint64_t step;      // from 1
  uint64_t last_step; // of a fold or a gap
  uint64_t count;
  const Function *function;
  const Node *node;
  bool is_test;
  bool holds;
  const char *result; // that it returns, or NULL
  Bytes input;        // that it reads and prints, cut if long
  Bytes output;
  uint32_t change_count;
  const NamedValue *changes;
} StepRow;

typedef struct {
  uint64_t from; // steps, from 1; both ends are included
  uint64_t to;
  const Function *function;   // or NULL
  const char *const *watches; // ends with NULL, or is NULL
  uint64_t most_steps;        // to show; the first and the last are kept
  bool folds;                 // long loops, unless something is watched
  const Deadline *deadline;
} Narrowing;

typedef struct {
  uint32_t count;
  const StepRow *rows;
  const Ending *ending;
} StepTable;

// Fails on a watch that means nothing anywhere in the program, or if the deadline passes.
const StepTable *trace_table(Arena *out, Recording *recording, const Narrowing *narrowing,
                             Diag *diag);

// ---- Explanations -------------------------------------------------------------------------------

// What was asked, for a report's first lines.
typedef struct {
  SliceKind kind;
  const Ending *ending;
  uint64_t offset;
  uint64_t visit; // or 0
  uint32_t value_count;
  const NamedValue *values;
} Question;

typedef struct {
  const Event *event;
  const char *name;  // that is set, or NULL
  const char *value; // that is set or returned, or NULL
  Bytes input;
  uint32_t times; // that its node is in the slice
  uint32_t cause_count;
  const Cause *causes; // those that are shown; `event` is an index among the reasons
} Reason;

typedef struct {
  uint32_t count;
  const Reason *reasons; // in order of time; the last is the criterion
  uint32_t omitted;      // events
  uint32_t line_count;
  const Span *lines; // of the whole slice, in order
} Explanation;

// The nearest events of a slice of the recorded run, and only a few for any one node.
const Explanation *trace_explain(Arena *out, Recording *recording, const Slice *slice,
                                 uint32_t most);

#endif
