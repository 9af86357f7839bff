// Learning from a program's runs: from the tests that pass, then from fresh inputs that try to
// refute what was learnt, and last a search for the first fact that each failing test breaks.
#include "invariants/facts.h"
#include "invariants/plan.h"

enum { CHALLENGE_RUNS = 400, CHALLENGE_SAMPLES = 1000000, MOST_LOCATIONS = 8 };

// How well an input suited the program.
typedef struct {
  uint64_t failed_reads;
  bool has_leftover;
} Fit;

typedef struct {
  Arena *out;
  Model *model;
  const Code *code;
  Judging judging;
  Watcher watcher;
  GString *output;
  const Test *test; // in progress
  GArray *breaches;
  GArray *refuted;
  Fit fit;       // of the last unwatched run
  Fit worst_fit; // of the passing tests
  // Of the breach in progress.
  bool has_breach;
  uint32_t location_count;
  Location locations[MOST_LOCATIONS];
  const Node *writer;
} Study;

static void take(void *context, Point *point, const Datum *values, const Datum *entry) {
  Study *study = context;
  study->model->samples += study->model->is_learning;
  if (!study->has_breach)
    model_take(study->model, point, values, entry);
}

static Verdict run(Study *study, const Test *test, const Observer *observer, uint64_t steps) {
  Judging judging = study->judging;
  judging.observer = observer;
  judging.setup.steps = steps;
  judging.setup.terse = true;
  judging.stop_early = false;
  return suite_judge(study->watcher.vm, study->code, test, &judging, study->output);
}

static void note_input(void *context, const Input *input) {
  ((Study *)context)->fit.failed_reads += input->failed;
}

static Verdict try_out(Study *study, const Test *test, uint64_t steps) {
  study->fit = (Fit){0};
  Verdict verdict = run(study, test, &(Observer){.context = study, .input = note_input}, steps);
  for (size_t at = vm_input_position(study->watcher.vm); at < test->input.size; at++)
    study->fit.has_leftover |= !g_ascii_isspace(test->input.data[at]);
  return verdict;
}

static void watch(Study *study, const Test *test, uint64_t steps) {
  study->test = test;
  Observer observer = watcher_start(&study->watcher);
  run(study, test, &observer, steps);
  watcher_finish(&study->watcher);
}

static bool is_late(const Study *study) {
  return deadline_passed(study->judging.setup.deadline);
}

static Breach describe(const Study *study, const Point *point, const Fact *fact) {
  Speller speller = {.arena = study->out, .point = point};
  const Vm *vm = study->watcher.vm;
  const Point *place = study->watcher.site->point;
  const Node *step = place->kind == POINT_EXIT ? vm_frame_step(vm, vm_frame_count(vm) - 1) : NULL;
  Span span = step ? step->span : place->span;
  if (step && step->kind == NODE_BLOCK) // the closing brace
    span.begin = span.end - 1;
  return (Breach){.test = study->test,
                  .point = arena_string(study->out, point->title),
                  .fact = arena_string(study->out, spell_fact(&speller, fact)),
                  .values = spell_values(&speller, fact),
                  .step = vm_steps(vm),
                  .span = span};
}

// ---- Challenging --------------------------------------------------------------------------------

static void note_refuted(void *context, const Point *point, Fact *fact) {
  Study *study = context;
  Breach breach = describe(study, point, fact);
  Test *test = arena_copy(study->out, study->test, sizeof(Test));
  test->input = bytes_copy(study->out, test->input);
  test->arguments = NULL;
  breach.test = test;
  fact->is_refuted = true;
  g_array_append_val(study->refuted, breach);
}

// A run that ends in undefined behaviour or a limit says nothing of what the program means to do.
// Nor does a made-up input that suits it worse than any test, such as a count with too few items.
static bool challenge_with(Study *study, const Test *test, uint64_t steps) {
  bool is_made_up = steps > 0;
  if (try_out(study, test, steps).kind != VERDICT_PASSED ||
      (is_made_up && (study->fit.failed_reads > study->worst_fit.failed_reads ||
                      study->fit.has_leftover > study->worst_fit.has_leftover)))
    return false;
  watch(study, test, steps);
  return true;
}

static void challenge(Study *study, const GPtrArray *passing, uint64_t most_steps,
                      Invariants *result) {
  Model *model = study->model;
  const InvariantOptions *options = &model->options;
  for (guint i = 0; i < model->points->len; i++)
    result->challenged_count += ((Point *)model->points->pdata[i])->facts->len;
  model->breach = note_refuted;
  for (uint32_t i = 0; options->fresh && i < options->fresh->count && !is_late(study); i++)
    result->challenge_count += challenge_with(study, &options->fresh->tests[i], 0);
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)options->seed);
  g_autoptr(Arena) scratch = arena_new();
  uint64_t end = model->samples + CHALLENGE_SAMPLES;
  for (int i = 0;
       options->challenges && i < CHALLENGE_RUNS && model->samples < end && !is_late(study); i++) {
    arena_clear(scratch);
    Test test = mutate_test(scratch, random, passing);
    result->challenge_count += challenge_with(study, &test, 10 * most_steps + 10000);
  }
  // Concluding afresh brings out the weaker facts that the refuted ones had implied.
  model_conclude(model);
}

// ---- Failing tests ------------------------------------------------------------------------------

static void locate_term(Study *study, const Point *point, const Term *term) {
  const Point *place = study->watcher.site->point;
  if (term->is_orig)
    return;
  if (term->kind != TERM_VARIABLE) {
    locate_term(study, point, &point->terms[term->left]);
    return;
  }
  int32_t variable = term->left;
  EACH(Link, link, place->links) {
    if (link->target == point)
      variable = link->variables[term->left];
  }
  if (variable >= 0 && study->location_count < MOST_LOCATIONS)
    study->location_count += watcher_locate(&study->watcher, (uint32_t)variable,
                                            &study->locations[study->location_count]);
}

static void note_breach(void *context, const Point *point, Fact *fact) {
  Study *study = context;
  if (study->has_breach)
    return;
  study->has_breach = true;
  Breach breach = describe(study, point, fact);
  g_autofree bool *mentioned = g_new0(bool, point->term_count);
  Fact claim = *fact;
  claim.premise = NULL;
  fact_mark_terms(&claim, mentioned);
  const Vm *vm = study->watcher.vm;
  for (uint32_t i = 0; i < point->term_count; i++) {
    if (mentioned[i] && g_str_equal(point->terms[i].name, "return"))
      breach.writer = vm_frame_step(vm, vm_frame_count(vm) - 1);
    else if (mentioned[i])
      locate_term(study, point, &point->terms[i]);
  }
  // A parameter is set by its call.
  if (point->kind == POINT_ENTER && fact->arity && point->terms[fact->terms[0]].is_by_value &&
      vm_frame_count(vm) > 1)
    breach.writer = vm_frame_step(vm, vm_frame_count(vm) - 2);
  g_array_append_val(study->breaches, breach);
}

static void note_write(void *context, const Node *node, const Location *location) {
  Study *study = context;
  for (uint32_t i = 0; i < study->location_count; i++) {
    const Location *own = &study->locations[i];
    if (own->variable ? own->variable == location->variable && own->frame == location->frame
                      : !location->variable && location->address < own->address + own->size &&
                            own->address < location->address + location->size)
      study->writer = node;
  }
}

static void find_breach(Study *study, const Test *test, uint64_t steps) {
  study->has_breach = false;
  study->location_count = 0;
  study->writer = NULL;
  watch(study, test, steps);
  Breach *breach =
      study->has_breach ? &g_array_index(study->breaches, Breach, study->breaches->len - 1) : NULL;
  if (!breach || breach->writer || !study->location_count)
    return;
  RunSetup setup = study->judging.setup;
  setup.input = test->input;
  setup.arguments = test->arguments;
  vm_start(study->watcher.vm, study->code, &setup);
  vm_run_until(study->watcher.vm, &(Observer){.context = study, .write = note_write}, breach->step);
  breach->writer = study->writer && study->writer->span.file ? study->writer : NULL;
}

// ---- The whole ----------------------------------------------------------------------------------

// Returns the most steps that a passing test takes. One that never ends gets only a share of the
// time.
static uint64_t sort_tests(Study *study, const Suite *suite, GPtrArray *passing,
                           GPtrArray *failing) {
  const Deadline *whole = study->judging.setup.deadline;
  uint64_t most_steps = 0;
  for (uint32_t i = 0; i < suite->count && !deadline_passed(whole); i++) {
    Deadline share;
    deadline_start(&share, deadline_remaining(whole) / MIN(2 * (suite->count - i), 8), whole);
    study->judging.setup.deadline = whole ? &share : NULL;
    Verdict verdict = try_out(study, &suite->tests[i], 0);
    study->judging.setup.deadline = whole;
    if (verdict.kind == VERDICT_PASSED) {
      most_steps = MAX(most_steps, verdict.steps);
      study->worst_fit.failed_reads = MAX(study->worst_fit.failed_reads, study->fit.failed_reads);
      study->worst_fit.has_leftover |= study->fit.has_leftover;
    }
    g_ptr_array_add(verdict.kind == VERDICT_PASSED ? passing : failing, (void *)&suite->tests[i]);
  }
  return most_steps;
}

static const Breach *keep(Arena *out, const GArray *breaches, uint32_t *count) {
  *count = breaches->len;
  return *count ? arena_copy(out, breaches->data, *count * sizeof(Breach)) : NULL;
}

const Invariants *invariants_of_program(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                                        const Judging *judging, const InvariantOptions *options,
                                        Diag *diag) {
  g_autoptr(Model) model = model_new(options);
  g_autoptr(Plan) plan = plan_new(model, vm_code_program(code));
  if (!model_check_splits(model, diag))
    return NULL;
  g_autoptr(GString) output = g_string_new(NULL);
  g_autoptr(GArray) breaches = g_array_new(false, false, sizeof(Breach));
  g_autoptr(GArray) refuted = g_array_new(false, false, sizeof(Breach));
  g_autoptr(GPtrArray) passing = g_ptr_array_new();
  g_autoptr(GPtrArray) failing = g_ptr_array_new();
  Study study = {out,
                 model,
                 code,
                 *judging,
                 {plan, vm, take, &study, .deadline = judging->setup.deadline},
                 output,
                 .breaches = breaches,
                 .refuted = refuted};
  model->context = &study;
  Invariants *result = ARENA_NEW(out, Invariants);
  uint64_t most_steps = sort_tests(&study, suite, passing, failing);
  for (; result->passed_count < passing->len && !is_late(&study); result->passed_count++)
    watch(&study, passing->pdata[result->passed_count], 0);
  model_conclude(model);
  if (passing->len && (options->challenges || options->fresh))
    challenge(&study, passing, most_steps, result);
  model->is_learning = false;
  model->breach = note_breach;
  for (guint i = 0; passing->len && i < failing->len && !is_late(&study); i++)
    find_breach(&study, failing->pdata[i], 10 * most_steps + 100000);
  result->failed_count = failing->len;
  result->is_cut_short = is_late(&study);
  result->breaches = keep(out, breaches, &result->breach_count);
  result->refuted = keep(out, refuted, &result->refuted_count);
  model_publish(out, model, result);
  return result;
}
