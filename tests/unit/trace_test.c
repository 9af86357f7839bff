// Recordings, visits, expressions and slices, as other analyses use them.
#include "front/front.h"
#include "trace/trace.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct {
  Arena *arena;
  Sources *sources;
  Program *program;
  const Code *code;
  Vm *vm;
  RunSetup setup;
  Diag diag;
} Fixture;

static Fixture *load(const char *source, const char *input) {
  Fixture *fixture = g_new0(Fixture, 1);
  g_autoptr(Front) front = front_new(NULL);
  fixture->arena = arena_new();
  fixture->sources = sources_new();
  sources_add(fixture->sources, "case.c", bytes_of(source), true);
  fixture->program = front_parse(front, fixture->sources, NULL);
  assert_non_null(fixture->program);
  fixture->code = vm_compile(fixture->arena, fixture->program, &fixture->diag);
  fixture->vm = vm_new(&VM_DEFAULT_LIMITS, &fixture->diag);
  fixture->setup.input = bytes_of(input);
  return fixture;
}

static void unload(Fixture *fixture) {
  vm_free(fixture->vm);
  tree_free(fixture->program);
  sources_free(fixture->sources);
  arena_free(fixture->arena);
  g_free(fixture);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, unload)

// ---- Recordings ---------------------------------------------------------------------------------

// The heap, recursion, callbacks, the library's state, input and output, then a crash.
static const char busy[] =
    "#include <stdio.h>\n#include <stdlib.h>\n"
    "struct node { int key; struct node *next; } *list;\n"
    "unsigned table[1 << 19], digest;\n"
    "int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }\n"
    "int dive(int n) { int own[n + 1]; own[n] = n; return n ? dive(n - 1) + own[n] : 0; }\n"
    "int main(void) {\n"
    "  for (int round = 0; round < ROUNDS; round++) {\n"
    "    int keys[12];\n"
    "    for (int i = 0; i < 12; i++) {\n"
    "      unsigned *cell = &table[rand() % (1 << 19)];\n"
    "      digest = digest * 31 + (*cell += keys[i] = rand() % 100);\n"
    "    }\n"
    "    qsort(keys, 12, sizeof *keys, order);\n"
    "    struct node *node = malloc(sizeof *node);\n"
    "    *node = (struct node){keys[5] + dive(round % 9), list};\n"
    "    list = node;\n"
    "    if (round % 3) { list = node->next; free(node); }\n"
    "    if (round % 999 == 0) printf(\"%d %u\\n\", getchar(), digest);\n"
    "  }\n"
    "  return list->key / 0;\n"
    "}\n";

static const char *describe(Arena *out, const Vm *vm, const Program *program) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%zu %zu %zu", vm_steps(vm), vm_input_position(vm), vm_output_position(vm));
  for (uint32_t frame = 0; frame < vm_frame_count(vm); frame++) {
    const Node *step = vm_frame_step(vm, frame);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    trace_visible_variables(program, step, variables);
    g_string_append_printf(text, "\n%u:", step->id);
    for (guint index = 0; index < variables->len; index++) {
      Place place;
      if (vm_variable_place(vm, frame, variables->pdata[index], &place))
        g_string_append_printf(text, " %s", vm_show_place(out, vm, &place));
    }
  }
  return arena_string(out, text->str);
}

static void check_seeks(int rounds) {
  enum { MOMENTS = 16 };
  g_autofree char *source = g_strdup_printf("#define ROUNDS %d\n%s", rounds, busy);
  g_autoptr(Fixture) own = load(source, "some input");
  g_autoptr(Recording) recording = trace_record(own->vm, own->code, &own->setup);
  const Ending *ending = trace_ending(recording);
  assert_int_equal(ending->fault->kind, DIAG_DIVISION_BY_ZERO);
  GRand *random = g_rand_new_with_seed(rounds);
  uint64_t steps[MOMENTS];
  const char *expected[MOMENTS];
  vm_start(own->vm, own->code, &own->setup);
  for (int index = 0; index < MOMENTS; index++) {
    steps[index] = ending->steps * index / (MOMENTS - 1);
    vm_run_until(own->vm, NULL, steps[index]);
    expected[index] = describe(own->arena, own->vm, own->program);
  }
  for (int seek = 0; seek < MOMENTS; seek++) {
    int index = seek ? g_rand_int_range(random, 0, MOMENTS) : MOMENTS - 1;
    trace_seek(recording, steps[index]);
    assert_string_equal(describe(own->arena, own->vm, own->program), expected[index]);
  }
  g_rand_free(random);
}

static void seeking_equals_running_from_the_start(void **state G_GNUC_UNUSED) {
  check_seeks(50);     // no checkpoint
  check_seeks(30000);  // several
  check_seeks(200000); // so many that they are thinned out
}

// ---- Visits -------------------------------------------------------------------------------------

static const char loops[] = "int twice(int n)\n"
                            "{\n"
                            "  return 2 * n;\n"
                            "}\n"
                            "int main(void) {\n"
                            "  int n = twice(1) + twice(2); n++;\n"
                            "  for (int i = 0; i < 3; i++) n++;\n"
                            "  while (n > 8) n--;\n"
                            "  do n--; while (n > 4);\n"
                            "  for (int i = 0; i < 2; i++)\n"
                            "    n = n +\n"
                            "        1;\n"
                            "  again: n--; if (n > 3) goto again;\n"
                            "  for (;;) if (!n--) break;\n"
                            "}\n";

static uint64_t count_visits(Fixture *own, const Code *code, uint32_t number) {
  Line line;
  Moment moment;
  assert_true(trace_line_at(own->program, 1, number, &line, &own->diag));
  trace_find_moment(own->vm, code, &own->setup, line, TRACE_LAST_VISIT, &moment, &own->diag);
  return moment.visit;
}

static void visits_follow_lines_calls_and_back_edges(void **state G_GNUC_UNUSED) {
  static const uint64_t visits[] = {2, 2, 2, 0, 1, 1, 4, 3, 4, 3, 2, 2, 3, 4, 1};
  g_autoptr(Fixture) own = load(loops, "");
  for (uint32_t line = 1; line <= G_N_ELEMENTS(visits); line++)
    assert_int_equal(count_visits(own, own->code, line), visits[line - 1]);
}

static void visits_are_counted_in_an_overlay(void **state G_GNUC_UNUSED) {
  g_autoptr(Fixture) own = load(loops, "");
  const Node *test = NULL;
  for (NodeId id = 1; !test; id++)
    if (bytes_is(sources_text(own->sources, own->program->nodes[id]->span), "i < 3"))
      test = own->program->nodes[id];
  Node model = *test;
  model.operation = OPERATOR_LESS_EQUAL;
  Substitution edit = {test, tree_make(own->arena, &model, test->children, 2)};
  assert_int_equal(count_visits(own, vm_compile_overlay(own->arena, own->code, &edit, 1), 7), 5);
}

// ---- Expressions and slices ---------------------------------------------------------------------

static Moment go_to(Fixture *own, const char *place) {
  Line line;
  Moment moment;
  assert_true(trace_line_parse(own->program, place, &line, &own->diag));
  assert_int_equal(trace_find_moment(own->vm, own->code, &own->setup, line, 1, &moment, &own->diag),
                   MOMENT_FOUND);
  return moment;
}

static void expressions_mean_what_they_do_in_c(void **state G_GNUC_UNUSED) {
  static const char *const cases[][2] = {{"m[i][i - 1] * 2 + 1", "7"},
                                         {"p->next->key", "5"},
                                         {"(*p).next == &last", "1"},
                                         {"-7 / 2 << 1 < 0", "1"},
                                         {"'\\n' + '\\x01'", "11"},
                                         {"1.5f * 2", "3.0"},
                                         {"0x10 | 010", "24"},
                                         {"BLUE", "4"},
                                         {"SIZE", "2"},
                                         {"last.next == NULL", "1"},
                                         {"4000000000", "4000000000"},
                                         {"!i || i & 1", "1"}};
  static const char *const wrong[] = {"", "j", "i.key", "p->size", "m[", "*i", "i = 2", "'ab'"};
  g_autoptr(Fixture) own = load("#define SIZE (1 + 1)\n"
                                "enum colour { RED, BLUE = 4 } colour;\n"
                                "struct node { int key; struct node *next; } last = {5};\n"
                                "int main(void) {\n"
                                "  int i = 1, m[SIZE][SIZE] = {{1, 2}, {3, 4}};\n"
                                "  struct node first = {1, &last}, *p = &first;\n"
                                "  { int j = 0; }\n"
                                "}\n",
                                "");
  Moment moment = go_to(own, "8");
  for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
    const Node *node =
        trace_parse_expression(own->arena, own->program, moment.step, cases[index][0], &own->diag);
    Value value;
    assert_non_null(node);
    assert_true(vm_evaluate(own->vm, moment.frame, node, &value));
    assert_string_equal(vm_show_value(own->arena, own->vm, node->type, value), cases[index][1]);
  }
  for (size_t index = 0; index < G_N_ELEMENTS(wrong); index++)
    assert_null(
        trace_parse_expression(own->arena, own->program, moment.step, wrong[index], &own->diag));
}

// The distance of the first node with this text.
static uint32_t distance_of(const Fixture *own, const Slice *slice, const char *text) {
  NodeId id = 1;
  while (!bytes_is(sources_text(own->sources, own->program->nodes[id]->span), text))
    id++;
  return slice->distances[id];
}

static const Slice *slice_of_sum(Fixture *own, bool with_potential) {
  Moment moment = go_to(own, "9");
  const Node *sum =
      trace_parse_expression(own->arena, own->program, moment.step, "sum", &own->diag);
  Criterion criterion = {.steps = moment.steps,
                         .expressions = &sum,
                         .expression_count = 1,
                         .with_potential = with_potential};
  return trace_slice(own->arena, own->vm, own->code, &own->setup, &criterion, &own->diag);
}

static void a_long_run_keeps_its_first_causes_near(void **state G_GNUC_UNUSED) {
  g_autoptr(Fixture) own = load("int main(void) {\n"
                                "  long sum = 1, other = 2, limit = 3;\n"
                                "  for (int i = 0; i < 400000; i++) {\n"
                                "    sum += i;\n"
                                "    other += i;\n"
                                "  }\n"
                                "  if (limit > 5)\n"
                                "    sum = 0;\n"
                                "}\n",
                                "");
  const Slice *slice = slice_of_sum(own, false);
  assert_int_equal(distance_of(own, slice, "sum += i;"), 1);
  assert_int_equal(distance_of(own, slice, "1"), 2);
  assert_int_equal(distance_of(own, slice, "i < 400000"), 2);
  assert_int_equal(distance_of(own, slice, "2"), SLICE_OUTSIDE);
  assert_int_equal(distance_of(own, slice, "3"), SLICE_OUTSIDE);
  assert_in_range(slice->count, 1000, 400000); // of 1,200,000 events
  assert_int_equal(distance_of(own, slice_of_sum(own, true), "3"), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(seeking_equals_running_from_the_start),
      cmocka_unit_test(visits_follow_lines_calls_and_back_edges),
      cmocka_unit_test(visits_are_counted_in_an_overlay),
      cmocka_unit_test(expressions_mean_what_they_do_in_c),
      cmocka_unit_test(a_long_run_keeps_its_first_causes_near),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
