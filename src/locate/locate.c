// From the chosen method's scores to a list of suspects.
#include "invariants/invariants.h"
#include "locate/study.h"

// Lines that a method has no word on follow all those that it has, in the order of their spectra.
static void rank_by_spectrum(const Study *study, double scale) {
  uint32_t passed_count = study->request->suite->count - study->failed_count;
  for (LineStudy *line = study->lines; line < study->lines + study->line_count; line++) {
    if (line->suspect.score == 0)
      line->suspect.score =
          scale * coverage_ochiai(line->failing, line->passing, study->failed_count);
    if (line->suspect.score > 0 && !line->suspect.reason)
      study_explain(study, line, 0, "%u of %u failing and %u of %u passing tests run this line",
                    line->failing, study->failed_count, line->passing, passed_count);
  }
}

static int likeliest_first(const void *left, const void *right) {
  double difference = ((const Suspect *)right)->score - ((const Suspect *)left)->score;
  return (difference > 0) - (difference < 0);
}

static void list_suspects(const Study *study, LocateResult *result) {
  g_autoptr(GArray) suspects = g_array_new(false, false, sizeof(Suspect));
  for (uint32_t index = 0; index < study->line_count; index++)
    if (study->lines[index].suspect.score > 0)
      g_array_append_val(suspects, study->lines[index].suspect);
  g_array_sort(suspects, likeliest_first);
  result->count = suspects->len;
  result->suspects = arena_copy(study->out, suspects->data, suspects->len * sizeof(Suspect));
}

// A failing test that breaks a fact of the passing ones lends a little weight to the line that set
// the offending value. Facts need many samples, and long runs are slow to learn from.
static void mark_breaches(Study *study) {
  const uint64_t most_steps = 40000;
  const LocateRequest *request = study->request;
  uint64_t steps = 0;
  for (uint32_t test = 0; test < request->suite->count; test++)
    steps += study->runs[test].verdict.steps;
  Judging judging = study->judging;
  judging.setup.steps = most_steps;
  Diag ignored;
  const Invariants *learnt =
      steps < most_steps && study->witness_count
          ? invariants_of_program(study->out, request->vm, request->code, request->suite, &judging,
                                  &(InvariantOptions){.is_unsplit = true}, &ignored)
          : NULL;
  for (uint32_t index = 0; learnt && !learnt->is_cut_short && index < learnt->breach_count;
       index++) {
    const Breach *breach = &learnt->breaches[index];
    LineStudy *line = breach->writer ? study_line(study, breach->writer->span) : NULL;
    if (!line)
      continue;
    line->suspect.score *= 1 + 0.2 * (1 - line->suspect.score) / study->failed_count;
    study_explain(study, line, 2.5, "test %s breaks the likely invariant `%s`, with %s",
                  breach->test->name, breach->fact, breach->values);
  }
}

// An assertion is where a failure shows, and says what was meant; it is seldom the cause.
static void excuse_assertions(Study *study) {
  for (NodeId id = 1; id < study->program->node_count; id++) {
    const Node *node = study->program->nodes[id];
    LineStudy *line = node_is_assertion(node) ? study_line(study, node->span) : NULL;
    if (line)
      line->suspect.score *= 0.05;
  }
}

static bool rank(Study *study, LocateResult *result, Diag *diag) {
  const LocateRequest *request = study->request;
  if (request->method != LOCATE_SPECTRUM)
    study->probes = logic_place_probes(study->out, request->code, false);
  if (!study->witness_count)
    g_ptr_array_add(study->notes, "No test passes, so the regression score is unavailable.");
  if (request->method == LOCATE_AUTO)
    rank_by_signals(study);
  else if (request->method != LOCATE_SPECTRUM && !rank_by_corrections(study, &result->cost, diag))
    return false;
  if (request->method == LOCATE_AUTO)
    mark_breaches(study);
  rank_by_spectrum(study, request->method == LOCATE_SPECTRUM ? 1 : 0.1);
  if (request->method != LOCATE_SPECTRUM)
    excuse_assertions(study);
  if (deadline_passed(study->judging.setup.deadline))
    g_ptr_array_add(study->notes, "Time ran out, so this ranks with what was known by then.");
  list_suspects(study, result);
  uint32_t test = study->targets[0];
  Judging judging = request->judging;
  if (study->runs[test].verdict.steps >= COVERAGE_STEPS)
    judging.setup.deadline = study->judging.setup.deadline;
  result->story =
      suite_tell(study->out, request->vm, request->code, &request->suite->tests[test], &judging);
  return true;
}

const LocateResult *locate_rank(Arena *out, const LocateRequest *request, Diag *diag) {
  g_autoptr(GPtrArray) notes = g_ptr_array_new();
  const Deadline *overall = request->judging.setup.deadline;
  Deadline deadline;
  deadline_start(&deadline, 0.9 * MIN(deadline_remaining(overall), 1e9), overall);
  Study study = {.out = out,
                 .request = request,
                 .program = vm_code_program(request->code),
                 .judging = request->judging,
                 .notes = notes};
  study.judging.setup.terse = true;
  study.judging.setup.deadline = &deadline;
  study_start(&study);
  LocateResult *result = ARENA_NEW(out, LocateResult);
  *result = (LocateResult){.method = request->method,
                           .test_count = request->suite->count,
                           .failed_count = study.failed_count};
  if (study.failed_count && !rank(&study, result, diag))
    return NULL;
  g_ptr_array_add(notes, NULL);
  result->notes = arena_copy(out, notes->pdata, notes->len * sizeof(char *));
  return result;
}
