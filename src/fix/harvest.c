// Keeping what trials found: solutions, leads for `darn locate`, and versions to edit further.
#include "fix/search.h"

#include <math.h>

enum { MOST_CHILDREN = 16, MOST_VERSIONS = 4000 };

static FixEdit record_of(const Version *version, const Edit *edit) {
  return (FixEdit){edit->kind, edit->cost, original_place(version->fix.patch, edit->place), NULL};
}

static bool extend(Search *search, const Trial *trial, Fix *fix) {
  const Version *version = trial->version;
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

static double promise_of(const Search *search, const Trial *trial) {
  const double cost_weight = 0.45;
  const double distance_weight = 6;
  double cost = trial->version->fix.cost + trial->edit->cost - search->root->fix.cost;
  return cost_weight * cost + distance_weight * (trial->distance / search->root->distance - 1) +
         (trial->kind == TRIAL_DIFFERENT ? 0.1 * cost : 0);
}

static int most_promising_first(const void *left, const void *right, void *search) {
  double difference = promise_of(search, *(const Trial *const *)left) -
                      promise_of(search, *(const Trial *const *)right);
  return (difference > 0) - (difference < 0);
}

void harvest_versions(Search *search, GPtrArray *trials) {
  g_ptr_array_sort_with_data(trials, most_promising_first, search);
  uint32_t adopted = 0;
  for (guint index = 0;
       index < trials->len && adopted < MOST_CHILDREN && search->versions->len < MOST_VERSIONS;
       index++) {
    const Trial *trial = trials->pdata[index];
    // Edits that behave alike on the goals may differ in what they let a second edit do.
    void *behaviour = GUINT_TO_POINTER(trial->hash);
    unsigned seen = GPOINTER_TO_UINT(g_hash_table_lookup(search->behaviours, behaviour));
    Version made = {.hash = trial->hash,
                    .promise = promise_of(search, trial) + 0.8 * log(1 + adopted) + 1.5 * seen};
    if (seen > 2 || !extend(search, trial, &made.fix))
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

static void keep_solution(Search *search, const Trial *trial) {
  Version *version = trial->version;
  Solution solution = {0};
  Fix *fix = &solution.fix;
  Build build;
  if (!extend(search, trial, fix) || steer_rejects(search, fix) || is_known(search, fix))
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

bool harvest_trial(Search *search, const Trial *trial) {
  const Version *version = trial->version;
  const Fix *partial = &search->best_partial;
  double cost = version->fix.cost + trial->edit->cost;
  Fix fix;
  if (trial->kind == TRIAL_PASSED) {
    keep_solution(search, trial);
    return false;
  }
  if (trial->kind == TRIAL_CLOSER)
    add_lead(search,
             (FixLead){record_of(version, trial->edit), cost, version->fix.edit_count + 1,
                       MAX(MIN(version->distance, search->root->distance) - trial->distance, 0) /
                           search->root->distance});
  // A partial patch is worth showing only if it mends more than its cost would buy by chance.
  double gain = (double)trial->passed_count - partial->passed_count;
  // Output costs this much where it has digits, which are likely just one test's answer.
  bool quotes_test = trial->edit->kind <= EDIT_INSERT_PRINT && trial->edit->cost > 7;
  if (trial->kind == TRIAL_CLOSER && !quotes_test &&
      trial->passed_count > search->root->fix.passed_count && cost < partial->cost + 5 * gain &&
      extend(search, trial, &fix) && !steer_rejects(search, &fix))
    search->best_partial = fix;
  return trial->kind != TRIAL_REFUTED && version->fix.edit_count + 1 < FIX_MOST_EDITS &&
         cost < MOST_COST;
}
