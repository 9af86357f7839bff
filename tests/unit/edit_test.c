// An edit has two forms, an overlay and a text. They must be the same program.
#include "subjects.h"

#include <stdlib.h>

// A parse takes a thousand times as long as an overlay, so of the edits that have one shape at one
// site, only one is parsed. DARN_EVERY_EDIT=1 in the environment parses them all.
enum { SEED = 1, MOST_SHOWN = 10 };

// The two forms may count steps differently, so a run that never ends is not compared further.
static const char *behaviour_of(Arena *out, Vm *vm, const Code *code) {
  g_autoptr(GString) all = g_string_new(NULL);
  for (int index = 0; index < SUBJECT_INPUTS; index++) {
    RunSetup setup = {
        .input = bytes_of(subject_inputs[index]), .steps = SUBJECT_STEPS, .terse = true};
    size_t start = all->len;
    vm_start(vm, code, &setup);
    RunState state = vm_run(vm, &(Observer){.context = all, .output = collect_output});
    if (state == RUN_FAULTED && vm_fault(vm)->kind == DIAG_STEP_LIMIT)
      g_string_truncate(all, start);
    append_ending(all, vm, state);
  }
  g_autoptr(GString) escaped = g_string_new(NULL);
  bytes_append_escaped(escaped, (Bytes){all->str, all->len}, '"');
  return arena_string(out, escaped->str);
}

static const char *behaviour_of_text(Arena *out, const Subject *subject, Sources *patched) {
  Diag diag;
  g_autoptr(Program) program = front_parse(subject->front, patched, NULL);
  const Code *code = program ? vm_compile(out, program, &diag) : NULL;
  return code ? behaviour_of(out, subject->vm, code) : "does not compile";
}

static bool has_bare_newline(Bytes text) {
  for (size_t at = 0; at < text.size; at++)
    if (text.data[at] == '\n' && (!at || text.data[at - 1] != '\r'))
      return true;
  return false;
}

typedef enum { FORMS_AGREE, FORMS_DIFFER, ONE_FORM_ONLY } Forms;

static Forms compare_forms(const Subject *subject, const Edit *edit) {
  g_autoptr(Arena) scratch = arena_new();
  Patch patch;
  const Code *overlay = edit->has_overlay ? edit_overlay(scratch, subject->code, edit) : NULL;
  if (!overlay || !edit_spell(scratch, subject->program, edit, &patch))
    return ONE_FORM_ONLY;
  g_autoptr(Sources) patched = patch_apply(subject->sources, patch);
  const char *laid_over = behaviour_of(scratch, subject->vm, overlay);
  const char *parsed = behaviour_of_text(scratch, subject, patched);
  bool keeps_endings = has_bare_newline(sources_file(subject->sources, 1)->text) ==
                       has_bare_newline(sources_file(patched, 1)->text);
  if (g_str_equal(laid_over, parsed) && keeps_endings)
    return FORMS_AGREE;
  g_printerr("An edit of kind %s%s\n%s  overlay: %s\n  text:    %s\n", edit_kind_name(edit->kind),
             keeps_endings ? "" : " mixes line endings",
             patch_diff(scratch, subject->sources, patch).data, laid_over, parsed);
  return FORMS_DIFFER;
}

static void shuffle(GPtrArray *edits) {
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  for (guint count = edits->len; count > 1; count--)
    g_ptr_array_add(edits, g_ptr_array_steal_index_fast(
                               edits, (guint)g_rand_int_range(random, 0, (gint32)count - 1)));
}

// What decides how an edit is written: where it goes, and the operator at the top of what is new.
static guint shape_of(const Edit *edit) {
  guint shape = edit->kind;
  for (const Change *change = edit->changes; change < edit->changes + edit->count; change++) {
    shape = (shape * 31 + change->kind) * 1021 + (change->target ? change->target->id : 0);
    if (change->node)
      shape = (shape * 61 + change->node->kind) * 31 + operator_precedence(change->node->operation);
  }
  return shape;
}

static void test_forms_agree(void **state) {
  g_autoptr(Subject) subject = subject_new(*state);
  g_autoptr(GPtrArray) edits = subject_edits(subject);
  g_autoptr(GHashTable) shapes = g_hash_table_new(NULL, NULL);
  bool wants_all = getenv("DARN_EVERY_EDIT");
  unsigned counts[ONE_FORM_ONLY + 1] = {0};
  shuffle(edits);
  for (guint index = 0; index < edits->len && counts[FORMS_DIFFER] < MOST_SHOWN; index++)
    if (g_hash_table_add(shapes, GUINT_TO_POINTER(shape_of(edits->pdata[index]))) || wants_all)
      counts[compare_forms(subject, edits->pdata[index])]++;
  assert_int_equal(counts[FORMS_DIFFER], 0);
  assert_true(counts[FORMS_AGREE] > counts[ONE_FORM_ONLY]);
}

static const char with_many_declarations[] = DECLARATIONS("\n") //
    "typedef int count;\n"
    "struct pair { int low; } pair = {2};\n"
    "int third(int, float *scale);\n"
    "int table[2][2] = {{1, 2}, {[1] = 7}}, last = 9;\n"
    "int main(void) {\n"
    "  int a, b;\n"
    "  scanf(\"%d%d\", &a, &b);\n"
    "  count n = 2;\n"
    "  int row[n], sized[3];\n"
    "  float scale = 0.1;\n"
    "  int one[n];\n"
    "  one[1] = third(a, &scale) / 2 + (int)(scale * 5);\n"
    "  printf(\"%d %d %.9f %d\\n\", one[1], table[1][1] / pair.low + last, scale, (int)sizeof "
    "sized);\n"
    "}\n"
    "int third(int whole, float *scale) { static int calls = 3; return whole / calls++; }\n";

static void test_retypings_agree(void **state) {
  g_autoptr(Subject) subject = subject_new(*state);
  g_autoptr(GPtrArray) edits = subject_edits(subject);
  unsigned counts[ONE_FORM_ONLY + 1] = {0};
  for (guint index = 0; index < edits->len; index++)
    if (((const Edit *)edits->pdata[index])->retyping)
      counts[compare_forms(subject, edits->pdata[index])]++;
  assert_int_equal(counts[FORMS_DIFFER], 0);
  assert_true(counts[FORMS_AGREE] > 20);
}

// Both are written `-1`, but `inner` can be named only at the first.
static const char with_siblings_apart[] = DECLARATIONS("\n") //
    "int main(void) {\n"
    "  int outer = 0;\n"
    "  for (int inner = 1; inner < 3; inner++) outer += -1;\n"
    "  return outer * -1;\n"
    "}\n";

int main(void) {
#define ON(source) \
  { "forms agree " #source, test_forms_agree, NULL, NULL, (void *)(source) }
  const struct CMUnitTest tests[] = {
      ON(with_macros),
      ON(with_bare_bodies),
      ON(with_comments),
      ON(with_many_types),
      ON(with_siblings_apart),
      cmocka_unit_test_prestate(test_retypings_agree, (void *)with_many_declarations)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
