// Z3 checks the interpolants against their definition, and the machine checks the formulas.
#include "front/front.h"
#include "logic/encode.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct {
  Arena *arena;
  Sources *sources;
  Program *program;
  Vm *vm;
  Logic *logic;
} Subject;

static Subject subject_open(const char *text) {
  static const FrontOptions options = {0};
  g_autoptr(Front) front = front_new(&options);
  Diag diag;
  Subject subject = {arena_new(), sources_new(), NULL, vm_new(&VM_DEFAULT_LIMITS, &diag), NULL};
  sources_add(subject.sources, "absent/program.c", bytes_of(text), true);
  subject.program = front_parse(front, subject.sources, NULL);
  assert_non_null(subject.program);
  const Code *code = vm_compile(subject.arena, subject.program, &diag);
  subject.logic =
      logic_new(subject.vm, logic_place_probes(subject.arena, code, false), &(Judging){0}, &diag);
  assert_non_null(subject.logic);
  return subject;
}

static void subject_close(Subject *subject) {
  logic_free(subject->logic);
  vm_free(subject->vm);
  tree_free(subject->program);
  sources_free(subject->sources);
  arena_free(subject->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_close)

// A test that expects whatever the program prints on the machine.
static const Test *passing_test(const Subject *subject, const char *input) {
  Test *test = ARENA_NEW(subject->arena, Test);
  *test = (Test){.name = "1", .input = bytes_of(arena_string(subject->arena, input))};
  g_autoptr(GString) output = g_string_new(NULL);
  Verdict verdict =
      suite_judge(subject->vm, subject->logic->probes->code, test, &(Judging){0}, output);
  assert_int_equal(verdict.kind, VERDICT_PASSED);
  test->has_expected = true;
  test->expected = bytes_of(arena_string(subject->arena, output->str));
  return test;
}

static Answer solve(Logic *logic, const Term *left, const Term *right) {
  Z3_model model = NULL;
  logic_push(logic);
  logic_assert(logic, left);
  logic_assert(logic, right);
  Answer answer = logic_check(logic, &model);
  logic_release(logic, model);
  logic_pop(logic);
  return answer;
}

// ---- Interpolants -------------------------------------------------------------------------------

// The run in single assignment form. It is built forwards, and interpolants backwards.
typedef struct {
  Logic *logic;
  GHashTable *versions; // from a variable to the one that holds its present value
} Unrolling;

static const Term *present_version(void *context, const Term *variable) {
  Unrolling *unrolling = context;
  const Term *version = g_hash_table_lookup(unrolling->versions, variable);
  return version ? version : variable;
}

static const Term *at_present(Unrolling *unrolling, const Term *term) {
  return term_substitute(&unrolling->logic->terms, term, present_version, unrolling);
}

static const Term *unroll(Unrolling *unrolling, const Assignment *assignments, uint32_t count) {
  Logic *logic = unrolling->logic;
  const Term *all = logic->terms.yes;
  g_autofree const Term **values = g_new(const Term *, count);
  for (uint32_t index = 0; index < count; index++)
    values[index] = at_present(unrolling, assignments[index].value);
  for (uint32_t index = 0; index < count; index++) {
    const Term *version = logic_variable(logic, NAME_FREE, logic->free_count++);
    g_hash_table_insert(unrolling->versions, (void *)assignments[index].variable, (void *)version);
    all = term_and(&logic->terms, all,
                   term_compare(&logic->terms, OPERATOR_EQUAL, version, values[index]));
  }
  return all;
}

static const Term *note_variable(void *set, const Term *variable) {
  g_hash_table_add(set, (void *)variable);
  return variable;
}

static GHashTable *variables_of(Terms *terms, const Term *term) {
  GHashTable *set = g_hash_table_new(NULL, NULL);
  term_substitute(terms, term, note_variable, set);
  return set;
}

static void check_cut(Logic *logic, const Term *before, const Term *interpolant,
                      const Term *after) {
  Terms *terms = &logic->terms;
  assert_int_equal(solve(logic, before, terms->yes), ANSWER_YES);
  assert_int_equal(solve(logic, before, term_not(terms, interpolant)), ANSWER_NO);
  assert_int_equal(solve(logic, interpolant, after), ANSWER_NO);
  g_autoptr(GHashTable) own = variables_of(terms, interpolant);
  g_autoptr(GHashTable) first = variables_of(terms, before);
  g_autoptr(GHashTable) second = variables_of(terms, after);
  GHashTableIter each;
  void *variable;
  for (g_hash_table_iter_init(&each, own); g_hash_table_iter_next(&each, &variable, NULL);)
    assert_true(g_hash_table_contains(first, variable) && g_hash_table_contains(second, variable));
}

static void check_proof(Logic *logic, const Proof *proof) {
  Terms *terms = &logic->terms;
  g_autoptr(GHashTable) versions = g_hash_table_new(NULL, NULL);
  Unrolling unrolling = {logic, versions};
  uint32_t count = proof->blocks->len;
  g_autofree const Term **steps = g_new(const Term *, 3 * count);
  const Term **claims = steps + count;
  const Term **interpolants = claims + count;
  const Term *before = unroll(&unrolling, (Assignment *)proof->start->data, proof->start->len);
  for (uint32_t index = 0; index < count; index++) {
    const Block *block = proof->blocks->pdata[index];
    assert_non_null(block->interpolant);
    claims[index] = at_present(&unrolling, block->claim);
    const Term *condition = at_present(&unrolling, block->condition);
    steps[index] = term_and(terms, condition, unroll(&unrolling, block->assignments, block->count));
    interpolants[index] = at_present(&unrolling, block->interpolant);
  }
  for (uint32_t cut = 0; cut < count; cut++) {
    before = term_and(terms, before, steps[cut]);
    const Term *rest = terms->yes;
    const Term *is_right = terms->yes;
    for (uint32_t later = cut + 1; later < count; later++) {
      rest = term_and(terms, rest, steps[later]);
      is_right = term_and(terms, is_right, claims[later]);
    }
    if (is_right != terms->yes)
      check_cut(logic, before, interpolants[cut], term_and(terms, rest, term_not(terms, is_right)));
  }
}

static const char branching[] =
    "#include <stdio.h>\n"
    "int limits[2], misses;\n"
    "int below(int own, int other) { return own < other; }\n"
    "int main(void) {\n"
    "  int own, other, advice = 0;\n"
    "  scanf(\"%d %d\", &own, &other);\n"
    "  limits[0] = 4; limits[1] = 9;\n"
    "  if (below(own, other) && other - own >= limits[own > 5]) advice = 1;\n"
    "  else switch (own % 3) { case 0: advice = 2; break; default: misses++; }\n"
    "  printf(\"%d %d\\n\", advice, misses);\n"
    "}\n";

static const char looping[] = "#include <stdio.h>\n"
                              "int main(void) {\n"
                              "  int count, step, sum = 0;\n"
                              "  scanf(\"%d %d\", &count, &step);\n"
                              "  for (int i = 0; i < count % 4; i++) sum += 2 * i - step / 3;\n"
                              "  printf(\"%d\\n\", sum);\n"
                              "}\n";

static void interpolants_meet_their_definition(void **state) {
  (void)state;
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int which = 0; which < 2; which++) {
    g_auto(Subject) subject = subject_open(which ? looping : branching);
    for (uint32_t round = 0; round < 5; round++) {
      int first = g_rand_int_range(random, -3, 12);
      g_autofree char *input = g_strdup_printf("%d %d", first, g_rand_int_range(random, -9, 20));
      assert_true(logic_add_proof(subject.logic, passing_test(&subject, input)));
      check_proof(subject.logic, &g_array_index(subject.logic->proofs, Proof, round));
    }
  }
}

static bool some_roadblock_says(const Subject *subject, const char *text) {
  const GPtrArray *blocks = g_array_index(subject->logic->proofs, Proof, 0).blocks;
  for (guint index = 0; index < blocks->len; index++) {
    const Block *block = blocks->pdata[index];
    if (block->probe && g_str_equal(proof_spell(subject->logic, subject->arena, block).kept, text))
      return true;
  }
  return false;
}

static void interpolants_are_relational(void **state) {
  (void)state;
  g_auto(Subject) subject = subject_open("#include <stdio.h>\n"
                                         "int main(void) {\n"
                                         "  int feet, other_alt;\n"
                                         "  scanf(\"%d %d\", &feet, &other_alt);\n"
                                         "  int own_alt = feet + 10;\n"
                                         "  puts(own_alt < other_alt ? \"climb\" : \"descend\");\n"
                                         "}\n");
  assert_true(logic_add_proof(subject.logic, passing_test(&subject, "300 700")));
  assert_true(some_roadblock_says(&subject, "own_alt < other_alt"));
}

static void a_loop_leaves_only_its_tightest_bounds(void **state) {
  (void)state;
  g_auto(Subject) subject = subject_open("#include <stdio.h>\n"
                                         "int main(void) {\n"
                                         "  int count;\n"
                                         "  scanf(\"%d\", &count);\n"
                                         "  for (int i = 0; i < count; i++) putchar('*');\n"
                                         "}\n");
  assert_true(logic_add_proof(subject.logic, passing_test(&subject, "200")));
  assert_true(some_roadblock_says(&subject, "i + 199 < count && count <= i + 200"));
}

// ---- Formulas -----------------------------------------------------------------------------------

static void division_is_that_of_c(void **state) {
  (void)state;
  g_auto(Subject) subject = subject_open("int main(void) {}");
  Terms *terms = &subject.logic->terms;
  const Term *unknown = logic_variable(subject.logic, NAME_FREE, 0);
  for (int left = -7; left <= 7; left++) {
    for (int right = -3; right <= 3; right += 2) {
      const Term *given = term_compare(terms, OPERATOR_EQUAL, unknown, term_number(terms, left));
      for (Operator operation = OPERATOR_DIVIDE; operation <= OPERATOR_REMAINDER; operation++) {
        const Term *got = term_arithmetic(terms, operation, unknown, term_number(terms, right));
        int wanted = operation == OPERATOR_DIVIDE ? left / right : left % right;
        const Term *differs =
            term_compare(terms, OPERATOR_NOT_EQUAL, got, term_number(terms, wanted));
        assert_int_equal(solve(subject.logic, given, differs), ANSWER_NO);
      }
    }
  }
}

typedef struct {
  uint32_t probe;
  int64_t value;
} Forcing;

static void force(void *context, const Node *probe, Value *value) {
  const Forcing *forcing = context;
  if (probe->integer == forcing->probe)
    *value = value_integer(forcing->value);
}

// Whatever output the machine can be forced to, the formula must find a way to it.
static void formulas_miss_no_path(void **state) {
  (void)state;
  g_auto(Subject) subject = subject_open(branching);
  const Probes *probes = subject.logic->probes;
  g_autoptr(GString) output = g_string_new(NULL);
  uint32_t goal = 0;
  for (uint32_t probe = 0; probe < probes->count; probe++) {
    for (int value = 0; value < 2 && !probes->probes[probe].is_inner; value++) {
      Test *test = ARENA_NEW(subject.arena, Test);
      *test = (Test){.name = "1", .input = bytes_of("7 9")};
      Observer observer = {.context = &(Forcing){probe, value}, .probe = force};
      suite_judge(subject.vm, probes->code, test, &(Judging){.observer = &observer}, output);
      test->has_expected = true;
      test->expected = bytes_of(arena_string(subject.arena, output->str));
      assert_true(logic_add_goal(subject.logic, test));
      Correction correction;
      assert_int_equal(logic_correct(subject.logic, subject.arena, goal++,
                                     probes->probes[probe].site, &correction),
                       ANSWER_YES);
    }
  }
  assert_true(goal > 15);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(interpolants_meet_their_definition),
      cmocka_unit_test(interpolants_are_relational),
      cmocka_unit_test(a_loop_leaves_only_its_tightest_bounds),
      cmocka_unit_test(division_is_that_of_c),
      cmocka_unit_test(formulas_miss_no_path),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
