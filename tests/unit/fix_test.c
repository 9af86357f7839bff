// A search that ends before its deadline gives an answer that does not depend on the threads.
#include "subjects.h"

#include "fix/fix.h"

enum { SAMPLED_BUGS = 4, SEED = 1, MOST_WORK = 20000000 };

static Suite suite_of(const Subject *subject) {
  Test *tests = ARENA_ARRAY(subject->arena, Test, SUBJECT_INPUTS);
  for (int index = 0; index < SUBJECT_INPUTS; index++) {
    g_autoptr(GString) output = g_string_new(NULL);
    tests[index] = (Test){.name = "", .input = bytes_of(subject_inputs[index])};
    suite_judge(subject->vm, subject->code, &tests[index], &(Judging){0}, output);
    tests[index].has_expected = true;
    tests[index].expected = bytes_copy(subject->arena, (Bytes){output->str, output->len});
  }
  return (Suite){.count = SUBJECT_INPUTS, .tests = tests};
}

static bool passes(const Subject *subject, const Suite *suite) {
  Judging judging = {.setup.steps = 100 * (uint64_t)SUBJECT_STEPS};
  return !suite_run(subject->arena, subject->vm, subject->code, suite, &judging)->failed_count;
}

static Subject *subject_patched(const Subject *subject, Patch patch) {
  g_autoptr(Sources) patched = patch_apply(subject->sources, patch);
  return subject_new(sources_file(patched, 1)->text.data);
}

// The program with a random cheap edit that makes a test fail.
static Subject *with_bug(const Subject *right, const GPtrArray *edits, const Suite *suite,
                         GRand *random) {
  for (;;) {
    const Edit *edit = edits->pdata[g_rand_int_range(random, 0, (gint32)edits->len)];
    Patch patch;
    if (!(edit->kind == EDIT_COMPARISON || edit->kind == EDIT_OPERATOR) ||
        !edit_spell(right->arena, right->program, edit, &patch))
      continue;
    g_autoptr(Subject) wrong = subject_patched(right, patch);
    if (!passes(wrong, suite))
      return g_steal_pointer(&wrong);
  }
}

static const FixResult *search(const Subject *subject, const Suite *suite, uint32_t jobs) {
  FixRequest request = {.code = subject->code,
                        .front_options = &(FrontOptions){0},
                        .limits = VM_DEFAULT_LIMITS,
                        .suite = suite,
                        .jobs = jobs,
                        .patches = 3,
                        .most_work = MOST_WORK};
  request.limits.steps = 100 * (uint64_t)SUBJECT_STEPS;
  Diag diag;
  const FixResult *result = fix_search(subject->arena, &request, &diag);
  assert_non_null(result);
  return result;
}

static const char *describe(const Subject *subject, const FixResult *result) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "status %d, %" PRIu64 " candidates, rival %s\n", result->status,
                  result->candidates, result->dilemma ? result->dilemma->rival.id : "none");
  for (const Fix *fix = result->fixes; fix < result->fixes + result->fix_count; fix++)
    g_string_append_printf(text, "%s, score %g\n%s", fix->id, fix->score,
                           patch_diff(subject->arena, subject->sources, fix->patch).data);
  return arena_string(subject->arena, text->str);
}

static void test_threads_change_nothing(void **state) {
  g_autoptr(Subject) right = subject_new(*state);
  g_autoptr(GPtrArray) edits = subject_edits(right);
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  Suite suite = suite_of(right);
  int fixed_count = 0;
  for (int bug = 0; bug < SAMPLED_BUGS; bug++) {
    g_autoptr(Subject) wrong = with_bug(right, edits, &suite, random);
    const FixResult *alone = search(wrong, &suite, 1);
    assert_string_equal(describe(wrong, alone), describe(wrong, search(wrong, &suite, 2)));
    for (uint32_t index = 0; alone->status == FIX_FIXED && index < alone->fix_count; index++) {
      g_autoptr(Subject) mended = subject_patched(wrong, alone->fixes[index].patch);
      assert_true(passes(mended, &suite));
    }
    fixed_count += alone->status == FIX_FIXED;
  }
  assert_true(fixed_count > 0);
}

#define ON(source) \
  { "threads change nothing " #source, test_threads_change_nothing, NULL, NULL, (void *)(source) }

int main(void) {
  const struct CMUnitTest tests[] = {ON(with_macros), ON(with_bare_bodies), ON(with_comments)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
