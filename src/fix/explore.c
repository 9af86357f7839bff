// The search: best first, over versions of the program and bands of edits.
//
// Edits are generated a band of cost at a time, so the cheap ones are tried before the rest exist.
// An edit that brings the goals closer makes a new version, whose cheap edits then compete with the
// original's dearer ones; that is how patches of several edits are found. Once a patch passes, the
// search goes on only through edits that could rival it.
//
// In a round, the versions that are nearly next in line each take a turn, so that the threads share
// their parsing and generating as well as their trials. Every budget but the deadline counts work
// and not time, so the answer does not depend on the machine or the number of threads.
#include "fix/search.h"

#include <math.h>

static const float bands[] = {-100, 3.5F, 5.5F, 6.75F, 8, 9, 10, 11, 12, 13, 14, 16};

enum {
  LEAST_BATCH = 512,
  MOST_BATCH = 8192,
  MOST_TURNS = 16,
  MOST_OPEN = 48,
  FREE_OPENINGS = 24,
  RIVAL_WORK = 30000000,    // after the first solution
  WIDENING_WORK = 20000000, // after each such amount, rounds and batches grow
};

// One version's part in a round: its next band of edits.
typedef struct {
  Version *version;
  float ceiling;
  bool was_open;
  uint64_t opening_work;
  uint64_t work;
  Arena *arena;
  Trial *next; // to try
  Trial *end;
  GPtrArray *promising; // of the Trials
} Turn;

static const double rival_margin = 1.5;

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
    return MOST_COST;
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
// Lowers `bound` to the rank of the one that it returns.
static Version *choose_version(Search *search, double *bound) {
  const double cheapest_edit = 2;
  double limit = cost_limit(search);
  Version *best = NULL;
  // Lucky edits are many, and each takes a parse, so past the first few they get a fifth of the
  // work.
  uint64_t opening = search->opened_count * search->opening_work;
  bool is_thrifty = search->opened_count > FREE_OPENINGS && 5 * opening > search->work;
  for (guint index = 0; index < search->versions->len; index++) {
    Version *version = search->versions->pdata[index];
    if (version->is_chosen || version->band + 1 >= G_N_ELEMENTS(bands) ||
        version->fix.cost + MAX(bands[version->band], cheapest_edit) >= limit)
      continue;
    double rank = version->promise + log((double)(version->work + search->opening_work)) +
                  (is_thrifty && !version->build.code ? 6 : 0);
    if (rank < *bound) {
      *bound = rank;
      best = version;
    }
  }
  return best;
}

// A wide round suits the threads and a narrow one learns sooner, so they widen as the search ages.
static uint64_t width(const Search *search) {
  return 1 + (search->work - search->starting_work) / WIDENING_WORK;
}

static void turn_free(void *data) {
  Turn *turn = data;
  turn->version->is_chosen = false;
  g_ptr_array_unref(turn->promising);
  arena_free(turn->arena);
}

static void choose_turns(Search *search, GPtrArray *turns) {
  const double leeway = 1;
  double most_rank = INFINITY;
  while (turns->len < MIN(width(search), MOST_TURNS)) {
    double rank = most_rank;
    Version *version = choose_version(search, &rank);
    if (!version)
      return;
    most_rank = MIN(most_rank, rank + leeway);
    Turn turn = {.version = version,
                 .ceiling =
                     (float)MIN(bands[version->band + 1], cost_limit(search) - version->fix.cost),
                 .was_open = version->build.code,
                 .arena = arena_new(),
                 .promising = g_ptr_array_new()};
    version->is_chosen = true;
    search->opened_count += !turn.was_open;
    g_ptr_array_add(turns, arena_copy(turn.arena, &turn, sizeof turn));
  }
}

// ---- Preparing a turn, on any thread ------------------------------------------------------------

static int cheapest_edit_first(const void *left, const void *right) {
  float difference = (*(const Edit *const *)left)->cost - (*(const Edit *const *)right)->cost;
  return (difference > 0) - (difference < 0);
}

// Trials for the edits, each family's side by side, in the order of their cheapest members.
static void line_up(Turn *turn, GPtrArray *edits) {
  g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  g_ptr_array_sort(edits, cheapest_edit_first);
  for (guint index = 0; index < edits->len; index++) {
    void *family = GUINT_TO_POINTER(((const Edit *)edits->pdata[index])->family);
    if (family)
      g_hash_table_insert(
          sizes, family,
          GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(sizes, family)) + 1));
  }
  turn->next = turn->end = ARENA_ARRAY(turn->arena, Trial, edits->len);
  for (guint index = 0; index < edits->len; index++) {
    void *family = GUINT_TO_POINTER(((const Edit *)edits->pdata[index])->family);
    Trial *last = family ? g_hash_table_lookup(places, family) : NULL;
    Trial *trial = last ? (last->next = last + 1) : turn->end;
    turn->end += last ? 0 : family ? GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, family)) : 1;
    trial->edit = edits->pdata[index];
    trial->version = turn->version;
    if (family)
      g_hash_table_insert(places, family, trial);
  }
}

static void prepare(Worker *worker, void *item) {
  Turn *turn = item;
  Search *search = worker->search;
  Version *version = turn->version;
  bool fails =
      turn->was_open || (version_open(worker, version) && version_failed_count(search, version));
  turn->opening_work = worker->work;
  if (!fails) {
    version->band = G_N_ELEMENTS(bands);
    return;
  }
  worker->work = 0;
  version_study(worker, version, turn->ceiling);
  EditRequest wanted = {.program = version->build.program,
                        .site_costs = version->site_costs,
                        .evidence = &version->evidence,
                        .filling_count = version->filling_count,
                        .fillings = version->fillings,
                        .donor = &search->donor,
                        .floor = bands[version->band++],
                        .ceiling = turn->ceiling,
                        .deadline = &search->deadline};
  g_autoptr(GPtrArray) edits = g_ptr_array_new();
  edit_generate(turn->arena, &wanted, edits);
  turn->work = worker->work + 100 * (uint64_t)(edits->len + version->build.program->node_count);
  guint kept = 0;
  for (guint index = 0; index < edits->len; index++)
    if (steer_allows(search, version, edits->pdata[index]))
      edits->pdata[kept++] = edits->pdata[index];
  g_ptr_array_set_size(edits, (gint)kept);
  line_up(turn, edits);
}

// ---- A round ------------------------------------------------------------------------------------

// Adds the turn's next families, and returns the trial after their last.
static Trial *fill_batch(Search *search, const Turn *turn, GPtrArray *families) {
  double limit = cost_limit(search) - turn->version->fix.cost;
  uint64_t most = MIN(LEAST_BATCH * width(search), MOST_BATCH);
  Trial *next = turn->next;
  for (; next < turn->end && families->len < most && (uint64_t)(next - turn->next) < 4 * most &&
         next->edit->cost <= limit;
       next++)
    for (g_ptr_array_add(families, next); next->next;)
      next++;
  return next;
}

// False once there was nothing left to try.
static bool try_batch(Search *search, const GPtrArray *turns) {
  const uint32_t least_share = 8;
  g_autoptr(GPtrArray) families = g_ptr_array_new();
  Trial *ends[MOST_TURNS];
  for (guint index = 0; index < turns->len; index++)
    ends[index] = fill_batch(search, turns->pdata[index], families);
  crew_share(search, families, least_share, trial_run);
  bool was_run = false;
  for (guint index = 0, family = 0; index < turns->len; index++) {
    for (Turn *turn = turns->pdata[index]; turn->next < ends[index]; turn->next++) {
      uint64_t work = search->work;
      if (family < families->len && turn->next == families->pdata[family]) {
        was_run = turn->next->work > 0;
        family++;
      }
      search->work += turn->next->work;
      search->candidates += was_run;
      if (harvest_trial(search, turn->next))
        g_ptr_array_add(turn->promising, turn->next);
      turn->version->work += search->work - work;
    }
  }
  if (search->request->progress)
    search->request->progress(search->request->context, search->candidates);
  return families->len > 0;
}

// `open` holds the versions that are, but for the root, oldest first. False if none is left to try.
static bool play_round(Search *search, GQueue *open) {
  g_autoptr(GPtrArray) turns = g_ptr_array_new_with_free_func(turn_free);
  choose_turns(search, turns);
  crew_share(search, turns, 1, prepare);
  for (guint index = 0; index < turns->len; index++) {
    Turn *turn = turns->pdata[index];
    search->work += turn->opening_work + turn->work;
    turn->version->work += turn->work;
    if (!turn->was_open && turn->version->build.code)
      g_queue_push_tail(open, turn->version);
  }
  while (!is_finished(search) && try_batch(search, turns))
    continue;
  for (guint index = 0; index < turns->len; index++)
    harvest_versions(search, ((Turn *)turns->pdata[index])->promising);
  while (open->length > MOST_OPEN)
    version_close(g_queue_pop_head(open));
  return turns->len > 0;
}

void explore(Search *search) {
  g_autoptr(GPtrArray) versions = g_ptr_array_new();
  g_autoptr(GHashTable) behaviours = g_hash_table_new(NULL, NULL);
  search->versions = versions;
  search->behaviours = behaviours;
  GQueue open = G_QUEUE_INIT;
  search->starting_work = search->work;
  search->solved_work = 0;
  g_ptr_array_add(versions, search->root);
  Version twin = {.fix = search->root->fix, .promise = 2.5, .takes_other_target = true};
  if (version_failed_count(search, search->root) > 1)
    g_ptr_array_add(versions, arena_copy(search->out, &twin, sizeof twin));
  while (!is_finished(search) && play_round(search, &open))
    continue;
  while (open.length)
    version_close(g_queue_pop_head(&open));
}
