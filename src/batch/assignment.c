// What all submissions share: the tests, the reference and the headers, and the key of all that.
#include "batch/examine.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

// With a submission's own, that stays within what a confined parse takes.
enum { MOST_INCLUDE_DEPTH = 16, MOST_INCLUDE_ENTRIES = 5000 };

// ---- The tests ----------------------------------------------------------------------------------

static bool hide_matches(const Suite *suite, const char *pattern, bool *is_hidden) {
  bool matches = false;
  for (uint32_t index = 0; index < suite->count; index++) {
    const char *name = suite->tests[index].name;
    if (g_str_equal(pattern, name) || !fnmatch(pattern, name, FNM_LEADING_DIR))
      matches = is_hidden[index] = true;
  }
  return matches;
}

static bool mark_hidden(Arena *out, Assignment *assignment, Diag *diag) {
  const Suite *suite = assignment->suite;
  bool *is_hidden = ARENA_ARRAY(out, bool, suite->count);
  assignment->is_hidden = is_hidden;
  for (const char *const *list = assignment->hidden; list && *list; list++) {
    if (hide_matches(suite, *list, is_hidden))
      continue;
    g_auto(GStrv) patterns = g_strsplit(**list ? *list : " ", ",", 0);
    for (char **pattern = patterns; *pattern; pattern++)
      if (!hide_matches(suite, g_strstrip(*pattern), is_hidden))
        return diag_fail(diag, DIAG_USAGE, (Span){0},
                         "--hidden `%s` matches no test; the tests have names like `%s`", *pattern,
                         suite->tests[suite->count - 1].name);
  }
  return true;
}

static bool consult_reference(Arena *out, Vm *vm, Assignment *assignment, Diag *diag) {
  Suite *suite = arena_copy(out, assignment->suite, sizeof *suite);
  Test *tests = arena_copy(out, suite->tests, suite->count * sizeof *tests);
  suite->tests = tests;
  assignment->suite = suite;
  g_autoptr(GString) output = g_string_new(NULL);
  double steps[2] = {0}; // by whether the test is hidden
  for (Test *test = tests; test < tests + suite->count; test++) {
    Verdict verdict = suite_judge(vm, assignment->reference, test, &assignment->judging, output);
    if (verdict.kind != VERDICT_PASSED && !assignment->reference_fails)
      assignment->reference_fails = test;
    double *spent = &steps[assignment->is_hidden[test - tests]];
    *spent += (double)verdict.steps;
    assignment->is_short_of_time |= 2 * *spent > examine_test_steps(assignment);
    if (test->has_expected)
      continue;
    if (verdict.kind == VERDICT_FAULTED)
      return diag_fail(diag, DIAG_USAGE, (Span){0},
                       "test %s has no expected output, and the reference fails on it (%s)",
                       test->name, diag_kind_name(vm_fault(vm)->kind));
    test->has_expected = true;
    test->expected = bytes_copy(out, (Bytes){output->str, output->len});
  }
  return true;
}

// ---- The headers --------------------------------------------------------------------------------

// Links count by their text, since a submission can follow one only to a file that counts too.
static bool add_headers(GChecksum *sum, const char *folder, int depth, uint32_t *count,
                        Diag *diag) {
  g_autoptr(GPtrArray) names = path_list(folder, MOST_INCLUDE_ENTRIES);
  if (!names)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot read the folder %s: %s", folder,
                     g_strerror(errno));
  *count += names->len;
  if (*count > MOST_INCLUDE_ENTRIES || depth > MOST_INCLUDE_DEPTH)
    return diag_fail(diag, DIAG_FILE, (Span){0},
                     "the -I folders hold more than %d files or %d levels; name only the "
                     "assignment's headers",
                     MOST_INCLUDE_ENTRIES, MOST_INCLUDE_DEPTH);
  for (guint index = 0; index < names->len; index++) {
    const char *name = names->pdata[index];
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_file_read_link(path, NULL);
    BatchKey key = {""};
    bool is_folder = !target && !key_of_file(path, &key) && g_file_test(path, G_FILE_TEST_IS_DIR);
    if (is_folder && submission_is_litter(name))
      continue;
    key_add_text(sum, "%d %s/%s", depth, name, target ? target : key.text);
    if (is_folder && !add_headers(sum, path, depth + 1, count, diag))
      return false;
  }
  return true;
}

// Each submission is parsed in its own folder, so these are made absolute.
static bool add_include_folders(Arena *out, GChecksum *sum, Assignment *assignment, Diag *diag) {
  const char *const *given = assignment->front.include_folders;
  guint count = given ? g_strv_length((char **)given) : 0;
  const char **folders = ARENA_ARRAY(out, const char *, count + 1);
  uint32_t entry_count = 0;
  for (guint index = 0; index < count; index++) {
    const char *secret = path_find_inside(given[index], assignment->secrets);
    if (secret) {
      diag_fail(diag, DIAG_USAGE, (Span){0}, "-I %s would let every submission include %s",
                given[index], secret);
      diag_help(diag, "put the assignment's headers in a folder of their own");
      return false;
    }
    key_add_text(sum, "-I");
    if (!add_headers(sum, given[index], 0, &entry_count, diag))
      return false;
    g_autofree char *real = realpath(given[index], NULL);
    folders[index] = arena_string(out, real ? real : given[index]);
  }
  assignment->front.include_folders = folders;
  return true;
}

// ---- The key ------------------------------------------------------------------------------------

static void add_words(GChecksum *sum, const char *const *words) {
  key_add_text(sum, "%u", words ? g_strv_length((char **)words) : 0);
  for (; words && *words; words++)
    key_add(sum, bytes_of(*words));
}

static void add_tests(GChecksum *sum, const Assignment *assignment) {
  for (uint32_t index = 0; index < assignment->suite->count; index++) {
    const Test *test = &assignment->suite->tests[index];
    key_add_text(sum, "test %d %d %d %s", assignment->is_hidden[index], test->has_expected,
                 test->has_status ? test->status : -1, test->name);
    key_add(sum, test->input);
    key_add(sum, test->expected);
    add_words(sum, test->arguments);
  }
}

static void add_settings(GChecksum *sum, const Assignment *assignment) {
  const Limits *limits = &assignment->limits;
  const Judging *judging = &assignment->judging;
  key_add_text(sum, "%s %a %" PRIu64 " %d %a %zu %u", assignment->version, assignment->seconds,
               assignment->seed, judging->comparison.mode, judging->comparison.tolerance,
               assignment->front.most_source_size, assignment->front.most_nesting);
  key_add(sum, (Bytes){(const char *)limits, sizeof *limits});
  add_words(sum, assignment->front.definitions);
  for (uint32_t index = 0; index < judging->setup.file_count; index++) {
    key_add_text(sum, "file %s", judging->setup.files[index].name);
    key_add(sum, judging->setup.files[index].content);
  }
  const Sources *sources =
      assignment->reference ? vm_code_program(assignment->reference)->sources : NULL;
  for (uint32_t number = 1; sources && number <= sources_count(sources); number++)
    key_add(sum, sources_file(sources, number)->text);
}

bool batch_prepare(Arena *out, Vm *vm, Assignment *assignment, Diag *diag) {
  if (!mark_hidden(out, assignment, diag) ||
      (assignment->reference && !consult_reference(out, vm, assignment, diag)))
    return false;
  GChecksum *sum = key_start();
  add_settings(sum, assignment);
  add_tests(sum, assignment);
  bool is_ready = add_include_folders(out, sum, assignment, diag);
  assignment->key = key_finish(sum);
  return is_ready;
}
