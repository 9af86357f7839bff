// printf and scanf, on any format. Where the machine finds no fault, it must agree with glibc.
// An input is a byte that picks the arguments, the format, a form feed and the text to scan.
#include "fuzz.h"

#include <dlfcn.h>

// Not ASan's, which guess from the format how much was written.
static __typeof__(snprintf) *glibc_snprintf;
static __typeof__(sscanf) *glibc_sscanf;
#define snprintf glibc_snprintf
#define sscanf glibc_sscanf

// The same code runs on the host and on the machine.
#define ALSO_AS_TEXT(name, ...) __VA_ARGS__ static const char name[] = #__VA_ARGS__;

// clang-format off
ALSO_AS_TEXT(exercise_text,
enum { ROOM = 400, PRINT_CHOICES = 6, CHOICES = 12 };

static int print(char *out, int choice, const char *format, const char *text) {
  switch (choice) {
  case 0: return snprintf(out, ROOM, format, -42, 0, 2147483647, 7);
  case 1: return snprintf(out, ROOM, format, 1234.5678, -0.0, 1e-300, 0.5);
  case 2: return snprintf(out, ROOM, format, text, "", "word");
  case 3: return snprintf(out, ROOM, format, -9, 3, 2.5, text);
  case 4: return snprintf(out, ROOM, format, -9223372036854775807L - 1, 0L, 255L);
  default: return snprintf(out, ROOM, format, 0.1L, 1e4000L, 'a');
  }
}

static int scan(char *out, int choice, const char *format, const char *text) {
  int ints[3] = {0};
  long wide = 0;
  short narrow = 0;
  char byte = 0;
  char word[12] = "";
  char other[40] = "";
  float single = 0;
  double real = 0;
  long double extended = 0;
  int count = choice == 0   ? sscanf(text, format, ints, ints + 1, ints + 2)
              : choice == 1 ? sscanf(text, format, word, other, ints)
              : choice == 2 ? sscanf(text, format, &single, &real, &extended)
              : choice == 3 ? sscanf(text, format, &wide, &narrow, &byte)
              : choice == 4 ? sscanf(text, format, ints, other, &real)
                            : sscanf(text, format, &real, ints, other);
  return snprintf(out, ROOM, "%d: %d %d %d %ld %d %d %.12s %.40s %a %a %La", count, ints[0],
                  ints[1], ints[2], wide, narrow, byte, word, other, single, real, extended);
}

static int exercise(char *out, unsigned char choice, const char *format, const char *text) {
  choice %= CHOICES;
  return choice < PRINT_CHOICES ? print(out, choice, format, text)
                                : scan(out, choice - PRINT_CHOICES, format, text);
})
// clang-format on

static const char main_text[] = "int main(int count, char **words) {\n"
                                "  char out[ROOM] = \"\";\n"
                                "  int size = exercise(out, *words[1], words[1] + 1, words[2]);\n"
                                "  printf(\"%d %s\", size, size < 0 ? \"\" : out);\n"
                                "}\n";

// C says nothing of a malformed conversion, or of numbered arguments among others. Addresses and
// `errno` differ by design, and glibc takes seconds to pad to a billion columns. What a wide
// conversion leaves behind at a byte that it cannot decode is unspecified.
#define SIZED "(?:(?:hh?|ll?|[jzt])?[diouxXn]|[lL]?[aAeEfFgG]|[cs])"
static const char *const patterns[] = {
    "^(?:[^%]++|%%|%[-+ #0]*+(?:\\*|\\d{0,5})(?:\\.(?:\\*|\\d{0,5}))?" SIZED ")*+\\z",
    "^(?:[^%]++|%%|%\\*?\\d{0,5}(?:" SIZED "|\\[\\^?+.[^]]*]))*+\\z"};

static Arena *lasting;
static Sources *sources;
static const Code *code;
static Vm *vm;
static GRegex *comparable[2]; // for printf, and for scanf

int LLVMFuzzerInitialize(int *count G_GNUC_UNUSED, char ***words G_GNUC_UNUSED) {
  Diag diag;
  void *glibc = dlopen("libc.so.6", RTLD_LAZY);
  glibc_snprintf = dlsym(glibc, "snprintf");
  glibc_sscanf = dlsym(glibc, "__isoc99_sscanf");
  lasting = arena_new();
  sources = sources_new();
  const char *text = arena_printf(lasting, "#include <stdio.h>\n%s\n%s", exercise_text, main_text);
  sources_add(sources, "case.c", bytes_of(text), true);
  g_autoptr(Front) front = fuzz_front();
  code = vm_compile(lasting, front_parse(front, sources, NULL), &diag);
  vm = vm_new(&FUZZ_LIMITS, &diag);
  for (size_t index = 0; index < G_N_ELEMENTS(patterns); index++)
    comparable[index] = g_regex_new(patterns[index], G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  return 0;
}

static bool collect(void *text, const Output *output) {
  g_string_append_len(text, output->bytes.data, (gssize)output->bytes.size);
  return true;
}

static bool is_comparable(int choice, const char *format) {
  // A string's address may be printed as a long.
  if ((choice == 2 || choice == 3) && strpbrk(format, "ljzt"))
    return false;
  return g_regex_match(comparable[choice >= PRINT_CHOICES], format, 0, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  const Bytes *parts = fuzz_parts(arena, data, size, 2);
  const char *words[] = {parts[0].data, parts[1].data, NULL};
  if (!*words[0])
    return -1;
  g_autoptr(GString) printed = g_string_new(NULL);
  vm_start(vm, code, &(RunSetup){.input = bytes_of(""), .arguments = words});
  if (vm_run(vm, &(Observer){.context = printed, .output = collect}) == RUN_FAULTED) {
    fuzz_check_diag(sources, vm_fault(vm));
  } else if (is_comparable((uint8_t)*words[0] % CHOICES, words[0] + 1) &&
             strtol(printed->str, NULL, 10) < 1 << 20) {
    char out[ROOM] = "";
    int count = exercise(out, *words[0], words[0] + 1, words[1]);
    g_assert_cmpstr(printed->str, ==, arena_printf(arena, "%d %s", count, count < 0 ? "" : out));
  }
  return 0;
}
