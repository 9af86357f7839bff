// What the C library tells observers: where output came from, and how input was read.
#include "front/front.h"
#include "vm/vm.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct {
  Arena *arena;
  const Program *program;
  GString *log;
  const char *const *lines; // typed one at a time
  GString *typed;
} Session;

static void log_argument(Session *session, const Node *argument) {
  if (argument)
    g_string_append_printf(session->log, " of %s",
                           tree_quote(session->arena, session->program, argument));
  g_string_append(session->log, "; ");
}

static bool log_output(void *context, const Output *output) {
  Session *session = context;
  g_string_append_printf(session->log, "<%.*s>", BYTES_ARGUMENTS(output->bytes));
  if (output->literal) {
    Bytes source =
        bytes_slice(output->literal->string.bytes, output->literal_begin, output->literal_end);
    if (output->is_conversion)
      g_string_append_printf(session->log, " by %.*s", BYTES_ARGUMENTS(source));
    else
      assert_true(bytes_equal(source, output->bytes));
    g_string_append_printf(session->log, " at %u", output->literal_begin);
  }
  log_argument(session, output->argument);
  return true;
}

static void log_input(void *context, const Input *input) {
  Session *session = context;
  if (input->directive.size)
    g_string_append_printf(session->log, "<%.*s> ", BYTES_ARGUMENTS(input->directive));
  g_string_append_printf(session->log, "%lu-%lu%s", input->begin, input->end,
                         input->failed ? " failed" : "");
  log_argument(session, input->argument);
}

static bool type_line(void *context, Bytes *input) {
  Session *session = context;
  g_string_append(session->log, "wait; ");
  if (!*session->lines)
    return false;
  g_string_append(session->typed, *session->lines++);
  *input = (Bytes){session->typed->str, session->typed->len};
  return true;
}

static void check_log(const char *body, const char *const *lines, const char *expected) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Sources) sources = sources_new();
  const char *text = arena_printf(arena, "#include <stdio.h>\nint main(void) { %s }\n", body);
  sources_add(sources, "case.c", bytes_of(text), true);
  FrontOptions options = {0};
  g_autoptr(Front) front = front_new(&options);
  g_autoptr(Program) program = front_parse(front, sources, NULL);
  assert_non_null(program);
  Diag diag;
  const Code *code = vm_compile(arena, program, &diag);
  g_autoptr(Vm) vm = vm_new(&VM_DEFAULT_LIMITS, &diag);
  assert_true(code && vm);

  g_autoptr(GString) log = g_string_new("");
  g_autoptr(GString) typed = g_string_new("");
  Session session = {arena, program, log, lines, typed};
  RunSetup setup = {.more_input = type_line, .input_context = &session};
  Observer observer = {.context = &session, .output = log_output, .input = log_input};
  vm_start(vm, code, &setup);
  assert_int_equal(vm_run(vm, &observer), RUN_EXITED);
  assert_string_equal(log->str, expected);
}

static void test_format_pieces(void **state) {
  (void)state;
  check_log("int n = 7; printf(\"a\\t%3d%%.\", n);", NULL,
            "<a\t> at 0; <  7> by %3d at 2 of n; <%> by %% at 5; <.> at 7; ");
  check_log("printf(\"skip%c\" + 3, 'x');", NULL, "<p> at 3; <x> by %c at 4 of 'x'; ");
}

static void test_strings_keep_their_literal(void **state) {
  (void)state;
  check_log("const char *s = \"abcd\" + 1; printf(\"%4.2s\", s); puts(s);", NULL,
            "<  > by %4.2s at 0 of s; <bc> at 1 of s; <bcd> at 1 of s; <\n>; ");
  check_log("char s[] = \"ab\"; printf(\"%s\", s); printf(s); putchar(s[0]);", NULL,
            "<ab> by %s at 0 of s; <ab>; <a> of s[0]; ");
}

static void test_reads_are_reported(void **state) {
  (void)state;
  check_log("int a, b; char s[9]; scanf(\"%d,%d\", &a, &b); getchar(); fgets(s, 9, stdin);",
            (const char *const[]){" 12;34\n", NULL},
            "wait; <%d> 0-3 of &a; <,> 3-3 failed; 3-4; 4-7 of s; ");
}

static void test_input_is_not_awaited_early(void **state) {
  (void)state;
  check_log("int a; char c; scanf(\"%d%c\", &a, &c); scanf(\"%d \", &a); getchar(); getchar();",
            (const char *const[]){"1\n", "2\n", "x", NULL},
            "wait; <%d> 0-1 of &a; <%c> 1-2 of &c; wait; <%d> 2-3 of &a; wait; < > 3-4; 4-5; "
            "wait; 5-5 failed; ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_format_pieces),
      cmocka_unit_test(test_strings_keep_their_literal),
      cmocka_unit_test(test_reads_are_reported),
      cmocka_unit_test(test_input_is_not_awaited_early),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
