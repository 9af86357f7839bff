// Numbers from strings, and the arithmetic of stdlib.h.
#include "vm/libc/libc.h"

#include <stdlib.h>

// ---- Parsing ------------------------------------------------------------------------------------

// Has the host parse `text` as the type that the function returns.
static Value parse_on_host(const LibraryCall *call, const char *text, int base, char **end) {
  switch (call->function->signature[0]) {
  case 'i':
    return value_integer((int)strtol(text, end, base));
  case 'l':
    return value_integer(strtol(text, end, base));
  case 'z':
    return (Value){.bits = strtoul(text, end, base)};
  case 'f':
    return value_floating(SCALAR_F32, strtof(text, end));
  case 'd':
    return (Value){.real = strtod(text, end)};
  default:
    return value_floating(SCALAR_F80, strtold(text, end));
  }
}

// Parses a prefix that doubles until it holds the number with room to spare, so that walking
// through a long string stays linear.
static bool parse(LibraryCall *call, int base, int64_t *length) {
  enum { SPARE = 16 };
  for (uint64_t most = 64;; most *= 2) {
    Bytes text;
    if (!guest_read_string(call, call->arguments[0], most, 1, &text))
      return false;
    Buffer copy;
    buffer_start(&copy, call);
    buffer_append(&copy, text.data, text.size);
    char *end = copy.data;
    errno = 0;
    call->result = parse_on_host(call, buffer_string(&copy), base, &end);
    int error = errno;
    *length = end - copy.data;
    size_t seen = MAX((size_t)*length, strspn(copy.data, " \t\n\v\f\r"));
    if (text.size < most || seen + SPARE < most)
      return !error || libc_set_errno(call, error);
  }
}

static bool run_atoi(LibraryCall *call) {
  int64_t length;
  return parse(call, 10, &length);
}

static bool parse_with_end(LibraryCall *call, int base) {
  int64_t length;
  Value end = call->arguments[1];
  return parse(call, base, &length) &&
         (!end.bits ||
          guest_store(call, end, SCALAR_POINTER, guest_offset(call->arguments[0], length)));
}

static bool run_strtol(LibraryCall *call) {
  int base = (int)call->arguments[2].integer;
  if (base < 0 || base == 1 || base > 36) // glibc then leaves the end as it was
    return libc_fail(call, EINVAL, 0);
  return parse_with_end(call, base);
}

static bool run_strtod(LibraryCall *call) {
  return parse_with_end(call, 10);
}

// ---- Arithmetic ---------------------------------------------------------------------------------

static bool run_abs(LibraryCall *call) {
  int64_t number = call->arguments[0].integer;
  bool is_int = call->function->signature[0] == 'i';
  if (number != (is_int ? INT32_MIN : INT64_MIN))
    return libc_return(call, labs(number));
  guest_fault(call, DIAG_OVERFLOW,
              "`%s` overflows: `%s` is %ld, whose negation does not fit in `%s`",
              call->function->name, libc_quote_argument(call, 0), number, is_int ? "int" : "long");
  return false;
}

// Fills the quotient and the remainder at the first argument.
static bool run_div(LibraryCall *call) {
  int64_t dividend = call->arguments[1].integer;
  int64_t divisor = call->arguments[2].integer;
  bool is_int = call->function->signature[2] == 'i';
  if (!divisor) {
    guest_fault(call, DIAG_DIVISION_BY_ZERO, "division by zero: `%s` is 0",
                libc_quote_argument(call, 2));
    return false;
  }
  if (divisor == -1 && dividend == (is_int ? INT32_MIN : INT64_MIN)) {
    guest_fault(call, DIAG_OVERFLOW, "%ld divided by -1 does not fit in `%s`", dividend,
                is_int ? "int" : "long");
    return false;
  }
  Scalar scalar = is_int ? SCALAR_I32 : SCALAR_I64;
  call->result = call->arguments[0];
  return guest_store(call, call->result, scalar, value_integer(dividend / divisor)) &&
         guest_store(call, guest_offset(call->result, scalar_size(scalar)), scalar,
                     value_integer(dividend % divisor));
}

static bool run_ffs(LibraryCall *call) {
  return libc_return(call, __builtin_ffsl(call->arguments[0].integer));
}

// gcc's builtins, which contest programs use.
static bool run_popcount(LibraryCall *call) {
  return libc_return(call, __builtin_popcountl(call->arguments[0].bits));
}

static bool run_parity(LibraryCall *call) {
  return libc_return(call, __builtin_parityl(call->arguments[0].bits));
}

static bool check_not_zero(LibraryCall *call) {
  if (!call->arguments[0].bits)
    guest_fault(call, DIAG_BAD_CALL, "`%s` is undefined for 0, which `%s` is", call->function->name,
                libc_quote_argument(call, 0));
  return call->arguments[0].bits != 0;
}

static bool run_leading_zeros(LibraryCall *call) {
  int unused = call->function->signature[1] == 'u' ? 32 : 0;
  return check_not_zero(call) &&
         libc_return(call, __builtin_clzl(call->arguments[0].bits) - unused);
}

static bool run_trailing_zeros(LibraryCall *call) {
  return check_not_zero(call) && libc_return(call, __builtin_ctzl(call->arguments[0].bits));
}

#define BIT_ROW(name, signature, run) \
  { "__builtin_" name, signature, run, NULL }
#define BIT_BUILTINS(name, run) \
  BIT_ROW(name, "iu", run), BIT_ROW(name "l", "iz", run), BIT_ROW(name "ll", "iz", run)

const LibraryFunction libc_number_functions[] = {
    {"atoi", "ip", run_atoi, NULL},
    {"atol", "lp", run_atoi, NULL},
    {"atoll", "lp", run_atoi, NULL},
    {"atof", "dp", run_atoi, NULL},
    {"strtol", "lppi", run_strtol, NULL},
    {"strtoll", "lppi", run_strtol, NULL},
    {"strtoimax", "lppi", run_strtol, NULL},
    {"strtoul", "zppi", run_strtol, NULL},
    {"strtoull", "zppi", run_strtol, NULL},
    {"strtoumax", "zppi", run_strtol, NULL},
    {"strtof", "fpp", run_strtod, NULL},
    {"strtod", "dpp", run_strtod, NULL},
    {"strtold", "xpp", run_strtod, NULL},
    {"abs", "ii", run_abs, NULL},
    {"labs", "ll", run_abs, NULL},
    {"llabs", "ll", run_abs, NULL},
    {"imaxabs", "ll", run_abs, NULL},
    {"__darn_div", "ppii", run_div, NULL},
    {"__darn_ldiv", "ppll", run_div, NULL},
    {"ffs", "ii", run_ffs, NULL},
    {"__builtin_ffsl", "il", run_ffs, NULL},
    {"__builtin_ffsll", "il", run_ffs, NULL},
    BIT_BUILTINS("popcount", run_popcount),
    BIT_BUILTINS("parity", run_parity),
    BIT_BUILTINS("clz", run_leading_zeros),
    BIT_BUILTINS("ctz", run_trailing_zeros),
    {0},
};
