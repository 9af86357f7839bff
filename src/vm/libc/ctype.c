// Classes and cases of characters, narrow and wide.
#include "vm/libc/libc.h"

#include <ctype.h>

typedef int Classify(int);

// The host's functions give glibc's own answers, such as 2048 for a digit. Only ASCII is passed to
// them, so the host's locale does not matter.
static bool classify(LibraryCall *call, int64_t character) {
  Classify *host = (Classify *)call->function->host;
  return libc_return(call, character >= 0 && character < 128 ? host((int)character) : 0);
}

// glibc's table also covers a negative `char`.
static bool run_classify(LibraryCall *call) {
  int64_t character = call->arguments[0].integer;
  if (character >= INT8_MIN && character <= UINT8_MAX)
    return classify(call, character);
  guest_fault(call, DIAG_BAD_CALL, "`%s` needs a character or EOF, but `%s` is %ld",
              call->function->name, libc_quote_argument(call, 0), character);
  return false;
}

static bool run_change_case(LibraryCall *call) {
  int64_t character = call->arguments[0].integer;
  if (character >= 0 && character < 128)
    return classify(call, character);
  return libc_return(call, character >= INT8_MIN && character < EOF ? character + 256 : character);
}

static bool run_isascii(LibraryCall *call) {
  return libc_return(call, call->arguments[0].bits < 128);
}

static bool run_toascii(LibraryCall *call) {
  return libc_return(call, call->arguments[0].integer & 127);
}

// Whether the argument is beyond ASCII, in a locale that knows such characters.
static bool is_unicode(LibraryCall *call) {
  uint64_t character = call->arguments[0].bits;
  return character >= 128 && libc_state(call)->is_utf8 && g_unichar_validate((gunichar)character);
}

static bool is_never(gunichar character) {
  (void)character;
  return false;
}

static bool is_blank(gunichar character) {
  return g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR;
}

#define CLASSES(X) /* class, its test beyond ASCII */ \
  X(alnum, g_unichar_isalnum)                         \
  X(alpha, g_unichar_isalpha)                         \
  X(blank, is_blank)                                  \
  X(cntrl, g_unichar_iscntrl)                         \
  X(digit, is_never)                                  \
  X(graph, g_unichar_isgraph)                         \
  X(lower, g_unichar_islower)                         \
  X(print, g_unichar_isprint)                         \
  X(punct, g_unichar_ispunct)                         \
  X(space, g_unichar_isspace)                         \
  X(upper, g_unichar_isupper)                         \
  X(xdigit, is_never)

#define AS_WIDE_TEST(class, test)                                                        \
  static bool run_isw##class(LibraryCall * call) {                                       \
    return is_unicode(call) ? libc_return(call, test((gunichar)call->arguments[0].bits)) \
                            : classify(call, call->arguments[0].integer);                \
  }
CLASSES(AS_WIDE_TEST)

static bool change_wide_case(LibraryCall *call, gunichar change(gunichar)) {
  gunichar character = (gunichar)call->arguments[0].bits;
  return libc_return(call, character < 128 || is_unicode(call) ? change(character) : character);
}

static bool run_towlower(LibraryCall *call) {
  return change_wide_case(call, g_unichar_tolower);
}

static bool run_towupper(LibraryCall *call) {
  return change_wide_case(call, g_unichar_toupper);
}

#define AS_ROWS(class, test)                          \
  {"is" #class, "ii", run_classify, HOST(is##class)}, \
      {"isw" #class, "iu", run_isw##class, HOST(is##class)},

const LibraryFunction libc_ctype_functions[] = {
    {"tolower", "ii", run_change_case, HOST(tolower)},
    {"toupper", "ii", run_change_case, HOST(toupper)},
    {"isascii", "ii", run_isascii, NULL},
    {"toascii", "ii", run_toascii, NULL},
    {"towlower", "uu", run_towlower, NULL},
    {"towupper", "uu", run_towupper, NULL},
    CLASSES(AS_ROWS){0},
};
