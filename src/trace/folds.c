// Which passes of long loops a table leaves out. A pass runs from one test of its loop to the next.
#include "trace/recording.h"

enum { FIRST_PASSES = 2, LEAST_FOLDED = 3 };

typedef struct {
  const Node *loop;
  uint32_t depth;
  uint64_t tests;
  uint64_t begin;     // of the first pass to fold
  uint64_t last_test; // steps done at it
} OpenLoop;

typedef struct {
  const Recording *recording;
  const Narrowing *narrowing;
  GArray *loops;
  GArray *folds;
} Folding;

static OpenLoop *newest_loop(const Folding *folding) {
  GArray *loops = folding->loops;
  return loops->len ? &g_array_index(loops, OpenLoop, loops->len - 1) : NULL;
}

// The new fold swallows those inside it. Those of the pass that stays in view follow it.
static void add_fold(GArray *folds, Fold fold) {
  guint end = folds->len;
  while (end && g_array_index(folds, Fold, end - 1).begin >= fold.end)
    end--;
  guint begin = end;
  while (begin && g_array_index(folds, Fold, begin - 1).begin >= fold.begin)
    begin--;
  if (begin == end) {
    g_array_insert_val(folds, begin, fold);
    return;
  }
  g_array_index(folds, Fold, begin) = fold;
  if (end > begin + 1)
    g_array_remove_range(folds, begin + 1, end - begin - 1);
}

static void count_test(Folding *folding, const Node *loop, uint32_t depth) {
  uint64_t steps = vm_steps(folding->recording->vm);
  OpenLoop *open = newest_loop(folding);
  if (!open || open->loop != loop || open->depth != depth) {
    g_array_append_vals(folding->loops, &(OpenLoop){.loop = loop, .depth = depth}, 1);
    open = newest_loop(folding);
  }
  if (open->tests == FIRST_PASSES)
    open->begin = steps;
  if (open->tests > FIRST_PASSES + LEAST_FOLDED)
    add_fold(folding->folds,
             (Fold){open->begin, open->last_test, open->tests - FIRST_PASSES - 1, loop, depth});
  open->tests++;
  open->last_test = steps;
}

static bool on_step(void *context, const Node *step) {
  Folding *folding = context;
  const Vm *vm = folding->recording->vm;
  uint32_t depth = vm_frame_count(vm) - 1;
  for (const OpenLoop *open; (open = newest_loop(folding)) && open->depth >= depth &&
                             (open->depth > depth || !node_contains(open->loop, step->id));)
    g_array_set_size(folding->loops, folding->loops->len - 1);
  const Node *loop = step->kind == NODE_FOR ? step : tree_parent(folding->recording->program, step);
  const Function *wanted = folding->narrowing->function;
  if (loop && node_is_loop(loop) && (loop == step || node_condition(loop) == step) &&
      (!wanted || vm_frame_function(vm, depth) == wanted))
    count_test(folding, loop, depth);
  return vm_steps(vm) % (1 << 16) || !deadline_passed(folding->narrowing->deadline);
}

// The next call at this depth may come before the caller takes another step.
static void on_leave(void *context, const Function *function G_GNUC_UNUSED,
                     Value result G_GNUC_UNUSED) {
  Folding *folding = context;
  uint32_t depth = vm_frame_count(folding->recording->vm) - 1;
  while (newest_loop(folding) && newest_loop(folding)->depth >= depth)
    g_array_set_size(folding->loops, folding->loops->len - 1);
}

void folds_find(Recording *recording, const Narrowing *narrowing, GArray *folds) {
  g_autoptr(GArray) loops = g_array_new(false, false, sizeof(OpenLoop));
  Folding folding = {recording, narrowing, loops, folds};
  trace_seek(recording, narrowing->from - 1);
  vm_run_until(recording->vm, &(Observer){.context = &folding, .step = on_step, .leave = on_leave},
               MIN(narrowing->to, recording->ending.steps));
}
