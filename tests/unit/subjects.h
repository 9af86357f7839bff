// Small programs, awkwardly written, on which the properties of edits and of the machine are tried.
#ifndef DARN_SUBJECTS_H
#define DARN_SUBJECTS_H

#include "edit/edit.h"
#include "front/front.h"

#include <inttypes.h>
#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

enum { SUBJECT_STEPS = 3000, SUBJECT_INPUTS = 3 };

static const char *const subject_inputs[SUBJECT_INPUTS] = {"3 4\n", "7 -2\n", "0 0\n"};

// They declare what they call, since headers would be most of the time that a parse takes.
#define DECLARATIONS(ending) \
  "int printf(const char *, ...);" ending "int scanf(const char *, ...);" ending

static const char with_macros[] = DECLARATIONS("\n") //
    "#define LIMIT 5\n"
    "#define SUM a + b\n"
    "#define TWICE(x) ((x) + (x))\n"
    "#define BARE(x) x * 2\n"
    "#define SHOW(x) printf(\"%d\\n\", x)\n"
    "int main(void) {\n"
    "  int a, b;\n"
    "  scanf(\"%d%d\", &a, &b);\n"
    "  if (a < LIMIT) SHOW(TWICE(a - b));\n"
    "  b = BARE(a) - LIMIT;\n"
    "  a = SUM;\n"
    "  SHOW(a - -b);\n"
    "}\n";

static const char with_bare_bodies[] = DECLARATIONS("\n") //
    "int main(void) {\n"
    "  int a, b;\n"
    "  scanf(\"%d%d\", &a, &b);\n"
    "  if (a > 2)\n"
    "    if (b > 0) a++;\n"
    "    else b--;\n"
    "  if (b) while (a > 5) a -= 2;\n"
    "  else if (!a) b = 9;\n"
    "  else do b++; while (b < 3);\n"
    "  printf(\"%d %d\\n\", a, b);\n"
    "}";

static const char with_comments[] = "\xEF\xBB\xBF" DECLARATIONS("\r\n") //
    "int main(void)\r\n"
    "{\r\n"
    "\tint n, k, sum = 0; // the total\r\n"
    "\tscanf(\"%d%d\", &n, &k);\r\n"
    "\tfor (int i=0; i</* all */n; i++) // each\r\n"
    "\t\tsum += i/ /* by */ 2-k; // one\r\n"
    "\tif (sum) /* some */\r\n"
    "\t{ k = sum; /* two\r\n"
    "\tlines */ n--; } // end\r\n"
    "\tprintf(\"%d \" // first\r\n"
    "\t       \"%d\\n\", n, k);\r\n"
    "\treturn 0; }";

static const char with_many_types[] = DECLARATIONS("\n") //
    "struct pair { int low; char high; };\n"
    "double mean(int *p, int n) { return n ? (double)(*p + p[1]) / n : .5; }\n"
    "int main(void) {\n"
    "  int v[2];\n"
    "  scanf(\"%d%d\", v, &v[1]);\n"
    "  struct pair s = {v[0], 'a'};\n"
    "  switch (v[0] & 3) {\n"
    "  case 0: s.high++;\n"
    "  case 3: s.low = -s.low; break;\n"
    "  }\n"
    "  printf(\"%.1f %c\\n\", mean(v, s.low), s.high);\n"
    "}\n";

typedef struct {
  Arena *arena;
  Front *front;
  Sources *sources;
  Program *program;
  const Code *code;
  Vm *vm;
} Subject;

static inline Subject *subject_new(const char *source) {
  Subject *subject = g_new(Subject, 1);
  Diag diag;
  *subject = (Subject){.arena = arena_new(),
                       .front = front_new(NULL),
                       .sources = sources_new(),
                       .vm = vm_new(&VM_DEFAULT_LIMITS, &diag)};
  sources_add(subject->sources, "case.c", bytes_of(source), true);
  subject->program = front_parse(subject->front, subject->sources, NULL);
  assert_non_null(subject->program);
  subject->code = vm_compile(subject->arena, subject->program, &diag);
  assert_non_null(subject->code);
  return subject;
}

static inline void subject_free(Subject *subject) {
  vm_free(subject->vm);
  tree_free(subject->program);
  sources_free(subject->sources);
  front_free(subject->front);
  arena_free(subject->arena);
  g_free(subject);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

// Every edit on offer, at any cost, after a failure that showed nothing in particular.
static inline GPtrArray *subject_edits(const Subject *subject) {
  GPtrArray *edits = g_ptr_array_new();
  Evidence evidence = {.input = bytes_of(""), .output = bytes_of(""), .expected = bytes_of("")};
  EditRequest request = {.program = subject->program,
                         .site_costs =
                             ARENA_ARRAY(subject->arena, float, subject->program->node_count),
                         .evidence = &evidence,
                         .floor = -INFINITY,
                         .ceiling = 100};
  edit_generate(subject->arena, &request, edits);
  return edits;
}

static inline bool collect_output(void *text, const Output *output) {
  g_string_append_len(text, output->bytes.data, (gssize)output->bytes.size);
  return true;
}

static inline void append_ending(GString *text, const Vm *vm, RunState state) {
  if (state == RUN_FAULTED)
    g_string_append_printf(text, "[%s]", diag_kind_name(vm_fault(vm)->kind));
  else
    g_string_append_printf(text, "[status %d]", vm_exit_status(vm));
}

#endif
