// Test, fix and locate for one submission. The last two are never given a hidden test, so nothing
// that they say can come from one.
#include "batch/examine.h"
#include "fix/leads.h"
#include "fix/syntax.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

// A search is bounded by work, which is the same on every machine, and only then by time.
static const double work_a_second = 40e6; // of the timeout
static const double locating_share = 0.2;

typedef struct {
  Arena *arena;
  const Assignment *assignment;
  FrontOptions options;
  Front *front;
  Vm *vm;
  Suite visible;
  Suite hidden;
  Examination found;
  int file;
} Examiner;

json_t *examine_record_of(const Assignment *assignment, ClassStatus status, const Diag *cause) {
  return class_record(&(Examination){.status = status,
                                     .suite = assignment->suite,
                                     .is_hidden = assignment->is_hidden,
                                     .error = cause});
}

static void tell(const Examiner *examiner) {
  json_t *record = class_record(&examiner->found);
  g_autofree char *line = json_dumps(record, JSON_COMPACT);
  if (dprintf(examiner->file, "%s\n", line) < 0)
    _exit(EXIT_FAILURE);
  json_decref(record);
}

static void tell_error(Examiner *examiner, ClassStatus status, const Diag *error) {
  examiner->found.status = status;
  examiner->found.error = arena_copy(examiner->arena, error, sizeof *error);
  tell(examiner);
}

static Suite select_tests(Arena *out, const Assignment *assignment, bool is_hidden) {
  Test *tests = ARENA_ARRAY(out, Test, assignment->suite->count);
  Suite suite = {.tests = tests};
  for (uint32_t index = 0; index < assignment->suite->count; index++)
    if (assignment->is_hidden[index] == is_hidden)
      tests[suite.count++] = assignment->suite->tests[index];
  return suite;
}

static const Code *build(Examiner *examiner, Sources *sources, Diag *diag) {
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  const Program *program = front_parse(examiner->front, sources, errors);
  if (!program)
    *diag = g_array_index(errors, Diag, 0);
  else if (!tree_find_function(program, "main"))
    diag_fail(diag, DIAG_LINK, (Span){0}, "the program has no `main` function");
  else
    return vm_compile(examiner->arena, program, diag);
  return NULL;
}

// ---- Searching ----------------------------------------------------------------------------------

// However long the tests took, a search gets a little time.
static const Deadline *allow(const Examiner *examiner, double kept_share) {
  double seconds = examiner->assignment->seconds;
  return allowance_start(
      fmax(seconds * (1 - kept_share) - allowance_spent(), seconds * locating_share / 2));
}

// The headers from -I, which alone have absolute paths, are not the student's to change.
static Lines teachers_lines(Arena *out, const Sources *sources) {
  LineRange *ranges = ARENA_ARRAY(out, LineRange, sources_count(sources));
  Lines lines = {.ranges = ranges};
  for (uint32_t file = 1; file <= sources_count(sources); file++)
    if (g_path_is_absolute(sources_file(sources, file)->path))
      ranges[lines.count++] = (LineRange){file, 1, UINT32_MAX};
  return lines;
}

// As for `darn fix`, a run gets few steps, unless a visible test was seen to need more.
static uint64_t search_steps(const Examiner *examiner) {
  const Assignment *assignment = examiner->assignment;
  const Story *stories = examiner->found.stories;
  uint64_t steps = (uint64_t)fmin(FIX_DEFAULT_STEPS, assignment->seconds * 2e6);
  for (uint32_t index = 0; stories && index < assignment->suite->count; index++)
    if (!assignment->is_hidden[index] && !stories[index].fault)
      steps = MAX(steps, 2 * stories[index].verdict.steps);
  return CLAMP(steps, 1, assignment->limits.steps);
}

static FixRequest start_search(Examiner *examiner, const Code *code) {
  const Assignment *assignment = examiner->assignment;
  FixRequest request = {.code = code,
                        .front_options = &examiner->options,
                        .limits = assignment->limits,
                        .judging = assignment->judging,
                        .suite = examiner->visible.count ? &examiner->visible : NULL,
                        .reference = examiner->visible.count ? assignment->reference : NULL,
                        .locked_lines = teachers_lines(examiner->arena, examiner->found.sources),
                        .jobs = 1,
                        .patches = 1,
                        .seed = assignment->seed,
                        .most_work = (uint64_t)(work_a_second * assignment->seconds)};
  request.limits.steps = search_steps(examiner);
  request.judging.setup.steps = request.limits.steps;
  request.judging.setup.deadline = allow(examiner, locating_share);
  if (assignment->limits.memory == VM_DEFAULT_LIMITS.memory)
    request.judging.setup.most_touched = FIX_MOST_TOUCHED;
  return request;
}

// For the teacher, who may wonder whether a patch only fits the visible tests.
static bool passes_hidden(Examiner *examiner, const FixRequest *request, Patch patch) {
  Judging judging = request->judging;
  judging.stop_early = true;
  judging.setup.steps = (uint64_t)fmin(examine_test_steps(examiner->assignment),
                                       (double)examiner->assignment->limits.steps);
  judging.setup.deadline = allow(examiner, 0);
  Diag ignored;
  const Code *code = build(examiner, patch_apply(examiner->found.sources, patch), &ignored);
  g_autoptr(GString) output = g_string_new(NULL);
  for (uint32_t index = 0; code && index < examiner->hidden.count; index++)
    if (suite_judge(examiner->vm, code, &examiner->hidden.tests[index], &judging, output).kind !=
        VERDICT_PASSED)
      return false;
  return code != NULL;
}

static void search(Examiner *examiner, const FixRequest *request) {
  Examination *found = &examiner->found;
  Diag ignored; // it fails only on manipulations, or on a test that batch_prepare has refused
  found->fix = fix_search(examiner->arena, request, &ignored);
  found->ran_out_of_time = deadline_passed(request->judging.setup.deadline);
  found->patch_passes_hidden = found->fix && found->fix->status == FIX_FIXED &&
                               examiner->hidden.count &&
                               passes_hidden(examiner, request, found->fix->fixes[0].patch);
  found->ran_out_of_time |= deadline_passed(request->judging.setup.deadline);
  tell(examiner);
}

static void locate(Examiner *examiner, const FixRequest *searched) {
  Examination *found = &examiner->found;
  LocateRequest request = {.vm = examiner->vm,
                           .code = searched->code,
                           .suite = &examiner->visible,
                           .judging = searched->judging};
  request.judging.setup.deadline = allow(examiner, 0);
  if (found->fix)
    fix_give_leads(examiner->arena, found->fix, &request);
  Diag ignored; // without Z3 there are marks and a patch all the same
  found->ranking = locate_rank(examiner->arena, &request, &ignored);
  found->ran_out_of_time |= deadline_passed(request.judging.setup.deadline);
  tell(examiner);
}

// ---- The two courses ----------------------------------------------------------------------------

static void mend(Examiner *examiner) {
  const Sources *sources = examiner->found.sources;
  FixRequest request = start_search(examiner, NULL);
  request.sources = sources;
  request.compile_error = examiner->found.error;
  Fix fixes[SYNTAX_MOST_FIXES];
  uint32_t count =
      syntax_mend(examiner->arena, examiner->front, sources, request.judging.setup.deadline, fixes);
  if (!count)
    return;
  request.start = fixes[syntax_choose(examiner->front, examiner->vm, &request, fixes, count)];
  Diag ignored;
  request.code = build(examiner, patch_apply(sources, request.start.patch), &ignored);
  if (request.code)
    search(examiner, &request);
}

static void test(Examiner *examiner, const Code *code) {
  const Assignment *assignment = examiner->assignment;
  Examination *found = &examiner->found;
  found->stories = examine_tests(examiner->arena, examiner->vm, code, assignment);
  bool fails_visibly = false;
  for (uint32_t index = 0; index < assignment->suite->count; index++) {
    if (found->stories[index].verdict.kind != VERDICT_PASSED) {
      found->status = CLASS_FAILED;
      fails_visibly |= !assignment->is_hidden[index];
    }
  }
  tell(examiner);
  if (found->status == CLASS_PASSED)
    return;
  // Where only hidden tests fail, the reference may still show the mistake.
  FixRequest request = start_search(examiner, code);
  if (fails_visibly || request.reference)
    search(examiner, &request);
  if (fails_visibly)
    locate(examiner, &request);
}

void examine(const Assignment *assignment, const Submission *submission, int file) {
  Arena *arena = arena_new();
  Examiner examiner = {.arena = arena,
                       .assignment = assignment,
                       .options = assignment->front,
                       .visible = select_tests(arena, assignment, false),
                       .hidden = select_tests(arena, assignment, true),
                       .found = {.suite = assignment->suite, .is_hidden = assignment->is_hidden},
                       .file = file};
  Diag diag;
  if (chdir(submission->folder))
    diag_fail(&diag, DIAG_FILE, (Span){0}, "cannot enter its folder: %s", g_strerror(errno));
  else
    examiner.vm = vm_new(&assignment->limits, &diag);
  if (!examiner.vm) {
    tell_error(&examiner, CLASS_UNFINISHED, &diag);
    return;
  }
  Sources *sources = submission_read(arena, submission, &examiner.options, &diag);
  if (!sources) {
    tell_error(&examiner, CLASS_REFUSED, &diag);
    return;
  }
  examiner.front = front_new(&examiner.options);
  const Code *code = build(&examiner, sources, &diag);
  if (!submission_check_headers(sources, &diag)) {
    tell_error(&examiner, CLASS_REFUSED, &diag);
    return;
  }
  examiner.found.sources = sources;
  if (code) {
    test(&examiner, code);
    return;
  }
  bool is_limit = diag_class(diag.kind) == DIAG_CLASS_LIMIT;
  tell_error(&examiner, is_limit ? CLASS_STOPPED : CLASS_NOT_COMPILED, &diag);
  if (!is_limit && diag.kind != DIAG_FILE)
    mend(&examiner);
}
