// A table of steps. Putting a step into words costs far more than running it, so one walk over the
// run only chooses the steps to show, and a second describes those.
#include "trace/change.h"
#include "trace/recording.h"
#include "trace/watch.h"

enum { MOST_CHANGES = 12, MOST_BYTES = 200 };

// A write, whose value is read when its row ends.
typedef struct {
  NamedValue change;
  Place place;
} Pending;

typedef struct {
  Arena *out;
  Recording *recording;
  Vm *vm;
  const Narrowing *narrowing;
  uint32_t watch_count;
  Watch *watches;
  bool shows_generated;
  // The first walk fills `chosen`, whose second half is a ring of the latest.
  GArray *folds;
  guint next_fold;
  GArray *chosen;
  uint64_t chosen_count;
  uint64_t last_chosen;
  // The second walk fills `rows`, which is NULL until then.
  GArray *rows;
  GString *output;
  // The row in progress.
  bool is_open;
  StepRow row;
  uint32_t pending_count;
  Pending pending[MOST_CHANGES];
} Walk;

// ---- Choosing steps -----------------------------------------------------------------------------

static bool is_folded(Walk *walk, uint64_t step) {
  while (walk->next_fold < walk->folds->len &&
         g_array_index(walk->folds, Fold, walk->next_fold).end < step)
    walk->next_fold++;
  return walk->next_fold < walk->folds->len &&
         g_array_index(walk->folds, Fold, walk->next_fold).begin < step;
}

static uint64_t head_size(const Walk *walk) {
  return walk->narrowing->most_steps / 2;
}

static guint slot_of(const Walk *walk, uint64_t rank) {
  uint64_t head = head_size(walk);
  return (guint)(rank < head ? rank : head + (rank - head) % (walk->narrowing->most_steps - head));
}

static void choose(Walk *walk, uint64_t step) {
  if (step == walk->last_chosen || is_folded(walk, step))
    return;
  guint slot = slot_of(walk, walk->chosen_count++);
  if (slot == walk->chosen->len)
    g_array_set_size(walk->chosen, slot + 1);
  g_array_index(walk->chosen, uint64_t, slot) = walk->last_chosen = step;
}

// ---- Rows ---------------------------------------------------------------------------------------

static bool is_watched(Walk *walk, const Location *bytes) {
  for (uint32_t index = 0; index < walk->watch_count; index++) {
    const Node *expression =
        watch_expression(walk->out, walk->recording->program, walk->vm, &walk->watches[index]);
    if (expression && watch_covers(walk->vm, expression, bytes))
      return true;
  }
  return !walk->watch_count;
}

static uint32_t add_writes(Walk *walk, NamedValue *changes) {
  uint32_t count = 0;
  for (uint32_t index = 0; index < walk->pending_count; index++) {
    const Pending *pending = &walk->pending[index];
    ObjectView object = {.is_live = true};
    if (walk->rows && !pending->place.location.variable)
      vm_object(walk->vm, pending->place.location.address, &object);
    if (!object.is_live || !is_watched(walk, &pending->place.location))
      continue;
    changes[count] = pending->change;
    changes[count++].value = walk->rows ? vm_show_place(walk->out, walk->vm, &pending->place) : "";
  }
  return count;
}

static uint32_t add_watches(Walk *walk, NamedValue *changes, uint32_t count) {
  for (uint32_t index = 0; index < walk->watch_count; index++) {
    Watch *watch = &walk->watches[index];
    const Node *expression = watch_expression(walk->out, walk->recording->program, walk->vm, watch);
    if (expression && watch_update(walk->vm, expression, watch) && count < MOST_CHANGES)
      changes[count++] = (NamedValue){
          .name = watch->text,
          .value =
              walk->rows ? vm_show_value(walk->out, walk->vm, expression->type, watch->value) : ""};
  }
  return count;
}

static bool is_wanted(const Walk *walk, const StepRow *row) {
  const Function *function = walk->narrowing->function;
  if ((function && row->function != function) ||
      (!walk->shows_generated &&
       trace_is_generated(walk->recording->program->sources, row->node->span)))
    return false;
  if (walk->watch_count)
    return row->change_count;
  // The first walk does not see what the rest of a step does.
  return row->kind != ROW_RESUME || !walk->rows || row->change_count || row->is_test ||
         row->result || row->input.size || walk->output->len;
}

static void close_row(Walk *walk) {
  StepRow *row = &walk->row;
  if (!walk->is_open)
    return;
  NamedValue changes[MOST_CHANGES];
  row->change_count = add_watches(walk, changes, add_writes(walk, changes));
  walk->is_open = false;
  if (!is_wanted(walk, row))
    return;
  if (!walk->rows) {
    choose(walk, row->step);
    return;
  }
  row->changes = arena_copy(walk->out, changes, row->change_count * sizeof(NamedValue));
  row->output = bytes_copy(walk->out, (Bytes){walk->output->str, walk->output->len});
  g_array_append_vals(walk->rows, row, 1);
}

static void open_row(Walk *walk, RowKind kind, uint32_t depth, const Node *node) {
  close_row(walk);
  walk->row = (StepRow){.kind = kind,
                        .depth = depth,
                        .step = vm_steps(walk->vm) + (kind == ROW_STEP),
                        .function = vm_frame_function(walk->vm, depth),
                        .node = node};
  walk->is_open = true;
  walk->pending_count = 0;
  if (walk->rows)
    g_string_truncate(walk->output, 0);
}

// ---- The observer -------------------------------------------------------------------------------

static bool on_step(void *context, const Node *step) {
  Walk *walk = context;
  open_row(walk, ROW_STEP, vm_frame_count(walk->vm) - 1, step);
  return walk->rows || walk->row.step % (1 << 16) || !deadline_passed(walk->narrowing->deadline);
}

static bool same_place(const Location *left, const Location *right) {
  return left->variable == right->variable && left->address == right->address &&
         left->size == right->size;
}

static void on_write(void *context, const Node *node, const Location *location) {
  Walk *walk = context;
  const Program *program = walk->recording->program;
  Pending write = {.place.location = *location};
  if (!walk->is_open || walk->pending_count == MOST_CHANGES ||
      (walk->watch_count && location->variable))
    return;
  if (walk->rows) {
    const Node *writer = change_writer(program, node, location);
    const char *name = change_target(walk->out, walk->vm, program, writer, location, &write.place);
    write.change = (NamedValue){.name = name, .writer = writer, .location = write.place.location};
    if (!name)
      return;
  }
  for (uint32_t index = 0; index < walk->pending_count; index++)
    if (walk->pending[index].change.writer == write.change.writer &&
        same_place(&walk->pending[index].place.location, &write.place.location))
      return;
  walk->pending[walk->pending_count++] = write;
}

static void on_branch(void *context, const Node *condition, bool holds) {
  Walk *walk = context;
  const Program *program = walk->recording->program;
  const Node *parent = walk->is_open ? tree_parent(program, walk->row.node) : NULL;
  if (parent && node_condition(parent) == walk->row.node) {
    walk->row.is_test = true;
    walk->row.holds = change_outcome(program, walk->row.node, condition, holds);
  }
}

static void add_parameters(Walk *walk, const Function *function, uint32_t depth) {
  for (uint32_t index = 0; index < MIN(function->parameter_count, MOST_CHANGES); index++) {
    Pending *pending = &walk->pending[walk->pending_count++];
    vm_variable_place(walk->vm, depth, function->variables[index], &pending->place);
    pending->change =
        (NamedValue){.name = function->variables[index]->name, .location = pending->place.location};
  }
}

static void on_enter(void *context, const Function *function) {
  Walk *walk = context;
  uint32_t depth = vm_frame_count(walk->vm) - 1;
  if (walk->watch_count) // what they say now is of the new call
    walk->is_open = false;
  open_row(walk, ROW_CALL, depth, function->body);
  if (walk->rows && !walk->watch_count)
    add_parameters(walk, function, depth);
}

static void on_leave(void *context, const Function *function, Value result) {
  Walk *walk = context;
  uint32_t depth = vm_frame_count(walk->vm) - 1;
  const Type *type = function->type->target;
  if (walk->rows && type->kind != TYPE_VOID && !walk->watch_count)
    walk->row.result = vm_show_value(walk->out, walk->vm, type, result);
  close_row(walk);
  if (depth)
    open_row(walk, ROW_RESUME, depth - 1, vm_frame_step(walk->vm, depth - 1));
}

static bool on_output(void *context, const Output *output) {
  Walk *walk = context;
  size_t room = MOST_BYTES - MIN(walk->output->len, MOST_BYTES);
  g_string_append_len(walk->output, output->bytes.data, (gssize)MIN(output->bytes.size, room));
  return true;
}

static void on_input(void *context, const Input *input) {
  Walk *walk = context;
  Bytes all = walk->recording->ending.input;
  Bytes *read = &walk->row.input;
  size_t begin = read->data ? MIN((size_t)(read->data - all.data), input->begin) : input->begin;
  *read = bytes_slice(all, begin, MIN(input->end, begin + MOST_BYTES));
}

// From where the machine is.
static void walk_until(Walk *walk, uint64_t steps) {
  Observer observer = {.context = walk, .step = on_step, .enter = on_enter, .leave = on_leave};
  if (walk->rows || walk->watch_count)
    observer.write = on_write;
  if (walk->rows) {
    observer.branch = on_branch;
    observer.output = on_output;
    observer.input = on_input;
  }
  for (uint32_t index = 0; index < walk->watch_count; index++)
    watch_resume(walk->out, walk->recording->program, walk->vm, &walk->watches[index]);
  vm_run_until(walk->vm, &observer, steps);
  close_row(walk);
}

// ---- The table ----------------------------------------------------------------------------------

// Those between two steps that are shown.
static void add_folds(Walk *walk, uint64_t after, uint64_t before) {
  for (; walk->next_fold < walk->folds->len; walk->next_fold++) {
    const Fold *fold = &g_array_index(walk->folds, Fold, walk->next_fold);
    if (fold->end >= before)
      return;
    StepRow row = {.kind = ROW_FOLD,
                   .depth = fold->depth,
                   .step = fold->begin + 1,
                   .last_step = fold->end,
                   .count = fold->passes,
                   .function = tree_function_of(walk->recording->program, fold->loop->id),
                   .node = fold->loop};
    if (fold->begin >= after)
      g_array_append_val(walk->rows, row);
  }
}

static void describe_chosen(Walk *walk) {
  uint64_t omitted = walk->chosen_count - walk->chosen->len;
  uint64_t previous = walk->narrowing->from - 1;
  walk->next_fold = 0;
  trace_seek(walk->recording, previous);
  for (uint64_t rank = 0; rank < walk->chosen_count; rank++) {
    bool is_gap = omitted && rank == head_size(walk);
    rank += is_gap ? omitted : 0;
    uint64_t step = g_array_index(walk->chosen, uint64_t, slot_of(walk, rank));
    StepRow gap = {.kind = ROW_GAP, .step = previous + 1, .last_step = step - 1, .count = omitted};
    if (is_gap)
      g_array_append_val(walk->rows, gap);
    add_folds(walk, is_gap ? step : previous, step);
    recording_advance(walk->recording, step - 1);
    walk_until(walk, step);
    previous = step;
  }
}

const StepTable *trace_table(Arena *out, Recording *recording, const Narrowing *narrowing,
                             Diag *diag) {
  g_autoptr(GArray) folds = g_array_new(false, false, sizeof(Fold));
  g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(uint64_t));
  g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StepRow));
  g_autoptr(GString) output = g_string_new(NULL);
  Walk walk = {.out = out,
               .recording = recording,
               .vm = recording->vm,
               .narrowing = narrowing,
               .watch_count = narrowing->watches ? g_strv_length((char **)narrowing->watches) : 0,
               .folds = folds,
               .chosen = chosen,
               .output = output};
  walk.watches = ARENA_ARRAY(out, Watch, walk.watch_count);
  for (uint32_t index = 0; index < walk.watch_count; index++)
    if (!watch_start(out, recording->program, narrowing->watches[index], &walk.watches[index],
                     diag))
      return NULL;
  if (narrowing->folds && !walk.watch_count)
    folds_find(recording, narrowing, folds);
  uint64_t end = MIN(narrowing->to, recording->ending.steps);
  trace_seek(recording, narrowing->from - 1);
  // The first walk need not enter a fold, unless there are too many to seek past.
  for (guint index = 0; index < folds->len && folds->len <= narrowing->most_steps; index++) {
    walk_until(&walk, g_array_index(folds, Fold, index).begin);
    recording_advance(recording, g_array_index(folds, Fold, index).end);
  }
  walk_until(&walk, end);
  if (deadline_passed(narrowing->deadline)) {
    diag_fail(diag, DIAG_TIME_LIMIT, (Span){0}, "time ran out while going through the steps");
    diag_help(diag, "take fewer with --from and --to, or allow more time with --timeout");
    return NULL;
  }
  walk.rows = rows;
  describe_chosen(&walk);
  StepTable table = {rows->len, arena_copy(out, rows->data, rows->len * sizeof(StepRow)),
                     &recording->ending};
  return arena_copy(out, &table, sizeof table);
}

void table_describe_step(Arena *out, Recording *recording, uint64_t steps, GArray *rows) {
  g_autoptr(GString) output = g_string_new(NULL);
  Walk walk = {.out = out,
               .recording = recording,
               .vm = recording->vm,
               .narrowing = &(Narrowing){0},
               .shows_generated = true,
               .rows = rows,
               .output = output};
  recording_advance(recording, steps);
  walk_until(&walk, steps + 1);
}
