// Ranking by correction sets: BugAssist (Jose and Majumdar, 2011) and Tintin (Bavishi, Pandey and
// Roy, 2016). A line costs the statements that must change with it to mend the failing tests and,
// for Tintin, a fraction for the passing tests' proofs that this breaks. Where the solver cannot
// tell, the same question is put to the machine with a few values.
#include "locate/study.h"

#include <math.h>

typedef struct {
  Answer answers[MOST_TARGETS];
  uint32_t broken[MOST_TARGETS];
  Correction alone; // for the first target that it mends, if the solver found it
  uint32_t alone_target;
  const char *probed_reason;
  const Correction *together;
} SiteStudy;

typedef struct {
  Study *study;
  Logic *logic;
  Deadline deadline;
  bool minds_regression;
  SiteStudy *sites;
  bool *is_undecided;      // by site
  uint32_t mendable_count; // of the targets, by some one site
} Corrector;

static bool is_reached(const Study *study, uint32_t site) {
  const LineStudy *line = study_line(study, study->probes->sites[site].span);
  return line && line->reached;
}

static void ask_solver(Corrector *corrector, uint32_t target, uint32_t goal) {
  const Study *study = corrector->study;
  for (uint32_t site = 0; site < study->probes->site_count; site++) {
    SiteStudy *own = &corrector->sites[site];
    Correction correction;
    own->answers[target] = is_reached(study, site) ? logic_correct(corrector->logic, study->out,
                                                                   goal, site, &correction)
                                                   : ANSWER_NO;
    if (own->answers[target] != ANSWER_YES)
      continue;
    own->broken[target] = correction.broken_count;
    if (!own->alone.count) {
      own->alone = correction;
      own->alone_target = target;
    }
  }
}

static void ask_machine(Corrector *corrector) {
  const Study *study = corrector->study;
  const Probing *probings = probing_run(study, corrector->is_undecided);
  for (uint32_t probe = 0; probe < study->probes->count; probe++) {
    SiteStudy *own = &corrector->sites[study->probes->probes[probe].site];
    for (uint32_t target = 0; target < study->target_count; target++) {
      if (!probings[probe].mends[target] || own->answers[target] == ANSWER_YES)
        continue;
      own->answers[target] = ANSWER_YES;
      own->broken[target] = corrector->minds_regression ? probings[probe].broken_count : 0;
      own->probed_reason = probings[probe].reason;
    }
  }
}

static uint32_t count_answers(const Study *study, const SiteStudy *site, Answer answer) {
  uint32_t count = 0;
  for (uint32_t target = 0; target < study->target_count; target++)
    count += site->answers[target] == answer;
  return count;
}

static void find_singles(Corrector *corrector) {
  Study *study = corrector->study;
  uint32_t goal_count = 0;
  for (uint32_t target = 0; target < study->target_count; target++) {
    for (uint32_t site = 0; site < study->probes->site_count; site++)
      corrector->sites[site].answers[target] = is_reached(study, site) ? ANSWER_UNKNOWN : ANSWER_NO;
    if (logic_add_goal(corrector->logic, &study->request->suite->tests[study->targets[target]]))
      ask_solver(corrector, target, goal_count++);
  }
}

static void settle_undecided(Corrector *corrector) {
  Study *study = corrector->study;
  uint32_t undecided = 0;
  for (uint32_t site = 0; site < study->probes->site_count; site++)
    undecided += corrector->is_undecided[site] =
        count_answers(study, &corrector->sites[site], ANSWER_UNKNOWN);
  if (!undecided)
    return;
  ask_machine(corrector);
  g_ptr_array_add(study->notes,
                  arena_printf(study->out,
                               "The solver could not decide %u of %u statements, so a few values "
                               "were tried at each instead.",
                               undecided, study->probes->site_count));
}

static void find_sets(Corrector *corrector) {
  Study *study = corrector->study;
  bool *soft = ARENA_ARRAY(study->out, bool, study->probes->site_count);
  for (uint32_t site = 0; site < study->probes->site_count; site++)
    soft[site] = study_line(study, study->probes->sites[site].span) &&
                 count_answers(study, &corrector->sites[site], ANSWER_YES) < study->target_count;
  g_autoptr(GArray) sets = g_array_new(false, false, sizeof(Correction));
  if (!logic_correct_together(corrector->logic, study->out, soft, sets))
    g_ptr_array_add(study->notes, "The search for two or three statements that must change "
                                  "together was cut short.");
  for (guint index = 0; index < sets->len; index++) {
    const Correction *set =
        arena_copy(study->out, &g_array_index(sets, Correction, index), sizeof *set);
    for (uint32_t member = 0; member < set->count; member++) {
      const Correction **best = &corrector->sites[set->sites[member]].together;
      if (!*best)
        *best = set;
    }
  }
}

// ---- Scores and reasons -------------------------------------------------------------------------

static const char *tell_roadblocks(const Corrector *corrector, const Correction *correction) {
  if (!corrector->minds_regression)
    return "";
  if (!correction->broken_count)
    return ", and no known reason why another test passes would break";
  g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t index = 0; index < corrector->study->witness_count; index++) {
    uint32_t test = corrector->study->witnesses[index];
    bool is_at_risk = false;
    for (uint32_t each = 0; each < correction->broken_count; each++)
      is_at_risk |= correction->broken[each].test == &corrector->study->request->suite->tests[test];
    if (is_at_risk)
      g_array_append_val(tests, test);
  }
  return arena_printf(corrector->study->out, ", but that puts %s at risk",
                      study_name_tests(corrector->study, (uint32_t *)tests->data, tests->len));
}

static const char *tell_alone(const Corrector *corrector, const SiteStudy *site) {
  const Study *study = corrector->study;
  if (!site->alone.count)
    return site->probed_reason;
  uint32_t tests[MOST_TARGETS];
  uint32_t count = 0;
  for (uint32_t target = 0; target < study->target_count; target++)
    if (site->answers[target] == ANSWER_YES && target != site->alone_target)
      tests[count++] = study->targets[target];
  return arena_printf(study->out, "%s%s, %s would pass%s%s",
                      study_suppose(study, site->alone.probe, site->alone.wanted),
                      site->alone.change_count > 1 &&
                              !study->probes->sites[site->alone.sites[0]].macro
                          ? ", with other values later"
                          : "",
                      study_name_tests(study, &study->targets[site->alone_target], 1),
                      count ? arena_printf(study->out, " (%s can be mended here too)",
                                           study_name_tests(study, tests, count))
                            : "",
                      tell_roadblocks(corrector, &site->alone));
}

static const char *tell_together(const Corrector *corrector, uint32_t site) {
  const Study *study = corrector->study;
  const Correction *set = corrector->sites[site].together;
  g_autoptr(GString) others = g_string_new(set->count > 2 ? "lines" : "line");
  for (uint32_t member = 0, named = 0; member < set->count; member++)
    if (set->sites[member] != site)
      g_string_append_printf(
          others, named++ ? " and %u" : " %u",
          study_line(study, study->probes->sites[set->sites[member]].span)->suspect.line);
  return arena_printf(study->out, "changing this together with %s could mend the failure%s",
                      others->str, tell_roadblocks(corrector, set));
}

// Roadblocks add less than a statement does, so they lower a line and never remove it.
static double risk(double broken_count) {
  return 0.5 * broken_count / (broken_count + 4);
}

static void score_site(const Corrector *corrector, uint32_t site) {
  const Study *study = corrector->study;
  const SiteStudy *own = &corrector->sites[site];
  uint32_t mended = count_answers(study, own, ANSWER_YES);
  bool is_alone = mended == corrector->mendable_count ? mended > 0 : !own->together;
  if (!mended && !own->together)
    return;
  const Correction *correction = is_alone ? &own->alone : own->together;
  double broken = 0;
  for (uint32_t target = 0; target < study->target_count; target++)
    broken += own->broken[target];
  double share = mended ? (double)mended / corrector->mendable_count : 0;
  double cost = !is_alone   ? correction->count + risk(correction->broken_count) - share / 4
                : share < 1 ? LOGIC_LARGEST_SET + 2 - share + risk(broken / mended) / MOST_TARGETS
                            : 1 + risk(broken / mended);
  LineStudy *line = study_line(study, study->probes->sites[site].span);
  if (1 / cost <= line->suspect.score)
    return;
  line->suspect.score = 1 / cost;
  line->suspect.reason = is_alone ? tell_alone(corrector, own) : tell_together(corrector, site);
  line->suspect.roadblock_count = correction->broken_count;
  line->suspect.roadblocks = correction->broken;
}

static void score_sites(Corrector *corrector) {
  Study *study = corrector->study;
  for (uint32_t target = 0; target < study->target_count; target++) {
    bool is_mendable = false;
    for (uint32_t site = 0; site < study->probes->site_count; site++)
      is_mendable |= corrector->sites[site].answers[target] == ANSWER_YES;
    corrector->mendable_count += is_mendable;
  }
  for (uint32_t site = 0; site < study->probes->site_count; site++)
    score_site(corrector, site);
}

static void add_proofs(Corrector *corrector) {
  Study *study = corrector->study;
  uint32_t count = 0;
  for (uint32_t index = 0; index < study->witness_count; index++)
    count +=
        logic_add_proof(corrector->logic, &study->request->suite->tests[study->witnesses[index]]);
  if (count < study->witness_count)
    g_ptr_array_add(study->notes,
                    arena_printf(study->out,
                                 "%u of the %u passing tests that were chosen gave no roadblocks: "
                                 "their runs are beyond formulas.",
                                 study->witness_count - count, study->witness_count));
}

// Asks the solver about each statement alone. It gets `share` of the time that is left.
static bool corrector_open(Corrector *corrector, Study *study, double share, Diag *diag) {
  uint32_t count = study->probes->site_count;
  *corrector = (Corrector){.study = study,
                           .minds_regression =
                               study->request->method != LOCATE_MAXSAT && study->witness_count,
                           .sites = ARENA_ARRAY(study->out, SiteStudy, count),
                           .is_undecided = ARENA_ARRAY(study->out, bool, count)};
  Judging judging = study->judging;
  deadline_start(&corrector->deadline, share * MIN(deadline_remaining(judging.setup.deadline), 1e9),
                 judging.setup.deadline);
  judging.setup.deadline = &corrector->deadline;
  corrector->logic = logic_new(study->request->vm, study->probes, &judging, diag);
  if (!corrector->logic)
    return false;
  if (corrector->minds_regression)
    add_proofs(corrector);
  find_singles(corrector);
  return true;
}

bool rank_by_corrections(Study *study, LogicCost *cost, Diag *diag) {
  Corrector corrector;
  if (!corrector_open(&corrector, study, 0.6, diag))
    return false;
  settle_undecided(&corrector);
  find_sets(&corrector);
  score_sites(&corrector);
  *cost = logic_cost(corrector.logic);
  logic_free(corrector.logic);
  return true;
}

// The mean count of roadblocks that a site breaks to mend the targets; infinite if it misses one.
static double site_risk(const Study *study, const SiteStudy *site) {
  double sum = 0;
  for (uint32_t target = 0; target < study->target_count; target++)
    sum += site->answers[target] == ANSWER_YES ? (double)site->broken[target] : INFINITY;
  return sum / study->target_count;
}

void signal_corrections(Study *study) {
  Corrector corrector;
  Diag diag;
  if (!corrector_open(&corrector, study, 0.3, &diag)) {
    g_ptr_array_add(study->notes,
                    arena_printf(study->out, "There are no roadblocks: %s.", diag.message));
    return;
  }
  logic_free(corrector.logic);
  double least = INFINITY;
  for (uint32_t site = 0; site < study->probes->site_count; site++)
    least = MIN(least, site_risk(study, &corrector.sites[site]));
  for (uint32_t site = 0; site < study->probes->site_count && isfinite(least); site++) {
    const SiteStudy *own = &corrector.sites[site];
    double excess = site_risk(study, own) - least;
    if (!isfinite(excess))
      continue;
    Suspect *suspect = &study_line(study, study->probes->sites[site].span)->suspect;
    float safety = (float)(1 / (1 + excess));
    if (safety <= suspect->signals[SIGNAL_UNBLOCKED])
      continue;
    suspect->signals[SIGNAL_UNBLOCKED] = safety;
    suspect->roadblock_count = own->alone.broken_count;
    suspect->roadblocks = own->alone.broken;
  }
}
