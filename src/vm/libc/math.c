// math.h. The host does the arithmetic; here is one `run` for each shape of function and each
// floating type, which carries the values and errno across.
#include "vm/libc/libc.h"

#include <float.h>
#include <math.h>

typedef long double extended; // one word, for the names that macros build

static float float_of(Value value) {
  return value.single;
}

static double double_of(Value value) {
  return value.real;
}

static extended extended_of(Value value) {
  return value_number(value, SCALAR_F80);
}

static bool pass_errno(LibraryCall *call) {
  return !errno || libc_set_errno(call, errno);
}

// Clears errno for `pass_errno`, and gives the host's function as the type it has.
#define HOST_CALL(Result, ...) (errno = 0, (Result(*)(__VA_ARGS__))call->function->host)
#define REAL(Real, index) Real##_of(call->arguments[index])

#define DEFINE_SHAPES(Real, scalar)                                                               \
  static bool return_##Real(LibraryCall *call, Real result) {                                     \
    call->result = value_floating(scalar, result);                                                \
    return pass_errno(call);                                                                      \
  }                                                                                               \
  static bool unary_##Real(LibraryCall *call) {                                                   \
    return return_##Real(call, HOST_CALL(Real, Real)(REAL(Real, 0)));                             \
  }                                                                                               \
  static bool binary_##Real(LibraryCall *call) {                                                  \
    return return_##Real(call, HOST_CALL(Real, Real, Real)(REAL(Real, 0), REAL(Real, 1)));        \
  }                                                                                               \
  static bool ternary_##Real(LibraryCall *call) {                                                 \
    return return_##Real(                                                                         \
        call, HOST_CALL(Real, Real, Real, Real)(REAL(Real, 0), REAL(Real, 1), REAL(Real, 2)));    \
  }                                                                                               \
  static bool scale_##Real(LibraryCall *call) {                                                   \
    int exponent = (int)call->arguments[1].integer;                                               \
    return return_##Real(call, HOST_CALL(Real, Real, int)(REAL(Real, 0), exponent));              \
  }                                                                                               \
  static bool to_int_##Real(LibraryCall *call) {                                                  \
    return libc_return(call, HOST_CALL(int, Real)(REAL(Real, 0))) && pass_errno(call);            \
  }                                                                                               \
  static bool to_long_##Real(LibraryCall *call) {                                                 \
    return libc_return(call, HOST_CALL(long, Real)(REAL(Real, 0))) && pass_errno(call);           \
  }                                                                                               \
  static bool with_int_##Real(LibraryCall *call) {                                                \
    int part = 0;                                                                                 \
    return return_##Real(call, HOST_CALL(Real, Real, int *)(REAL(Real, 0), &part)) &&             \
           guest_store(call, call->arguments[1], SCALAR_I32, value_integer(part));                \
  }                                                                                               \
  static bool with_real_##Real(LibraryCall *call) {                                               \
    Real part = 0;                                                                                \
    return return_##Real(call, HOST_CALL(Real, Real, __typeof__(&part))(REAL(Real, 0), &part)) && \
           guest_store(call, call->arguments[1], scalar, value_floating(scalar, part));           \
  }                                                                                               \
  static bool with_quotient_##Real(LibraryCall *call) {                                           \
    int part = 0;                                                                                 \
    Real result = HOST_CALL(Real, Real, Real, int *)(REAL(Real, 0), REAL(Real, 1), &part);        \
    return return_##Real(call, result) &&                                                         \
           guest_store(call, call->arguments[2], SCALAR_I32, value_integer(part));                \
  }                                                                                               \
  static bool without_sign_##Real(LibraryCall *call) {                                            \
    int sign = 0;                                                                                 \
    return return_##Real(call, HOST_CALL(Real, Real, int *)(REAL(Real, 0), &sign));               \
  }                                                                                               \
  static bool from_text_##Real(LibraryCall *call) {                                               \
    const char *text = libc_host_string(call, call->arguments[0]);                                \
    return text && return_##Real(call, HOST_CALL(Real, const char *)(text));                      \
  }

DEFINE_SHAPES(float, SCALAR_F32)
DEFINE_SHAPES(double, SCALAR_F64)
DEFINE_SHAPES(extended, SCALAR_F80)

// ---- Classifying --------------------------------------------------------------------------------

// The number arrives as a long double, so its own type's size says where subnormals begin.
static bool run_fpclassify(LibraryCall *call) {
  extended number = REAL(extended, 0);
  uint64_t size = call->arguments[1].bits;
  extended least = size == sizeof(float) ? FLT_MIN : size == sizeof(double) ? DBL_MIN : LDBL_MIN;
  int class = fpclassify(number);
  return libc_return(call, class == FP_NORMAL && fabsl(number) < least ? FP_SUBNORMAL : class);
}

static bool run_isnan(LibraryCall *call) {
  return libc_return(call, isnan(REAL(extended, 0)) != 0);
}

static bool run_isinf(LibraryCall *call) {
  return libc_return(call, isinf(REAL(extended, 0)));
}

static bool run_signbit(LibraryCall *call) {
  return libc_return(call, signbit(REAL(extended, 0)) != 0);
}

static bool run_islessgreater(LibraryCall *call) {
  return libc_return(call, islessgreater(REAL(extended, 0), REAL(extended, 1)));
}

static bool run_isunordered(LibraryCall *call) {
  return libc_return(call, isunordered(REAL(extended, 0), REAL(extended, 1)));
}

// ---- The table ----------------------------------------------------------------------------------

#define SIGNATURE_unary(real) real real
#define SIGNATURE_binary(real) real real real
#define SIGNATURE_ternary(real) real real real real
#define SIGNATURE_scale(real) real real "i"
#define SIGNATURE_to_int(real) "i" real
#define SIGNATURE_to_long(real) "l" real
#define SIGNATURE_with_int(real) real real "p"
#define SIGNATURE_with_real(real) real real "p"
#define SIGNATURE_with_quotient(real) real real real "p"
#define SIGNATURE_from_text(real) real "p"

#define ROW(name, shape, letter, Real) \
  { #name, SIGNATURE_##shape(letter), shape##_##Real, HOST(name) }
#define ROWS(name, shape) \
  ROW(name, shape, "d", double), ROW(name##f, shape, "f", float), ROW(name##l, shape, "x", extended)

const LibraryFunction libc_math_functions[] = {
    ROWS(sqrt, unary),
    ROWS(fabs, unary),
    ROWS(floor, unary),
    ROWS(ceil, unary),
    ROWS(round, unary),
    ROWS(trunc, unary),
    ROWS(log, unary),
    ROWS(exp, unary),
    ROWS(sin, unary),
    ROWS(cos, unary),
    ROWS(tan, unary),
    ROWS(acos, unary),
    ROWS(acosh, unary),
    ROWS(asin, unary),
    ROWS(asinh, unary),
    ROWS(atan, unary),
    ROWS(atanh, unary),
    ROWS(cbrt, unary),
    ROWS(cosh, unary),
    ROWS(erf, unary),
    ROWS(erfc, unary),
    ROWS(exp2, unary),
    ROWS(expm1, unary),
    ROWS(log10, unary),
    ROWS(log1p, unary),
    ROWS(log2, unary),
    ROWS(logb, unary),
    ROWS(nearbyint, unary),
    ROWS(rint, unary),
    ROWS(sinh, unary),
    ROWS(tanh, unary),
    ROWS(tgamma, unary),
    ROWS(pow, binary),
    ROWS(atan2, binary),
    ROWS(copysign, binary),
    ROWS(fdim, binary),
    ROWS(fmax, binary),
    ROWS(fmin, binary),
    ROWS(fmod, binary),
    ROWS(hypot, binary),
    ROWS(nextafter, binary),
    ROWS(remainder, binary),
    ROWS(fma, ternary),
    ROWS(ldexp, scale),
    ROWS(scalbn, scale),
    ROWS(frexp, with_int),
    ROWS(modf, with_real),
    ROWS(remquo, with_quotient),
    ROWS(nan, from_text),
    ROWS(ilogb, to_int),
    ROWS(lrint, to_long),
    ROWS(lround, to_long),
    ROWS(llrint, to_long),
    ROWS(llround, to_long),
    // The host's plain lgamma sets a global.
    {"lgamma", "dd", without_sign_double, HOST(lgamma_r)},
    {"lgammaf", "ff", without_sign_float, HOST(lgammaf_r)},
    {"lgammal", "xx", without_sign_extended, HOST(lgammal_r)},
    {"__darn_fpclassify", "ixz", run_fpclassify, NULL},
    {"__darn_isnan", "ix", run_isnan, NULL},
    {"__darn_isinf", "ix", run_isinf, NULL},
    {"__darn_signbit", "ix", run_signbit, NULL},
    {"__darn_islessgreater", "ixx", run_islessgreater, NULL},
    {"__darn_isunordered", "ixx", run_isunordered, NULL},
    {0},
};
