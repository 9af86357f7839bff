// The search: best first, over versions of the program and bands of edits.
//
// Edits are generated a band of cost at a time, so the cheap ones are tried before the rest exist.
// An edit that brings the tests closer makes a new version, whose cheap edits then compete with the
// original's dearer ones; that is how patches of several edits are found. Once a patch passes, the
// search goes on only through edits that could rival it. Every budget but the deadline counts work
// and not time, so the answer does not depend on the machine or the number of threads.
#include "fix/search.h"

#include <math.h>
#include <stdlib.h>

static const float bands[] = {-100, 3.5F, 5.5F, 6.75F, 8, 9, 10, 11, 12, 13, 14};

enum {
  BATCH = 256,
  MOST_CHILDREN = 20,
  MOST_OPEN = 24,
  MOST_VERSIONS = 4000,
  MOST_SOLUTIONS = 200,
  RIVAL_WORK = 40000000, // after the first solution, for each patch wanted
};

static const double rival_margin = 2;
static const double most_cost = 36;

// ---- Keeping what trials found ------------------------------------------------------------------

// Where a place in the patched sources was in the original.
static Span original_place(Patch patch, Span place) {
  for (uint32_t index = 0; index < patch.count; index++) {
    const Replacement *replacement = &patch.replacements[index];
    Span span = replacement->span;
    if (span.file != place.file || place.begin < span.begin)
      continue;
    if (place.begin < span.begin + replacement->text.size)
      return span;
    place.begin += span.end - span.begin - (uint32_t)replacement->text.size;
  }
  return (Span){place.file, place.begin, place.begin};
}

static bool extend(Search *search, const Version *version, const Trial *trial, Fix *fix) {
  g_autoptr(Arena) scratch = arena_new();
  const Edit *edit = trial->edit;
  Patch patch;
  if (!edit_spell(scratch, version->build.program, edit, &patch))
    return false;
  *fix = version->fix;
  fix->edits[fix->edit_count++] =
      (FixEdit){edit->kind, edit->cost, original_place(fix->patch, edit->place)};
  fix->patch = patch_compose(search->out, search->sources, fix->patch, patch);
  fix->cost += edit->cost;
  fix->passed_count = trial->passed_count;
  return true;
}

static double promise_of(const Search *search, const Version *version, const Trial *trial) {
  const double cost_weight = 0.45;
  const double distance_weight = 6;
  double cost = version->fix.cost + trial->edit->cost;
  return cost_weight * cost + distance_weight * (trial->distance / search->root->distance - 1) +
         (trial->kind == TRIAL_DIFFERENT ? 0.1 * cost : 0);
}

typedef struct {
  const Trial *trial;
  double promise;
} Child;

static int most_promising_first(const void *left, const void *right) {
  double difference = ((const Child *)left)->promise - ((const Child *)right)->promise;
  return (difference > 0) - (difference < 0);
}

static void adopt_children(Search *search, const Version *version, GArray *children) {
  g_array_sort(children, most_promising_first);
  uint32_t adopted = 0;
  for (guint index = 0; index < children->len && search->versions->len < MOST_VERSIONS; index++) {
    Child child = g_array_index(children, Child, index);
    Version made = {.hash = child.trial->hash, .promise = child.promise + 0.8 * log(1 + adopted)};
    // Edits that behave alike on the tests may differ in what they let a second edit do.
    void *behaviour = GUINT_TO_POINTER(made.hash);
    unsigned seen = GPOINTER_TO_UINT(g_hash_table_lookup(search->behaviours, behaviour));
    made.promise += 1.5 * seen;
    if (seen > 2 || adopted >= MOST_CHILDREN || !extend(search, version, child.trial, &made.fix))
      continue;
    g_hash_table_insert(search->behaviours, behaviour, GUINT_TO_POINTER(seen + 1));
    g_ptr_array_add(search->versions, arena_copy(search->out, &made, sizeof made));
    adopted++;
  }
}

static void keep_trial(Search *search, const Version *version, const Trial *trial,
                       GArray *children) {
  const Fix *partial = &search->best_partial;
  double cost = version->fix.cost + trial->edit->cost;
  Fix fix;
  search->work += trial->work;
  search->candidates += trial->work > 0;
  if (trial->kind == TRIAL_PASSED) {
    if (search->solutions->len < MOST_SOLUTIONS && extend(search, version, trial, &fix))
      g_array_append_val(search->solutions, fix);
    return;
  }
  // A partial patch is worth showing only if it mends more than its cost would buy by chance.
  double gain = (double)trial->passed_count - partial->passed_count;
  if (trial->kind == TRIAL_CLOSER && trial->passed_count > search->root->fix.passed_count &&
      cost < partial->cost + 7 * gain && extend(search, version, trial, &fix))
    search->best_partial = fix;
  Child child = {trial, promise_of(search, version, trial)};
  if (trial->kind != TRIAL_REFUTED && version->fix.edit_count + 1 < FIX_MOST_EDITS &&
      cost < most_cost)
    g_array_append_val(children, child);
}

// ---- Choosing what to try -----------------------------------------------------------------------

static int cheapest_fix_first(const void *left, const void *right) {
  double difference = ((const Fix *)left)->cost - ((const Fix *)right)->cost;
  return (difference > 0) - (difference < 0);
}

// No patch that costs more than this would be shown.
static double cost_limit(Search *search) {
  uint32_t wanted = search->request->patches;
  if (!search->solutions->len)
    return most_cost;
  g_array_sort(search->solutions, cheapest_fix_first);
  double limit =
      g_array_index(search->solutions, Fix, MIN(wanted, search->solutions->len) - 1).cost;
  return limit + rival_margin * (search->solutions->len < wanted ? 4 : 1);
}

static bool is_finished(Search *search) {
  if (search->solutions->len && !search->solved_work)
    search->solved_work = search->work;
  return deadline_passed(&search->deadline) || search->solutions->len >= MOST_SOLUTIONS ||
         (search->solved_work &&
          search->work > search->solved_work + (uint64_t)RIVAL_WORK * search->request->patches);
}

static double band_start(uint32_t band) {
  return band ? bands[band] : 2.5; // the first band's price is mostly that of opening the version
}

static Version *choose_version(Search *search) {
  double limit = cost_limit(search);
  Version *best = NULL;
  for (guint index = 0; index < search->versions->len; index++) {
    Version *version = search->versions->pdata[index];
    if (version->band + 1 < G_N_ELEMENTS(bands) &&
        version->fix.cost + band_start(version->band) < limit &&
        (!best ||
         version->promise + band_start(version->band) < best->promise + band_start(best->band)))
      best = version;
  }
  return best;
}

static int cheapest_edit_first(const void *left, const void *right) {
  float difference = (*(const Edit *const *)left)->cost - (*(const Edit *const *)right)->cost;
  return (difference > 0) - (difference < 0);
}

static void try_band(Search *search, Version *version) {
  const FixRequest *request = search->request;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) edits = g_ptr_array_new();
  g_autoptr(GArray) children = g_array_new(false, false, sizeof(Child));
  EditRequest wanted = {version->build.program, version->site_costs,      &version->evidence,
                        bands[version->band],   bands[version->band + 1], &search->deadline};
  version->band++;
  edit_generate(arena, &wanted, edits);
  g_ptr_array_sort(edits, cheapest_edit_first);
  Trial *trials = ARENA_ARRAY(arena, Trial, edits->len);
  for (guint done = 0; done < edits->len && !is_finished(search);) {
    double limit = cost_limit(search) - version->fix.cost;
    uint32_t count = 0;
    for (; count < BATCH && done + count < edits->len &&
           ((Edit *)edits->pdata[done + count])->cost <= limit;
         count++)
      trials[done + count].edit = edits->pdata[done + count];
    if (!count)
      break;
    trial_run_all(search, version, trials + done, count);
    for (; count; count--)
      keep_trial(search, version, &trials[done++], children);
    if (request->progress)
      request->progress(request->context, search->candidates);
  }
  adopt_children(search, version, children);
}

static bool ensure_open(Search *search, Version *version, GQueue *open) {
  if (version->build.code)
    return true;
  if (open->length == MOST_OPEN)
    version_close(search, g_queue_pop_head(open));
  search->workers->work = 0;
  bool is_open = version_open(search, version);
  search->work += search->workers->work;
  if (is_open)
    g_queue_push_tail(open, version);
  return is_open && version_failed_count(search, version);
}

static void explore(Search *search) {
  GQueue open = G_QUEUE_INIT;
  for (Version *version; !is_finished(search) && (version = choose_version(search));) {
    if (ensure_open(search, version, &open))
      try_band(search, version);
    else
      version->band = G_N_ELEMENTS(bands);
  }
  while (open.length)
    version_close(search, g_queue_pop_head(&open));
}

// ---- The answer ---------------------------------------------------------------------------------

static bool is_new_text(const Search *search, GHashTable *diffs, const Fix *fix) {
  return g_hash_table_add(diffs, (void *)patch_diff(search->out, search->sources, fix->patch).data);
}

static void conclude(Search *search, FixResult *result) {
  const double seconds = 2; // the best so far is checked even once the time is up
  g_autoptr(GHashTable) diffs = g_hash_table_new(g_str_hash, g_str_equal);
  Fix *fixes = ARENA_ARRAY(search->out, Fix, search->request->patches);
  result->ran_out_of_time = deadline_passed(&search->deadline);
  g_array_sort(search->solutions, cheapest_fix_first);
  rank_solutions(search);
  g_array_sort(search->solutions, cheapest_fix_first);
  deadline_start(&search->deadline, MAX(seconds, deadline_remaining(&search->deadline)), NULL);
  for (guint index = 0;
       index < search->solutions->len && result->fix_count < search->request->patches &&
       !deadline_passed(&search->deadline);
       index++) {
    Fix fix = g_array_index(search->solutions, Fix, index);
    if (verify_fix(search, &fix) && is_new_text(search, diffs, &fix))
      fixes[result->fix_count++] = fix;
  }
  result->status = result->fix_count ? FIX_FIXED : FIX_NOT_FOUND;
  if (!result->fix_count && search->best_partial.edit_count &&
      verify_fix(search, &search->best_partial)) {
    fixes[result->fix_count++] = search->best_partial;
    result->status = FIX_PARTIAL;
  }
  result->fixes = fixes;
  result->candidates = search->candidates;
}

// The first failure, unless it is a run that never ends and another is not.
static const Story *tell_failure(const Search *search) {
  const Outcome *outcomes = search->root->outcomes;
  uint32_t chosen = search->root->target;
  for (uint32_t test = search->test_count; test-- > 0;)
    if (!outcomes[test].passed && (!outcomes[test].is_stuck || outcomes[chosen].is_stuck))
      chosen = test;
  const FixRequest *request = search->request;
  return suite_tell(search->out, search->workers->vm, request->code, &request->suite->tests[chosen],
                    &request->judging);
}

static bool start_workers(Search *search, Diag *diag) {
  search->workers = ARENA_ARRAY(search->out, Worker, search->request->jobs);
  for (; search->worker_count < search->request->jobs; search->worker_count++) {
    Vm *vm = vm_new(&search->request->limits, diag);
    if (!vm)
      break;
    uint32_t *order = ARENA_ARRAY(search->out, uint32_t, search->test_count);
    for (uint32_t test = 0; test < search->test_count; test++)
      order[test] = test;
    search->workers[search->worker_count] =
        (Worker){search, vm, NULL, arena_new(), g_string_new(NULL), order, 0};
  }
  return search->worker_count > 0;
}

static void stop_workers(Search *search) {
  for (uint32_t index = 0; index < search->worker_count; index++) {
    Worker *worker = &search->workers[index];
    vm_free(worker->vm);
    g_clear_pointer(&worker->front, front_free);
    arena_free(worker->scratch);
    g_string_free(worker->output, true);
  }
}

const FixResult *fix_search(Arena *out, const FixRequest *request, Diag *diag) {
  const Deadline *deadline = request->judging.setup.deadline;
  g_autoptr(GPtrArray) versions = g_ptr_array_new();
  g_autoptr(GHashTable) behaviours = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) solutions = g_array_new(false, false, sizeof(Fix));
  Search search = {.request = request,
                   .sources = vm_code_program(request->code)->sources,
                   .out = out,
                   .test_count = request->suite->count,
                   .usual_steps = ARENA_ARRAY(out, uint64_t, request->suite->count),
                   .root = ARENA_NEW(out, Version),
                   .versions = versions,
                   .behaviours = behaviours,
                   .solutions = solutions};
  deadline_start(&search.deadline, 0.98 * MIN(deadline_remaining(deadline), 1e9), deadline);
  if (!start_workers(&search, diag))
    return NULL;
  version_open(&search, search.root);
  FixResult *result = ARENA_NEW(out, FixResult);
  *result = (FixResult){.status = FIX_NOTHING_TO_FIX,
                        .test_count = search.test_count,
                        .failed_count = version_failed_count(&search, search.root)};
  if (result->failed_count) {
    result->story = tell_failure(&search);
    search.root->fix.passed_count = search.test_count - result->failed_count;
    search.best_partial = search.root->fix;
    search.best_partial.cost = 3;
    g_ptr_array_add(versions, search.root);
    explore(&search);
    conclude(&search, result);
  }
  version_close(&search, search.root);
  stop_workers(&search);
  return result;
}
