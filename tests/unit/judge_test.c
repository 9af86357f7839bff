// What a search relies on when it judges a run, beyond what `darn test` shows.
#include "front/front.h"
#include "suite/suite.h"

#include <setjmp.h>

#include <cmocka.h>

static const char source[] = "#include <stdio.h>\n"
                             "int next(int n) { return n + 1; }\n"
                             "int main(void) {\n"
                             "  int last;\n"
                             "  scanf(\"%d\", &last);\n"
                             "  for (int n = 1; n <= last; n = next(n))\n"
                             "    printf(\"%d\\n\", n);\n"
                             "}\n";

static Verdict judge(const char *input, const char *expected, Judging judging) {
  static const FrontOptions options = {0};
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Sources) sources = sources_new();
  sources_add(sources, "count.c", bytes_of(source), true);
  g_autoptr(Front) front = front_new(&options);
  g_autoptr(Program) program = front_parse(front, sources, NULL);
  assert_non_null(program);
  Diag diag;
  g_autoptr(Vm) vm = vm_new(&VM_DEFAULT_LIMITS, &diag);
  g_autoptr(GString) output = g_string_new("left over");
  Test test = {.input = bytes_of(input), .has_expected = true, .expected = bytes_of(expected)};
  return suite_judge(vm, vm_compile(arena, program, &diag), &test, &judging, output);
}

static void a_run_can_stop_at_its_first_wrong_byte(void **state G_GNUC_UNUSED) {
  Verdict early = judge("1000", "1\n2\n4\n", (Judging){.stop_early = true});
  Verdict whole = judge("1000", "1\n2\n4\n", (Judging){0});
  assert_int_equal(early.kind, VERDICT_WRONG_OUTPUT);
  assert_int_equal(early.output_offset, 4);
  assert_int_equal(whole.output_offset, 4);
  assert_in_range(early.steps, 1, 20);
  assert_in_range(whole.steps, 3000, 5000);
}

static void output_cut_short_by_a_fault_is_not_wrong(void **state G_GNUC_UNUSED) {
  Verdict verdict = judge("4", "1\n2\n3\n4\n", (Judging){.setup.steps = 8});
  assert_int_equal(verdict.kind, VERDICT_FAULTED);
  assert_false(verdict.differs);
}

static void count_call(void *context, const Function *function) {
  *(int *)context += g_str_equal(function->name, "next");
}

static void an_observer_keeps_its_own_context(void **state G_GNUC_UNUSED) {
  int calls = 0;
  Observer observer = {.context = &calls, .enter = count_call};
  assert_int_equal(judge("3", "1\n2\n3\n", (Judging){.observer = &observer}).kind, VERDICT_PASSED);
  assert_int_equal(calls, 3);
}

static bool stop(void *context G_GNUC_UNUSED, const Output *output G_GNUC_UNUSED) {
  return false;
}

static void a_stopped_run_never_passes(void **state G_GNUC_UNUSED) {
  Observer observer = {.output = stop};
  assert_int_equal(judge("1", "", (Judging){.observer = &observer}).kind, VERDICT_WRONG_OUTPUT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_run_can_stop_at_its_first_wrong_byte),
      cmocka_unit_test(output_cut_short_by_a_fault_is_not_wrong),
      cmocka_unit_test(an_observer_keeps_its_own_context),
      cmocka_unit_test(a_stopped_run_never_passes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
