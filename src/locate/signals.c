// The default ranking: a weighted sum of signals, each cheap and none enough alone. The scores are
// its softmax, so they add up to 1 and read as the chance that a line is the one to change.
#include "locate/study.h"

#include <math.h>
#include <string.h>

// Which reason a line is given.
enum { REASON_SLICE = 1, REASON_PROGRESS, REASON_SCENE, REASON_MEND, REASON_PATCH = 6 };

static void raise_signal(LineStudy *line, Signal signal, double value) {
  line->suspect.signals[signal] = MAX(line->suspect.signals[signal], (float)value);
}

// ---- What the line is ---------------------------------------------------------------------------

static Signal signal_of_node(const Node *node) {
  const Function *callee = node_callee(node);
  const char *name = callee && !callee->body ? callee->name : "";
  if (strstr(name, "printf") || strstr(name, "put"))
    return SIGNAL_PRINTS;
  if (strstr(name, "scanf") || strstr(name, "get") || g_str_has_prefix(name, "ato"))
    return SIGNAL_READS;
  return node_is_loop(node)                                        ? SIGNAL_LOOPS
         : node->kind == NODE_IF                                   ? SIGNAL_TESTS
         : node->kind >= NODE_ASSIGN && node->kind <= NODE_POSTFIX ? SIGNAL_ASSIGNS
         : node->kind == NODE_DECLARE                              ? SIGNAL_DECLARES
         : node->kind == NODE_RETURN                               ? SIGNAL_RETURNS
                                                                   : SIGNAL_COUNT;
}

static void describe_lines(const Study *study) {
  for (NodeId id = 1; id < study->program->node_count; id++) {
    if (study->macro_lines[id])
      raise_signal(&study->lines[study->macro_lines[id] - 1], SIGNAL_DEFINES, 1);
    if (!study->node_lines[id])
      continue;
    float *signals = study->lines[study->node_lines[id] - 1].suspect.signals;
    signals[SIGNAL_LENGTH] += (1 - signals[SIGNAL_LENGTH]) / 10;
    Signal signal = signal_of_node(study->program->nodes[id]);
    if (signal != SIGNAL_COUNT)
      signals[signal] = 1;
  }
  for (LineStudy *line = study->lines; line < study->lines + study->line_count; line++) {
    raise_signal(line, SIGNAL_OCHIAI,
                 coverage_ochiai(line->reached, line->passing, study->failed_count));
    raise_signal(line, SIGNAL_REACHED, (double)line->reached / study->failed_count);
    raise_signal(line, SIGNAL_UNPROVEN, line->failing && !line->passing);
  }
}

// ---- Where the tests go wrong -------------------------------------------------------------------

static void follow_slice(const Study *study, uint32_t test) {
  const LocateRequest *request = study->request;
  g_autoptr(Arena) scratch = arena_new();
  const Slice *slice =
      coverage_slice(scratch, request->vm, request->code, &request->suite->tests[test],
                     study->judging.setup, &study->runs[test].verdict);
  float *nearness = ARENA_ARRAY(scratch, float, study->line_count + 1);
  for (NodeId id = 1; slice && id < study->program->node_count; id++) {
    float own = slice->distances[id] == SLICE_OUTSIDE ? 0 : 2 / (2 + (float)slice->distances[id]);
    nearness[study->node_lines[id]] = MAX(nearness[study->node_lines[id]], own);
    nearness[study->macro_lines[id]] = MAX(nearness[study->macro_lines[id]], own);
  }
  for (uint32_t index = 0; index < study->line_count; index++) {
    LineStudy *line = &study->lines[index];
    if (nearness[1 + index] == 0)
      continue;
    line->suspect.signals[SIGNAL_SLICED] += 1 / (float)study->target_count;
    line->suspect.signals[SIGNAL_NEAR] += nearness[1 + index] / (float)study->target_count;
    study_explain(study, line, REASON_SLICE, "what goes wrong in %s depends on this line",
                  study_name_tests(study, &test, 1));
  }
}

static void mark_fault(const Study *study, uint32_t test) {
  const LocateRequest *request = study->request;
  g_autoptr(GString) output = g_string_new(NULL);
  Judging judging = study->judging;
  judging.setup.terse = false;
  judging.setup.steps = COVERAGE_STEPS;
  if (suite_judge(request->vm, request->code, &request->suite->tests[test], &judging, output)
          .kind != VERDICT_FAULTED)
    return;
  const Diag *fault = vm_fault(request->vm);
  const char *name = study_name_tests(study, &test, 1);
  LineStudy *scene = study_line(study, fault->span);
  if (scene) {
    scene->suspect.signals[SIGNAL_FAULT] += 1 / (float)study->target_count;
    study_explain(study, scene, REASON_SCENE, "%s stops here: %s", name, fault->message);
  }
  LineStudy *cause = fault->note_count ? study_line(study, fault->notes[0].span) : NULL;
  if (cause) {
    cause->suspect.signals[SIGNAL_FAULT_NOTE] += 1 / (float)study->target_count;
    study_explain(study, cause, REASON_SCENE, "%s stops because %s, and %s", name, fault->message,
                  fault->notes[0].message);
  }
}

static void mark_printer(const Study *study, uint32_t test) {
  const Covered *run = &study->runs[test];
  LineStudy *line =
      run->verdict.differs && run->printer ? study_line(study, run->printer->span) : NULL;
  if (!line)
    return;
  line->suspect.signals[SIGNAL_PRINTER] += 1 / (float)study->failed_count;
  line->suspect.signals[SIGNAL_WRONG_TEXT] += (float)run->prints_text / (float)study->failed_count;
  study_explain(study, line, REASON_SCENE, "the output of %s is right up to what this line prints",
                study_name_tests(study, &test, 1));
}

// ---- What would mend them -----------------------------------------------------------------------

static void mark_mends(const Study *study) {
  const Probing *probings = probing_run(study, NULL);
  for (uint32_t probe = 0; probe < study->probes->count; probe++) {
    const Probing *probing = &probings[probe];
    LineStudy *line = study_probe_line(study, probe);
    if (!line)
      continue;
    double share = (double)probing->mended_count / study->target_count;
    double safety = study->witness_count ? 1 / (1.0 + probing->broken_count) : 0.5;
    raise_signal(line, SIGNAL_MENDS, share);
    raise_signal(line, SIGNAL_ADVANCES, (double)probing->advanced_count / study->target_count);
    raise_signal(line, SIGNAL_MENDS_SAFELY, share * safety);
    raise_signal(line, SIGNAL_MENDS_ALIKE, probing->is_alike * safety);
    if (probing->reason)
      study_explain(study, line, REASON_MEND + share * safety, "%s", probing->reason);
  }
}

static void tell_lead(const Study *study, LineStudy *line, const Lead *lead) {
  const char *effect = lead->progress < 1      ? "brings the tests closer to passing"
                       : lead->edit_count == 1 ? "makes every test pass"
                                               : "is part of a patch that makes every test pass";
  double strength = lead->progress < 1
                        ? REASON_PROGRESS + lead->progress * exp(-fabs(lead->cost) / 20)
                        : REASON_PATCH + lead->is_chosen + 1 / (1 + fabs(lead->cost));
  // A value that mends the failure says what is wanted of the edit, so that stays in the reason.
  if (line->mend_reason)
    study_explain(study, line, strength, "%s; an edit here %s (%s)", line->mend_reason, effect,
                  lead->mistake);
  else
    study_explain(study, line, strength, "an edit here %s (%s)", effect, lead->mistake);
}

static void mark_leads(const Study *study) {
  const Lead *leads = study->request->leads;
  const Lead *end = leads + study->request->lead_count;
  double least = INFINITY;
  for (const Lead *lead = leads; lead < end; lead++)
    least = lead->progress < 1 ? least : MIN(least, lead->cost);
  for (const Lead *lead = leads; lead < end; lead++) {
    LineStudy *line = study_line(study, lead->place);
    if (!line || lead->progress <= 0)
      continue;
    line->is_code = true;
    if (lead->progress >= 1) {
      raise_signal(line, SIGNAL_PATCH, 1);
      raise_signal(line, SIGNAL_CHEAP_PATCH, exp((least - lead->cost) / 2));
    }
    raise_signal(line, SIGNAL_CHOSEN, lead->is_chosen);
    raise_signal(line, SIGNAL_PROGRESS, lead->progress);
    raise_signal(line, SIGNAL_CHEAP_PROGRESS, sqrt(lead->progress) * exp(-MAX(0, lead->cost) / 6));
    tell_lead(study, line, lead);
  }
}

// ---- Weighing -----------------------------------------------------------------------------------

static void weigh(const Study *study) {
#define AS_WEIGHT(signal, name, weight) weight,
  static const double weights[] = {LOCATE_SIGNALS(AS_WEIGHT)};
#undef AS_WEIGHT
  double total = 0;
  for (LineStudy *line = study->lines; line < study->lines + study->line_count; line++) {
    double sum = 0;
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
      sum += weights[signal] * line->suspect.signals[signal];
    total += line->suspect.score = line->is_code ? exp(sum) : 0;
  }
  for (uint32_t index = 0; index < study->line_count && total > 0; index++)
    study->lines[index].suspect.score /= total;
}

// A patch that passes every test says more than roadblocks can, and long runs make slow formulas.
static bool wants_solver(const Study *study) {
  const uint64_t most_steps = 150;
  for (uint32_t index = 0; index < study->request->lead_count; index++)
    if (study->request->leads[index].is_chosen)
      return false;
  return study->witness_count &&
         study->runs[study->targets[study->target_count - 1]].verdict.steps <= most_steps;
}

void rank_by_signals(Study *study) {
  describe_lines(study);
  for (uint32_t index = 0; index < study->target_count; index++) {
    follow_slice(study, study->targets[index]);
    mark_fault(study, study->targets[index]);
  }
  for (uint32_t test = 0; test < study->request->suite->count; test++)
    mark_printer(study, test);
  mark_mends(study);
  for (LineStudy *line = study->lines; line < study->lines + study->line_count; line++)
    line->mend_reason = line->reason_strength >= REASON_MEND ? line->suspect.reason : NULL;
  mark_leads(study);
  if (wants_solver(study))
    signal_corrections(study);
  weigh(study);
}
