// Minimal correction sets (Jose and Majumdar, 2011): the input and the expected result are hard,
// and each statement is soft under one selector for all its executions.
//
// A set of one gets a formula of its own, in which only what that statement taints is symbolic;
// that is far quicker than one formula for all. Each answer is then run on the machine.
#include "logic/encode.h"

// How much a formula may cost, beyond the unchanged run, and how much all together may.
enum { GROWTH = 6, SPARE_WORK = 20000, JOINT_WORK = 60000, MOST_WORK = 6000000 };

// The goals from `first_goal` on, with some sites soft.
typedef struct {
  Logic *logic;
  uint32_t first_goal;
  uint32_t goal_count;
  bool has_roadblocks;
  const Term *passes;
  bool is_partial;
  GArray *relaxations;
  uint32_t *ends; // of each goal's relaxations
  GArray *obstacles;
  GPtrArray *broken; // each obstacle's term
} Query;

static bool query_open(Query *query, const Term *const *selectors, uint64_t spare_work) {
  Logic *logic = query->logic;
  query->passes = logic->terms.yes;
  query->relaxations = g_array_new(false, false, sizeof(Relaxation));
  query->obstacles = g_array_new(false, false, sizeof(Obstacle));
  query->broken = g_ptr_array_new();
  query->ends = g_new(uint32_t, query->goal_count);
  for (uint32_t index = 0; index < query->goal_count; index++) {
    if (logic->work > MOST_WORK || deadline_passed(logic->judging.setup.deadline))
      return false;
    g_autoptr(Arena) scratch = arena_new();
    Goal *goal = &g_array_index(logic->goals, Goal, query->first_goal + index);
    Encoder encoder = {.logic = logic,
                       .arena = scratch,
                       .mode = MODE_RELAXED,
                       .goal = goal,
                       .selectors = selectors,
                       .relaxations = query->relaxations,
                       .obstacles = query->has_roadblocks ? query->obstacles : NULL,
                       .most_work = GROWTH * goal->work + spare_work};
    encode(&encoder);
    if (encoder.is_abandoned)
      return false;
    query->passes = term_and(&logic->terms, query->passes, encoder.passes);
    query->is_partial |= encoder.is_partial;
    query->ends[index] = query->relaxations->len;
  }
  for (guint index = 0; index < query->obstacles->len; index++)
    g_ptr_array_add(query->broken,
                    (void *)g_array_index(query->obstacles, Obstacle, index).is_broken);
  if (query->passes != logic->terms.no)
    logic->cost.terms += term_size(&logic->terms, query->passes,
                                   (const Term **)query->broken->pdata, query->broken->len);
  return true;
}

static void query_close(Query *query) {
  g_array_unref(query->relaxations);
  g_array_unref(query->obstacles);
  g_ptr_array_unref(query->broken);
  g_free(query->ends);
}

// ---- Running an answer --------------------------------------------------------------------------

typedef struct {
  const Relaxation *relaxations;
  const int64_t *values; // for each, whether it happens and its value
  uint32_t next;
  uint32_t end;
  Correction *correction; // to describe the changes in
} Replay;

static void replay_probe(void *context, const Node *probe, Value *value) {
  Replay *replay = context;
  while (replay->next < replay->end && !replay->values[2 * replay->next])
    replay->next++;
  if (replay->next == replay->end || replay->relaxations[replay->next].probe != probe->integer)
    return;
  Value wanted = value_integer(replay->values[2 * replay->next++ + 1]);
  Correction *correction = replay->correction;
  if ((wanted.bits != value->bits || value->tag) && !correction->change_count++) {
    correction->probe = (uint32_t)probe->integer;
    correction->wanted = wanted;
  }
  *value = wanted;
}

static bool confirm(const Query *query, Z3_model model, Correction *correction) {
  Logic *logic = query->logic;
  const Relaxation *relaxations = (Relaxation *)query->relaxations->data;
  uint32_t count = query->relaxations->len;
  g_autofree const Term **asked = g_new(const Term *, 2 * count);
  g_autofree int64_t *values = g_new(int64_t, 2 * count);
  for (uint32_t index = 0; index < count; index++) {
    asked[2 * index] = relaxations[index].guard;
    asked[2 * index + 1] = relaxations[index].value;
  }
  logic_evaluate(logic, model, asked, 2 * count, values);
  g_autoptr(GString) output = g_string_new(NULL);
  for (uint32_t index = 0; index < query->goal_count; index++) {
    const Goal *goal = &g_array_index(logic->goals, Goal, query->first_goal + index);
    Replay replay = {relaxations, values, index ? query->ends[index - 1] : 0, query->ends[index],
                     index ? &(Correction){0} : correction};
    Judging judging = logic->judging;
    judging.observer = &(Observer){.context = &replay, .probe = replay_probe};
    judging.setup.steps = GROWTH * goal->work + SPARE_WORK;
    judging.setup.terse = judging.stop_early = true;
    if (suite_judge(logic->vm, logic->probes->code, goal->test, &judging, output).kind !=
        VERDICT_PASSED)
      return false;
  }
  return true;
}

// Improves the model until it breaks as few roadblocks as it can, and lists those.
static void avoid_roadblocks(const Query *query, Arena *out, Z3_model *model,
                             Correction *correction) {
  Logic *logic = query->logic;
  const Term *const *broken = (const Term **)query->broken->pdata;
  uint32_t count = query->broken->len;
  logic_minimise(logic, model, broken, count);
  g_autofree int64_t *values = g_new(int64_t, count);
  logic_evaluate(logic, *model, broken, count, values);
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  g_autoptr(GArray) spelled = g_array_new(false, false, sizeof(Roadblock));
  for (uint32_t index = 0; index < count; index++) {
    const Block *block = g_array_index(query->obstacles, Obstacle, index).block;
    if (!values[index] || g_ptr_array_find(blocks, block, NULL))
      continue;
    g_ptr_array_add(blocks, (void *)block);
    Roadblock roadblock = proof_spell(logic, out, block);
    g_array_append_val(spelled, roadblock);
  }
  correction->broken_count = spelled->len;
  correction->broken = arena_copy(out, spelled->data, spelled->len * sizeof(Roadblock));
}

// ---- One statement ------------------------------------------------------------------------------

static Answer solve(const Query *query, Arena *out, Correction *correction) {
  Logic *logic = query->logic;
  Z3_model model = NULL;
  logic_push(logic);
  logic_assert(logic, query->passes);
  Answer answer = logic_check(logic, &model);
  if (answer == ANSWER_YES && !confirm(query, model, correction))
    answer = ANSWER_UNKNOWN;
  if (answer == ANSWER_YES)
    avoid_roadblocks(query, out, &model, correction);
  logic_release(logic, model);
  logic_pop(logic);
  return answer;
}

// With just the correction's own sites soft.
static Answer correct(Logic *logic, Arena *out, uint32_t goal, Correction *correction) {
  g_autofree const Term **selectors = g_new0(const Term *, logic->probes->site_count);
  for (uint32_t index = 0; index < correction->count; index++)
    selectors[correction->sites[index]] = logic->terms.yes;
  Query query = {.logic = logic, .first_goal = goal, .goal_count = 1, .has_roadblocks = true};
  Answer answer = !query_open(&query, selectors, SPARE_WORK) ? ANSWER_UNKNOWN
                  : query.passes == logic->terms.no          ? ANSWER_NO
                                                             : solve(&query, out, correction);
  query_close(&query);
  return answer == ANSWER_NO && query.is_partial ? ANSWER_UNKNOWN : answer;
}

Answer logic_correct(Logic *logic, Arena *out, uint32_t goal, uint32_t site,
                     Correction *correction) {
  *correction = (Correction){.count = 1, .sites = {site}};
  return correct(logic, out, goal, correction);
}

// ---- Several statements -------------------------------------------------------------------------

typedef struct {
  Query query;
  uint32_t count;
  uint32_t *sites; // the soft ones
  const Term **flags;
  bool *is_named; // by some correction
} Sets;

// Returns that not all of it is relaxed, which rules out its supersets too.
static const Term *take_set(Sets *sets, Z3_model model, GArray *corrections) {
  Logic *logic = sets->query.logic;
  Terms *terms = &logic->terms;
  g_autofree int64_t *is_relaxed = g_new(int64_t, sets->count);
  logic_evaluate(logic, model, sets->flags, sets->count, is_relaxed);
  Correction correction = {0};
  const Term *all = terms->yes;
  bool has_news = false;
  for (uint32_t index = 0; index < sets->count; index++) {
    if (is_relaxed[index] && correction.count < LOGIC_LARGEST_SET) {
      correction.sites[correction.count++] = sets->sites[index];
      all = term_and(terms, all, sets->flags[index]);
      has_news |= !sets->is_named[index];
    }
  }
  if (has_news && confirm(&sets->query, model, &correction)) {
    g_array_append_val(corrections, correction);
    for (uint32_t index = 0; index < sets->count; index++)
      sets->is_named[index] |= is_relaxed[index];
  }
  return term_not(terms, all);
}

// Every set of this size is ruled out in turn, so that the larger ones are minimal.
static bool find_sets(Sets *sets, uint32_t size, GArray *corrections) {
  const uint32_t most_rounds = 150;
  Logic *logic = sets->query.logic;
  g_autoptr(GPtrArray) exclusions = g_ptr_array_new();
  Z3_model model = NULL;
  Answer answer = ANSWER_YES;
  logic_push(logic);
  logic_assert_at_most(logic, sets->flags, sets->count, size);
  while (exclusions->len < most_rounds && (answer = logic_check(logic, &model)) == ANSWER_YES) {
    const Term *exclusion = take_set(sets, model, corrections);
    g_ptr_array_add(exclusions, (void *)exclusion);
    const Term *has_news = logic->terms.no;
    for (uint32_t index = 0; index < sets->count; index++)
      if (!sets->is_named[index])
        has_news = term_or(&logic->terms, has_news, sets->flags[index]);
    logic_assert(logic, size == LOGIC_LARGEST_SET ? term_and(&logic->terms, exclusion, has_news)
                                                  : exclusion);
  }
  logic_release(logic, model);
  logic_pop(logic);
  for (guint index = 0; index < exclusions->len; index++)
    logic_assert(logic, exclusions->pdata[index]);
  return answer == ANSWER_NO;
}

bool logic_correct_together(Logic *logic, Arena *out, const bool *soft, GArray *corrections) {
  uint32_t site_count = logic->probes->site_count;
  g_autoptr(Arena) scratch = arena_new();
  const Term **selectors = ARENA_ARRAY(scratch, const Term *, site_count);
  Sets sets = {.query = {.logic = logic, .goal_count = logic->goals->len},
               .sites = ARENA_ARRAY(scratch, uint32_t, site_count),
               .flags = ARENA_ARRAY(scratch, const Term *, site_count),
               .is_named = ARENA_ARRAY(scratch, bool, site_count)};
  for (uint32_t site = 0; site < site_count; site++) {
    if (!soft[site])
      continue;
    sets.sites[sets.count] = site;
    sets.flags[sets.count++] = selectors[site] = relax_flag(logic, (Choice){site, OPERATOR_NONE});
  }
  bool is_complete = query_open(&sets.query, selectors, JOINT_WORK);
  if (is_complete) {
    logic_push(logic);
    logic_assert(logic, sets.query.passes);
    for (uint32_t size = 2; size <= LOGIC_LARGEST_SET && is_complete; size++)
      is_complete = find_sets(&sets, size, corrections);
    logic_pop(logic);
  }
  query_close(&sets.query);
  // Roadblocks would swamp the formula above, so each set meets them alone, on the first goal.
  for (guint index = 0; index < corrections->len && logic->proofs->len; index++)
    correct(logic, out, 0, &g_array_index(corrections, Correction, index));
  return is_complete;
}
