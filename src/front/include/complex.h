#ifndef _COMPLEX_H
#define _COMPLEX_H 1

#define complex _Complex
#define _Complex_I 1.0iF
#define I _Complex_I

#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

// The machine has no complex values, so these are written in C. Only those used are converted.
// clang-format off
#define __DARN_COMPLEX(T, S)                                                                       \
  static T creal##S(T _Complex __z) { return __real__ __z; }                                       \
  static T cimag##S(T _Complex __z) { return __imag__ __z; }                                       \
  static T _Complex conj##S(T _Complex __z) { return ~__z; }                                       \
  static T cabs##S(T _Complex __z) { return __builtin_hypot##S(__real__ __z, __imag__ __z); }      \
  static T carg##S(T _Complex __z) { return __builtin_atan2##S(__imag__ __z, __real__ __z); }      \
  static T _Complex cexp##S(T _Complex __z) {                                                      \
    return __builtin_exp##S(__real__ __z) *                                                        \
           __builtin_complex(__builtin_cos##S(__imag__ __z), __builtin_sin##S(__imag__ __z));      \
  }                                                                                                \
  static T _Complex clog##S(T _Complex __z) {                                                      \
    return __builtin_complex(__builtin_log##S(cabs##S(__z)), carg##S(__z));                        \
  }                                                                                                \
  static T _Complex cpow##S(T _Complex __z, T _Complex __w) {                                      \
    return __z == 0 ? __w == 0 : cexp##S(__w * clog##S(__z));                                      \
  }                                                                                                \
  static T _Complex csqrt##S(T _Complex __z) {                                                     \
    T __x = __real__ __z, __y = __imag__ __z;                                                      \
    T __large = __builtin_sqrt##S((cabs##S(__z) + __builtin_fabs##S(__x)) / 2);                    \
    T __small = __large ? __builtin_fabs##S(__y) / __large / 2 : 0;                                \
    return __builtin_complex(__x < 0 ? __small : __large,                                          \
                             __builtin_copysign##S(__x < 0 ? __large : __small, __y));             \
  }
// clang-format on

__DARN_COMPLEX(float, f)
__DARN_COMPLEX(double, )
__DARN_COMPLEX(long double, l)

#endif
