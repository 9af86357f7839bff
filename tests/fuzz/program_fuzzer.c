// The front end and the machine, on mutated programs and on edits laid over them. The machine's
// fast path and its observed one must agree.
#include "edit/edit.h"
#include "fuzz.h"

#include <math.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

enum { MOST_FAULTS = 8, OVERLAY_COUNT = 8 };

static Front *front;
static Vm *vm;

int LLVMFuzzerInitialize(int *count G_GNUC_UNUSED, char ***words G_GNUC_UNUSED) {
  Diag diag;
  front = fuzz_front();
  vm = vm_new(&FUZZ_LIMITS, &diag);
  return 0;
}

// ---- Mutating -----------------------------------------------------------------------------------
// Random bytes seldom compile, so most mutations swap a token for one that may stand in its place.

static const char *const families[] = {
    ("0 1 2 -1 7 31 32 63 64 255 4096 65536 1000000 2147483647 (-2147483647-1) 4294967295u "
     "9223372036854775807L (-9223372036854775807L-1) -1UL 0.5 1e30f -1e300 1e4000L 'a' '\\0'"),
    "+ - * / % << >> & | ^ < <= > >= == != && || ,",
    "= += -= *= /= %= <<= >>= &= |= ^=",
    "++ -- - ~ ! & * (char) (long) (double) (void*) sizeof",
    "char short int long unsigned float double _Bool void char* long*",
    "break continue return",
    "if while switch",
    "struct union",
    "static const register extern",
};

static const char *pick(Arena *out, GRand *random, const char *family) {
  g_auto(GStrv) words = g_strsplit(family, " ", 0);
  return arena_string(out, words[g_rand_int_range(random, 0, (int)g_strv_length(words))]);
}

static uint32_t any_token(GRand *random, const Lexed *lexed) {
  return g_rand_int(random) % lexed->count;
}

static Bytes choose_substitute(Arena *out, GRand *random, const Lexed *lexed, uint32_t index) {
  const char *token = bytes_copy(out, lexed_text(lexed, index)).data;
  if (g_ascii_isdigit(*token))
    return bytes_of(pick(out, random, families[0]));
  for (size_t family = 1; family < G_N_ELEMENTS(families); family++)
    if (strstr(arena_printf(out, " %s ", families[family]), arena_printf(out, " %s ", token)))
      return bytes_of(pick(out, random, families[family]));
  if (lexed->tokens[index].kind == TOKEN_PUNCTUATION)
    return (Bytes){0};
  uint32_t other = any_token(random, lexed);
  while (lexed->tokens[other].kind != lexed->tokens[index].kind)
    other = (other + 1) % lexed->count;
  return lexed_text(lexed, other);
}

static Span any_line(GRand *random, const Sources *sources) {
  return sources_line(sources, 1, 1 + g_rand_int(random) % sources_file(sources, 1)->line_count);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(Sources) sources = sources_new();
  Bytes text =
      sources_file(sources, sources_add(sources, "", (Bytes){(char *)data, size}, 1))->text;
  Lexed lexed = lexer_split(arena, text, 1);
  int choice = g_rand_int_range(random, 0, 10);
  if (!choice || !lexed.count)
    return LLVMFuzzerMutate(data, size, most);
  Span place = any_line(random, sources);
  Bytes substitute = choice < 3 ? sources_text(sources, any_line(random, sources)) : (Bytes){0};
  if (choice == 1)
    place.begin = place.end;
  for (int tries = 0; !substitute.data && tries < 20; tries++) {
    uint32_t index = any_token(random, &lexed);
    place = lexed.tokens[index].span;
    substitute = choose_substitute(arena, random, &lexed, index);
  }
  size_t rest = size - place.end;
  if (!substitute.data || place.begin + substitute.size + rest > most)
    return LLVMFuzzerMutate(data, size, most);
  memcpy(data + place.begin, substitute.data, substitute.size);
  memcpy(data + place.begin + substitute.size, text.data + place.end, rest);
  return place.begin + substitute.size + rest;
}

// ---- Running ------------------------------------------------------------------------------------

typedef struct {
  const Sources *sources;
  GString *log;
  uint32_t fault_count;
} Outcome;

static bool log_output(void *context, const Output *output) {
  g_string_append_len(((Outcome *)context)->log, output->bytes.data, (gssize)output->bytes.size);
  return true;
}

static bool log_fault(void *context, const Diag *fault) {
  Outcome *outcome = context;
  fuzz_check_diag(outcome->sources, fault);
  g_string_append(outcome->log, fault->message);
  return ++outcome->fault_count < MOST_FAULTS;
}

static void ignore_write(void *context G_GNUC_UNUSED, const Node *node G_GNUC_UNUSED,
                         const Location *location G_GNUC_UNUSED) {}

static void show_variables(Arena *arena) {
  uint32_t count = vm_frame_count(vm);
  const Function *function = count ? vm_frame_function(vm, count - 1) : NULL;
  for (uint32_t index = 0; function && index < function->variable_count; index++) {
    Place place;
    if (vm_variable_place(vm, count - 1, function->variables[index], &place))
      g_assert(vm_show_place(arena, vm, &place));
  }
}

static GString *run(Arena *arena, const Code *code, bool is_observed) {
  Outcome outcome = {vm_code_program(code)->sources, g_string_new(NULL), 0};
  Observer observer = {.context = &outcome,
                       .output = log_output,
                       .fault = log_fault,
                       .write = is_observed ? ignore_write : NULL};
  vm_start(vm, code, &(RunSetup){.input = bytes_of("3 1 -2\nword 4.5e3\nlast")});
  if (vm_run(vm, &observer) == RUN_FAULTED) {
    log_fault(&outcome, vm_fault(vm));
    show_variables(arena);
  } else {
    g_autoptr(GArray) leaks = g_array_new(false, false, sizeof(Diag));
    vm_find_leaks(vm, leaks);
    g_string_append_printf(outcome.log, "%d %u", vm_exit_status(vm), leaks->len);
  }
  g_string_append_printf(outcome.log, " after %lu steps", vm_steps(vm));
  return outcome.log;
}

static void run_both_ways(Arena *arena, const Code *code) {
  g_autoptr(GString) fast = run(arena, code, false);
  g_autoptr(GString) observed = run(arena, code, true);
  g_assert_cmpstr(fast->str, ==, observed->str); // which shows both
  g_assert_cmpmem(fast->str, fast->len, observed->str, observed->len);
}

// A dozen sites are enough: a whole program has thousands of edits.
static void run_edits(Arena *arena, const Code *code, GRand *random) {
  const Program *program = vm_code_program(code);
  float *costs = ARENA_ARRAY(arena, float, program->node_count);
  for (NodeId id = 0; id < program->node_count; id++)
    costs[id] = g_rand_int(random) % program->node_count < 12 ? 0 : 100;
  Evidence evidence = {.input = bytes_of(""), .output = bytes_of(""), .expected = bytes_of("")};
  EditRequest request = {.program = program,
                         .site_costs = costs,
                         .evidence = &evidence,
                         .floor = -INFINITY,
                         .ceiling = 9};
  g_autoptr(GPtrArray) edits = g_ptr_array_new();
  edit_generate(arena, &request, edits);
  for (int count = 0; count < OVERLAY_COUNT && edits->len; count++) {
    const Edit *edit = edits->pdata[g_rand_int(random) % edits->len];
    const Code *overlay = edit->has_overlay ? edit_overlay(arena, code, edit) : NULL;
    if (overlay)
      run_both_ways(arena, overlay);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Sources) sources = sources_new();
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  sources_add(sources, "case.c", (Bytes){(const char *)data, size}, true);
  g_autoptr(Program) program = front_parse(front, sources, errors);
  Diag diag;
  const Code *code = program ? vm_compile(arena, program, &diag) : NULL;
  if (!code) {
    g_assert(program || errors->len);
    fuzz_check_diag(sources, program ? &diag : &g_array_index(errors, Diag, 0));
    return -1; // mutations of it would not compile either
  }
  run_both_ways(arena, code);
  g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(sources_file(sources, 1)->text.data));
  run_edits(arena, code, random);
  return 0;
}
