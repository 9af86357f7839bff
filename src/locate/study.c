// What every method starts from: the verdicts, the coverage of each line, and the tests to study.
#include "locate/study.h"

#include <string.h>

// ---- Lines --------------------------------------------------------------------------------------

LineStudy *study_line(const Study *study, Span span) {
  if (!span.file)
    return NULL;
  return &study->lines[study->first_lines[span.file] +
                       sources_position(study->program->sources, span).line - 1];
}

LineStudy *study_probe_line(const Study *study, uint32_t probe) {
  const Probe *own = &study->probes->probes[probe];
  const Site *site = &study->probes->sites[own->site];
  return study_line(study, site->macro ? site->span : own->node->span);
}

static uint32_t mark_code(const Study *study, Span span) {
  LineStudy *line = study_line(study, span);
  if (line)
    line->is_code = true;
  return line ? 1 + (uint32_t)(line - study->lines) : 0;
}

static void place_nodes(Study *study) {
  const Program *program = study->program;
  g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t index = 0; index < program->macro_count; index++)
    g_hash_table_insert(macros, (void *)program->macros[index].name,
                        (void *)&program->macros[index]);
  study->node_lines = ARENA_ARRAY(study->out, uint32_t, program->node_count);
  study->macro_lines = ARENA_ARRAY(study->out, uint32_t, program->node_count);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->kind != NODE_BLOCK && node->kind != NODE_EMPTY && node->kind != NODE_DO)
      study->node_lines[id] = mark_code(study, node->span);
    if (node->spelled != SPELLED_AS_MACRO)
      continue;
    Bytes text = sources_text(program->sources, node->span);
    g_autofree char *name = g_strndup(text.data, MIN(text.size, strcspn(text.data, "( \t\r\n")));
    const Macro *macro = g_hash_table_lookup(macros, name);
    study->macro_lines[id] = macro ? mark_code(study, macro->span) : 0;
  }
}

static void list_lines(Study *study) {
  const Sources *sources = study->program->sources;
  study->first_lines = ARENA_ARRAY(study->out, uint32_t, sources_count(sources) + 1);
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    study->first_lines[file] = study->line_count;
    study->line_count += sources_file(sources, file)->line_count + 1;
  }
  study->lines = ARENA_ARRAY(study->out, LineStudy, study->line_count);
  for (uint32_t file = 1; file <= sources_count(sources); file++)
    for (uint32_t line = 0; line <= sources_file(sources, file)->line_count; line++)
      study->lines[study->first_lines[file] + line].suspect =
          (Suspect){.file = file, .line = line + 1};
  place_nodes(study);
}

// ---- Tests --------------------------------------------------------------------------------------

// Once one test has run to the step limit, the others are not given as long. No test may take all
// the time.
static void judge_tests(Study *study) {
  const LocateRequest *request = study->request;
  g_autoptr(GString) output = g_string_new(NULL);
  Deadline turn;
  Judging judging = study->judging;
  judging.stop_early = true;
  judging.setup.deadline = &turn;
  bool was_hurried = false;
  for (uint32_t test = 0; test < request->suite->count; test++) {
    const Deadline *overall = study->judging.setup.deadline;
    deadline_start(&turn, deadline_remaining(overall) / 3, overall);
    Verdict verdict =
        suite_judge(request->vm, request->code, &request->suite->tests[test], &judging, output);
    DiagKind fault = verdict.kind == VERDICT_FAULTED ? vm_fault(request->vm)->kind : DIAG_NONE;
    if (fault == DIAG_STEP_LIMIT || fault == DIAG_TIME_LIMIT)
      judging.setup.steps = COVERAGE_STEPS;
    was_hurried |= fault == DIAG_TIME_LIMIT;
    study->passed[test] = verdict.kind == VERDICT_PASSED;
    study->failed_count += !study->passed[test];
  }
  if (was_hurried)
    g_ptr_array_add(study->notes, "A test that did not finish in time counts as failing.");
}

static Covered cover_lines(const Study *study, uint32_t test, bool stop_early, bool *lines) {
  const LocateRequest *request = study->request;
  g_autofree bool *covered = g_new(bool, study->program->node_count);
  Judging judging = study->judging;
  judging.stop_early = stop_early;
  Covered run =
      coverage_find(request->vm, request->code, &request->suite->tests[test], judging, covered);
  memset(lines, false, study->line_count + 1);
  for (NodeId id = 1; id < study->program->node_count; id++) {
    lines[study->node_lines[id]] |= covered[id];
    lines[study->macro_lines[id]] |= covered[id];
  }
  return run;
}

static void count_coverage(Study *study) {
  g_autofree bool *covered = g_new(bool, study->line_count + 1);
  for (uint32_t test = 0; test < study->request->suite->count; test++) {
    bool passed = study->passed[test];
    study->runs[test] = cover_lines(study, test, true, covered);
    for (uint32_t line = 0; line < study->line_count; line++)
      *(passed ? &study->lines[line].passing : &study->lines[line].reached) += covered[1 + line];
    if (passed)
      continue;
    if (study->runs[test].verdict.differs)
      cover_lines(study, test, false, covered);
    for (uint32_t line = 0; line < study->line_count; line++)
      study->lines[line].failing += covered[1 + line];
  }
}

static void hash_branch(void *context, const Node *condition, bool holds) {
  uint32_t *path = context;
  *path = (*path ^ (2 * condition->id + holds)) * 16777619U;
}

// Steps do not show which side of an `&&` decided it. Branches do, but are slow to watch.
static void refine_path(const Study *study, uint32_t test) {
  const uint64_t most_steps = 2000;
  const LocateRequest *request = study->request;
  g_autoptr(GString) output = g_string_new(NULL);
  Judging judging = study->judging;
  judging.stop_early = true;
  judging.observer = &(Observer){.context = &study->runs[test].path, .branch = hash_branch};
  if (study->runs[test].verdict.steps <= most_steps)
    suite_judge(request->vm, request->code, &request->suite->tests[test], &judging, output);
}

// Failing tests go by their length, and passing ones by how like the first target's it is.
static int64_t remoteness(const Study *study, uint32_t test) {
  uint64_t usual = study->passed[test] ? study->runs[study->targets[0]].verdict.steps : 0;
  return llabs((int64_t)(study->runs[test].verdict.steps - usual));
}

static int nearest_first(const void *left, const void *right, void *study) {
  int64_t difference =
      remoteness(study, *(const uint32_t *)left) - remoteness(study, *(const uint32_t *)right);
  return (difference > 0) - (difference < 0);
}

static uint32_t choose_tests(const Study *study, bool passed, uint32_t *chosen, uint32_t most) {
  g_autoptr(GArray) tests = g_array_new(false, false, sizeof(uint32_t));
  for (uint32_t test = 0; test < study->request->suite->count; test++)
    if (study->passed[test] == passed)
      g_array_append_val(tests, test);
  g_array_sort_with_data(tests, nearest_first, (void *)study);
  uint32_t count = 0;
  for (int round = 0; round < (passed ? 1 : 2); round++) {
    for (guint index = 0; index < tests->len && count < most; index++) {
      uint32_t test = g_array_index(tests, uint32_t, index);
      bool is_new = true;
      for (uint32_t other = 0; other < count; other++)
        is_new &= round ? chosen[other] != test
                        : study->runs[chosen[other]].path != study->runs[test].path;
      if (is_new)
        chosen[count++] = test;
    }
  }
  return count;
}

void study_start(Study *study) {
  uint32_t count = study->request->suite->count;
  study->runs = ARENA_ARRAY(study->out, Covered, count);
  study->passed = ARENA_ARRAY(study->out, bool, count);
  judge_tests(study);
  if (!study->failed_count)
    return;
  list_lines(study);
  count_coverage(study);
  for (uint32_t test = 0; test < count; test++)
    refine_path(study, test);
  study->target_count = choose_tests(study, false, study->targets, MOST_TARGETS);
  study->witness_count = choose_tests(study, true, study->witnesses, MOST_WITNESSES);
}

// ---- Reasons ------------------------------------------------------------------------------------

void study_explain(const Study *study, LineStudy *line, double strength, const char *format, ...) {
  if (line->suspect.reason && strength <= line->reason_strength)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  line->suspect.reason = arena_string(study->out, text);
  line->reason_strength = strength;
}

static int lowest_first(const void *left, const void *right) {
  return (int)(*(const uint32_t *)left - *(const uint32_t *)right);
}

const char *study_name_tests(const Study *study, const uint32_t *tests, uint32_t count) {
  uint32_t *sorted = arena_copy(study->out, tests, count * sizeof *tests);
  qsort(sorted, count, sizeof *tests, lowest_first);
  uint32_t named = count > 4 ? 3 : count;
  g_autoptr(GString) text = g_string_new(count == 1 ? "test" : "tests");
  for (uint32_t index = 0; index < named; index++)
    g_string_append_printf(text, "%s %s",
                           !index               ? ""
                           : index + 1 == count ? " and"
                                                : ",",
                           study->request->suite->tests[sorted[index]].name);
  if (named < count)
    g_string_append_printf(text, " and %u others", count - named);
  return arena_string(study->out, text->str);
}

const char *study_suppose(const Study *study, uint32_t probe, Value value) {
  const Probe *own = &study->probes->probes[probe];
  const char *name = logic_probe_name(study->out, study->program, own);
  const char *shown = own->is_condition ? value.integer ? "true" : "false"
                                        : vm_show_value(study->out, study->request->vm,
                                                        type_of_scalar(own->scalar), value);
  if (logic_probe_steps(own))
    return arena_printf(study->out, "if `%s` stepped by %s here", name, shown);
  if (own->node->kind == NODE_INTEGER && own->parent != own->node &&
      g_str_equal(name, tree_quote(study->out, study->program, own->node)))
    return arena_printf(study->out, "if the `%s` here were %s", name, shown);
  return arena_printf(study->out, "if `%s` were %s here", name, shown);
}
