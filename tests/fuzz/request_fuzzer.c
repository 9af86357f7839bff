// What users ask of a program. An input is a file of manipulations if it starts with `{`, a --call
// if it has no form feed, and else the words of --at, --visit, --set's two sides and --keep.
#include "fix/wish.h"
#include "fuzz.h"
#include "report/fix_report.h"

static const char subject[] =
    "#define LIMIT 3\n"
    "typedef struct node { int key : 5; char name[4]; struct node *next; } Node;\n"
    "enum { RED, GREEN } colour;\n"
    "union { long wide; float single; } either;\n"
    "int sum(const int *items, int count) { return count ? *items + sum(items + 1, count - 1) : 0; "
    "}\n"
    "double mix(Node node, char **words, long double scale, ...) { return node.key * scale; }\n"
    "int main(void) {\n"
    "  int size = 2, grid[2][LIMIT] = {{1}}, rows[size][size], unset;\n"
    "  Node last = {1, \"ab\"}, first = {2, \"c\", &last};\n"
    "  double ratio = 0.5; char *text = first.name; void *any = grid; _Bool flag = 1;\n"
    "  int (*function)(const int *, int) = sum;\n"
    "  for (unsigned char index = 0; index < LIMIT; index++)\n"
    "    ratio += function(grid[0], index);\n"
    "  return grid[size][0];\n"
    "}\n";

static Arena *lasting;
static Front *front;
static Sources *sources;
static const Code *code;
static Vm *vm;

int LLVMFuzzerInitialize(int *count G_GNUC_UNUSED, char ***words G_GNUC_UNUSED) {
  Diag diag;
  lasting = arena_new();
  front = fuzz_front();
  sources = sources_new();
  sources_add(sources, "case.c", bytes_of(subject), true);
  code = vm_compile(lasting, front_parse(front, sources, NULL), &diag);
  vm = vm_new(&FUZZ_LIMITS, &diag);
  return 0;
}

static void try_manipulation(Arena *arena, const Manipulation *manipulation) {
  RunSetup setup = {.input = manipulation->input, .arguments = manipulation->arguments};
  Wish wish;
  Watch watch;
  WishReport about;
  Diag diag;
  if (!wish_make(arena, vm, code, &setup, manipulation, &wish, &watch, &about, &diag)) {
    fuzz_check_diag(sources, &diag);
    return;
  }
  Watcher watcher = watcher_new(&wish, &watch, vm_code_program(code), vm);
  Observer observer = watcher_observer(&watcher);
  vm_start(vm, code, &setup);
  vm_run(vm, &observer);
}

static void try_file(Arena *arena, Bytes text) {
  g_autoptr(GArray) manipulations = g_array_new(false, false, sizeof(Manipulation));
  Diag diag;
  if (!report_read_manipulations(arena, "case.json", text, manipulations, &diag))
    fuzz_check_diag(NULL, &diag);
  for (guint index = 0; index < manipulations->len; index++)
    if (g_array_index(manipulations, Manipulation, index).at)
      try_manipulation(arena, &g_array_index(manipulations, Manipulation, index));
}

static void try_call(Arena *arena, const char *call) {
  Diag diag;
  g_autoptr(Sources) calling = trace_call_sources(vm_code_program(code), call, &diag);
  if (!calling) {
    fuzz_check_diag(sources, &diag);
    return;
  }
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  g_autoptr(Program) program = front_parse(front, calling, errors);
  const Code *compiled = program ? vm_compile(arena, program, &diag) : NULL;
  if (!compiled) {
    fuzz_check_diag(calling, program ? &diag : &g_array_index(errors, Diag, 0));
    return;
  }
  vm_start(vm, compiled, &(RunSetup){.input = bytes_of("")});
  if (vm_run(vm, NULL) == RUN_FAULTED)
    fuzz_check_diag(calling, vm_fault(vm));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  const Bytes *parts = fuzz_parts(arena, data, size, 5);
  Setting settings[] = {{parts[2].data, parts[3].data}, {parts[4].data, NULL}};
  if (*parts[0].data == '{')
    try_file(arena, parts[0]);
  else if (parts[0].size == size)
    try_call(arena, parts[0].data);
  else
    try_manipulation(arena, &(Manipulation){.input = bytes_of(""),
                                            .at = parts[0].data,
                                            .visit = parts[1].data,
                                            .setting_count = parts[4].size ? 2 : 1,
                                            .settings = settings});
  return 0;
}
