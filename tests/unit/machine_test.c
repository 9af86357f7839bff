// However a run is made (watched or not, whole or resumed), it is the same run. The programs are
// random edits of a few small ones, so many of them fault or never end.
#include "subjects.h"

enum { SAMPLED_EDITS = 1500, SEED = 1 };

// The heap, recursion, a callback, strings and a variable-length array.
static const char with_memory[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "struct node { long key; struct node *next; } *list;\n"
    "int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }\n"
    "int dive(int n) { int own[n + 1]; own[n] = n; return n ? dive(n - 1) + own[n] : 0; }\n"
    "int main(void) {\n"
    "  int keys[3] = {5};\n"
    "  char word[8] = \"\";\n"
    "  for (int i = 1; i < 3; i++) {\n"
    "    scanf(\"%d\", &keys[i]);\n"
    "    struct node *node = malloc(sizeof *node);\n"
    "    *node = (struct node){dive(i) << i, list};\n"
    "    list = node;\n"
    "    puts(strcat(word, \"ab\"));\n"
    "  }\n"
    "  qsort(keys, 3, sizeof *keys, order);\n"
    "  free(list->next);\n"
    "  printf(\"%d %ld %d\\n\", keys[0], list->key, rand() % 9);\n"
    "}\n";

typedef struct {
  const Subject *subject;
  const Edit *edit;
  const Code *code; // with the edit
  RunSetup setup;
  GRand *random;
  Vm *other_vm;
} Sample;

// Runs to the end, and adds to `text` all that can be seen of the run.
static void finish(Vm *vm, Observer observer, GString *text) {
  observer.context = text;
  observer.output = collect_output;
  RunState state = vm_run(vm, &observer);
  append_ending(text, vm, state);
  g_string_append_printf(text, " after %" PRIu64 " steps and %" PRIu64 " bytes of input",
                         vm_steps(vm), vm_input_position(vm));
  if (state == RUN_FAULTED)
    g_string_append_printf(text, " at %u: %s", vm_fault(vm)->span.begin, vm_fault(vm)->message);
}

static GString *run_whole(const Sample *sample, Observer observer) {
  GString *text = g_string_new(NULL);
  vm_start(sample->subject->vm, sample->code, &sample->setup);
  finish(sample->subject->vm, observer, text);
  return text;
}

static void assert_same_run(const Sample *sample, const GString *plain, const GString *other) {
  const Subject *subject = sample->subject;
  Patch patch = {0};
  if (g_string_equal(plain, other))
    return;
  edit_spell(subject->arena, subject->program, sample->edit, &patch);
  fail_msg("on input %s%s\nplainly: %s\nbut now: %s", sample->setup.input.data,
           patch_diff(subject->arena, subject->sources, patch).data, plain->str, other->str);
}

// `check` returns whether it could compare anything, which it must do often.
static void for_each_sample(const char *source, bool (*check)(const Sample *sample)) {
  g_autoptr(Subject) subject = subject_new(source);
  g_autoptr(GPtrArray) edits = subject_edits(subject);
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  Diag diag;
  g_autoptr(Vm) other_vm = vm_new(&VM_DEFAULT_LIMITS, &diag);
  int compared = 0;
  for (int index = 0; index < SAMPLED_EDITS; index++) {
    g_autoptr(Arena) scratch = arena_new();
    const Edit *edit = edits->pdata[g_rand_int_range(random, 0, (gint32)edits->len)];
    Sample sample = {
        subject,
        edit,
        edit->has_overlay && !edit->retyping ? edit_overlay(scratch, subject->code, edit) : NULL,
        {.input = bytes_of(subject_inputs[index % SUBJECT_INPUTS]), .steps = SUBJECT_STEPS},
        random,
        other_vm};
    compared += sample.code && check(&sample);
  }
  assert_true(compared > SAMPLED_EDITS / 4);
}

// ---- The properties -----------------------------------------------------------------------------

static void ignore_access(void *context, const Node *node, const Location *location) {
  (void)context, (void)node, (void)location;
}

static bool allow_step(void *context, const Node *step) {
  (void)context, (void)step;
  return true;
}

static bool check_observers(const Sample *sample) {
  g_autoptr(GString) fast = run_whole(sample, (Observer){0});
  g_autoptr(GString) slow = run_whole(sample, (Observer){.read = ignore_access});
  g_autoptr(GString) stepped = run_whole(sample, (Observer){.step = allow_step});
  assert_same_run(sample, fast, slow);
  assert_same_run(sample, fast, stepped);
  return true;
}

// Pauses `code` after so many steps, and goes on with the sample's code on the other machine.
static bool check_resuming(const Sample *sample, const Code *code, uint64_t steps) {
  Vm *vm = sample->subject->vm;
  g_autoptr(GString) resumed = g_string_new(NULL);
  Observer observer = {.context = resumed, .output = collect_output};
  vm_start(vm, code, &sample->setup);
  if (vm_run_until(vm, &observer, steps) != RUN_PAUSED)
    return false;
  g_autoptr(Snapshot) snapshot = vm_snapshot(vm);
  vm_run(vm, NULL); // which must leave the snapshot alone
  if (!vm_restore(sample->other_vm, snapshot, sample->code, &sample->setup)) {
    assert_ptr_not_equal(code, sample->code);
    return false;
  }
  finish(sample->other_vm, (Observer){0}, resumed);
  g_autoptr(GString) whole = run_whole(sample, (Observer){0});
  assert_same_run(sample, whole, resumed);
  return true;
}

static uint64_t random_step_before(const Sample *sample, uint64_t end) {
  return (uint64_t)g_rand_int_range(sample->random, 0, (gint32)MAX(end, 1));
}

static bool check_own_snapshot(const Sample *sample) {
  g_string_free(run_whole(sample, (Observer){0}), true);
  return check_resuming(sample, sample->code,
                        random_step_before(sample, vm_steps(sample->subject->vm)));
}

static bool is_untouched(void *edit_pointer, const Node *step) {
  const Edit *edit = edit_pointer;
  for (const Change *change = edit->changes; change < edit->changes + edit->count; change++)
    if (change->target &&
        (node_contains(change->target, step->id) || node_contains(step, change->target->id)))
      return false;
  return true;
}

static bool check_original_snapshot(const Sample *sample) {
  const Subject *subject = sample->subject;
  vm_start(subject->vm, subject->code, &sample->setup);
  vm_run(subject->vm, &(Observer){.context = (void *)sample->edit, .step = is_untouched});
  return vm_steps(subject->vm) &&
         check_resuming(sample, subject->code, random_step_before(sample, vm_steps(subject->vm)));
}

static void test_observers_change_nothing(void **state) {
  for_each_sample(*state, check_observers);
}

static void test_a_resumed_run_is_the_same(void **state) {
  for_each_sample(*state, check_own_snapshot);
}

static void test_a_snapshot_survives_an_edit(void **state) {
  for_each_sample(*state, check_original_snapshot);
}

#define ON(test, source) \
  { #test " " #source, test, NULL, NULL, (void *)(source) }
#define ON_EACH(test)                                                         \
  ON(test, with_macros), ON(test, with_bare_bodies), ON(test, with_comments), \
      ON(test, with_many_types), ON(test, with_memory)

int main(void) {
  const struct CMUnitTest tests[] = {ON_EACH(test_observers_change_nothing),
                                     ON_EACH(test_a_resumed_run_is_the_same),
                                     ON_EACH(test_a_snapshot_survives_an_edit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
