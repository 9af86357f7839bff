// The search: best first, over versions of the program and bands of edits.
//
// Edits are generated a band of cost at a time, so the cheap ones are tried before the rest exist.
// An edit that brings the goals closer makes a new version, whose cheap edits then compete with the
// original's dearer ones; that is how patches of several edits are found. Once a patch passes, the
// search goes on only through edits that could rival it. Every budget but the deadline counts work
// and not time, so the answer does not depend on the machine or the number of threads.
#include "fix/search.h"

#include <math.h>

static const float bands[] = {-100, 3.5F, 5.5F, 6.75F, 8, 9, 10, 11, 12, 13, 14, 16};

enum {
  BATCH = 512,
  MOST_CHILDREN = 16,
  MOST_OPEN = 48,
  FREE_OPENINGS = 24,
  MOST_VERSIONS = 4000,
  MOST_SOLUTIONS = 120,
  RIVAL_WORK = 30000000, // after the first solution
};

static const double rival_margin = 1.5;
static const double most_cost = 36;

// ---- Keeping what trials found ------------------------------------------------------------------

static FixEdit record_of(const Version *version, const Edit *edit) {
  return (FixEdit){edit->kind, edit->cost, original_place(version->fix.patch, edit->place), NULL};
}

static bool extend(Search *search, const Version *version, const Trial *trial, Fix *fix) {
  g_autoptr(Arena) scratch = arena_new();
  Patch patch;
  if (!edit_spell(scratch, version->build.program, trial->edit, &patch))
    return false;
  *fix = version->fix;
  fix->edits[fix->edit_count++] = record_of(version, trial->edit);
  fix->patch = patch_compose(search->out, search->original.sources, fix->patch, patch);
  fix->cost += trial->edit->cost;
  fix->passed_count = trial->passed_count;
  return true;
}

static double promise_of(const Search *search, const Version *version, const Trial *trial) {
  const double cost_weight = 0.45;
  const double distance_weight = 6;
  double cost = version->fix.cost + trial->edit->cost - search->root->fix.cost;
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
  for (guint index = 0;
       index < children->len && adopted < MOST_CHILDREN && search->versions->len < MOST_VERSIONS;
       index++) {
    Child child = g_array_index(children, Child, index);
    // Edits that behave alike on the goals may differ in what they let a second edit do.
    void *behaviour = GUINT_TO_POINTER(child.trial->hash);
    unsigned seen = GPOINTER_TO_UINT(g_hash_table_lookup(search->behaviours, behaviour));
    Version made = {.hash = child.trial->hash,
                    .promise = child.promise + 0.8 * log(1 + adopted) + 1.5 * seen};
    if (seen > 2 || !extend(search, version, child.trial, &made.fix))
      continue;
    g_hash_table_insert(search->behaviours, behaviour, GUINT_TO_POINTER(seen + 1));
    g_ptr_array_add(search->versions, arena_copy(search->out, &made, sizeof made));
    adopted++;
  }
}

static void add_lead(Search *search, FixLead lead) {
  const Sources *sources = search->original.sources;
  uint32_t line = sources_position(sources, lead.edit.place).line;
  for (guint index = 0; index < search->leads->len; index++) {
    FixLead *known = &g_array_index(search->leads, FixLead, index);
    if (known->edit.kind != lead.edit.kind || known->edit.place.file != lead.edit.place.file ||
        sources_position(sources, known->edit.place).line != line)
      continue;
    if (lead.progress > known->progress ||
        (lead.progress == known->progress && lead.cost < known->cost))
      *known = lead;
    return;
  }
  g_array_append_val(search->leads, lead);
}

static bool is_known(const Search *search, const Fix *fix) {
  for (guint index = 0; index < search->solutions->len; index++)
    if (g_str_equal(g_array_index(search->solutions, Solution, index).fix.id, fix->id))
      return true;
  return false;
}

static void keep_solution(Search *search, Version *version, const Trial *trial) {
  Solution solution = {0};
  Fix *fix = &solution.fix;
  Build build;
  if (!extend(search, version, trial, fix) || steer_rejects(search, fix) || is_known(search, fix))
    return;
  for (uint32_t index = 0; index < fix->edit_count; index++)
    add_lead(search, (FixLead){fix->edits[index], fix->cost, fix->edit_count, 1});
  search->workers->work = 0;
  if (search->solutions->len < MOST_SOLUTIONS &&
      build_edit(search->workers, &version->build, trial->edit, &build)) {
    rank_solution(search, version, trial->edit, &build, &solution);
    build_close(&build);
    g_array_append_val(search->solutions, solution);
  }
  search->work += search->workers->work;
}

static void keep_trial(Search *search, Version *version, const Trial *trial, GArray *children) {
  const Fix *partial = &search->best_partial;
  double cost = version->fix.cost + trial->edit->cost;
  Fix fix;
  if (trial->kind == TRIAL_PASSED) {
    keep_solution(search, version, trial);
    return;
  }
  if (trial->kind == TRIAL_CLOSER)
    add_lead(search,
             (FixLead){record_of(version, trial->edit), cost, version->fix.edit_count + 1,
                       MAX(MIN(version->distance, search->root->distance) - trial->distance, 0) /
                           search->root->distance});
  // A partial patch is worth showing only if it mends more than its cost would buy by chance.
  double gain = (double)trial->passed_count - partial->passed_count;
  if (trial->kind == TRIAL_CLOSER && trial->passed_count > search->root->fix.passed_count &&
      cost < partial->cost + 5 * gain && extend(search, version, trial, &fix) &&
      !steer_rejects(search, &fix))
    search->best_partial = fix;
  Child child = {trial, promise_of(search, version, trial)};
  if (trial->kind != TRIAL_REFUTED && version->fix.edit_count + 1 < FIX_MOST_EDITS &&
      cost < most_cost)
    g_array_append_val(children, child);
}

// ---- Choosing what to try -----------------------------------------------------------------------

int solution_order(const void *left, const void *right) {
  double difference = ((const Solution *)left)->fix.score - ((const Solution *)right)->fix.score;
  return (difference > 0) - (difference < 0);
}

// No patch that costs more than this would be shown.
static double cost_limit(Search *search) {
  uint32_t wanted = search->request->patches;
  uint32_t count = search->solutions->len;
  if (!count)
    return most_cost;
  g_array_sort(search->solutions, solution_order);
  const Fix *last = &g_array_index(search->solutions, Solution, MIN(wanted, count) - 1).fix;
  double doubt = CLAMP(last->score - last->cost, 0, 3);
  return last->cost + doubt + rival_margin * (count < wanted ? 4 : 1);
}

static bool is_finished(Search *search) {
  const FixRequest *request = search->request;
  if (search->solutions->len && !search->solved_work)
    search->solved_work = search->work;
  return deadline_passed(&search->deadline) || search->solutions->len >= MOST_SOLUTIONS ||
         (search->most_work && search->work > search->most_work) ||
         (search->solved_work &&
          (double)(search->work - search->solved_work) > RIVAL_WORK * cbrt(request->patches));
}

// Work is shared out in proportion to how likely each version is to lead somewhere (Levin search).
static Version *choose_version(Search *search) {
  const double cheapest_edit = 2;
  double limit = cost_limit(search);
  Version *best = NULL;
  double least = INFINITY;
  // Lucky edits are many, and each takes a parse, so past the first few they get a fifth of the
  // work.
  uint64_t opening = search->opened_count * search->opening_work;
  bool is_thrifty = search->opened_count > FREE_OPENINGS && 5 * opening > search->work;
  for (guint index = 0; index < search->versions->len; index++) {
    Version *version = search->versions->pdata[index];
    if (version->band + 1 >= G_N_ELEMENTS(bands) ||
        version->fix.cost + MAX(bands[version->band], cheapest_edit) >= limit)
      continue;
    double rank = version->promise + log((double)(version->work + search->opening_work)) +
                  (is_thrifty && !version->build.code ? 6 : 0);
    if (rank < least) {
      least = rank;
      best = version;
    }
  }
  return best;
}

static int cheapest_edit_first(const void *left, const void *right) {
  float difference = (*(const Edit *const *)left)->cost - (*(const Edit *const *)right)->cost;
  return (difference > 0) - (difference < 0);
}

// Trials for the edits, each family's side by side, in the order of their cheapest members.
static Trial *line_up(Arena *out, GPtrArray *edits) {
  g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_ptr_array_sort(edits, cheapest_edit_first);
  for (guint index = 0; index < edits->len; index++) {
    void *family = GUINT_TO_POINTER(((const Edit *)edits->pdata[index])->family);
    if (family)
      g_hash_table_insert(sizes, family, (char *)g_hash_table_lookup(sizes, family) + 1);
  }
  Trial *trials = ARENA_ARRAY(out, Trial, edits->len);
  Trial *unused = trials;
  for (guint index = 0; index < edits->len; index++) {
    void *family = GUINT_TO_POINTER(((const Edit *)edits->pdata[index])->family);
    Trial *last = family ? g_hash_table_lookup(places, family) : NULL;
    Trial *trial = last ? (last->next = last + 1) : unused;
    unused += last ? 0 : family ? GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, family)) : 1;
    trial->edit = edits->pdata[index];
    if (family)
      g_hash_table_insert(places, family, trial);
  }
  return trials;
}

// Returns the first trial that is left.
static Trial *try_batch(Search *search, Version *version, Trial *trials, const Trial *end,
                        GArray *children) {
  double limit = cost_limit(search) - version->fix.cost;
  Trial *families[BATCH];
  uint32_t count = 0;
  Trial *next = trials;
  for (; next < end && count < BATCH && next - trials < 4 * BATCH && next->edit->cost <= limit;
       next++)
    for (families[count++] = next; next->next;)
      next++;
  trial_run_all(search, version, families, count);
  bool was_run = false;
  for (Trial *trial = trials, **family = families; trial < next; trial++) {
    if (family < families + count && trial == *family)
      was_run = (*family++)->work > 0;
    search->work += trial->work;
    search->candidates += was_run;
    keep_trial(search, version, trial, children);
  }
  if (search->request->progress)
    search->request->progress(search->request->context, search->candidates);
  return count ? next : NULL;
}

static void try_band(Search *search, Version *version) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) edits = g_ptr_array_new();
  g_autoptr(GArray) children = g_array_new(false, false, sizeof(Child));
  float ceiling = (float)MIN(bands[version->band + 1], cost_limit(search) - version->fix.cost);
  search->workers->work = 0;
  version_study(search, version, ceiling);
  EditRequest wanted = {.program = version->build.program,
                        .site_costs = version->site_costs,
                        .evidence = &version->evidence,
                        .filling_count = version->filling_count,
                        .fillings = version->fillings,
                        .donor = &search->donor,
                        .floor = bands[version->band++],
                        .ceiling = ceiling,
                        .deadline = &search->deadline};
  edit_generate(arena, &wanted, edits);
  search->work +=
      search->workers->work + 100 * (uint64_t)(edits->len + version->build.program->node_count);
  guint kept = 0;
  for (guint index = 0; index < edits->len; index++)
    if (steer_allows(search, version, edits->pdata[index]))
      edits->pdata[kept++] = edits->pdata[index];
  g_ptr_array_set_size(edits, (gint)kept);
  Trial *trials = line_up(arena, edits);
  for (Trial *next = trials; next && next < trials + kept && !is_finished(search);)
    next = try_batch(search, version, next, trials + kept, children);
  adopt_children(search, version, children);
}

static bool ensure_open(Search *search, Version *version, GQueue *open) {
  if (version->build.code)
    return true;
  if (open->length == MOST_OPEN)
    version_close(g_queue_pop_head(open));
  search->workers->work = 0;
  search->opened_count++;
  bool is_open = version_open(search, version);
  search->work += search->workers->work;
  if (is_open)
    g_queue_push_tail(open, version);
  return is_open && version_failed_count(search, version);
}

void explore(Search *search) {
  g_autoptr(GPtrArray) versions = g_ptr_array_new();
  g_autoptr(GHashTable) behaviours = g_hash_table_new(NULL, NULL);
  search->versions = versions;
  search->behaviours = behaviours;
  GQueue open = G_QUEUE_INIT;
  search->solved_work = 0;
  g_ptr_array_add(versions, search->root);
  Version twin = {.fix = search->root->fix, .promise = 2.5, .takes_other_target = true};
  if (version_failed_count(search, search->root) > 1)
    g_ptr_array_add(versions, arena_copy(search->out, &twin, sizeof twin));
  for (Version *version; !is_finished(search) && (version = choose_version(search));) {
    if (!ensure_open(search, version, &open)) {
      version->band = G_N_ELEMENTS(bands);
      continue;
    }
    uint64_t work = search->work;
    try_band(search, version);
    version->work += search->work - work;
  }
  while (open.length)
    version_close(g_queue_pop_head(&open));
}
