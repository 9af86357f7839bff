#ifndef _MATH_H
#define _MATH_H 1

typedef float float_t;
typedef double double_t;

#define HUGE_VAL 1e10000
#define HUGE_VALF 1e10000F
#define HUGE_VALL 1e10000L
#define INFINITY 1e10000F
// x86 gives the product a minus sign, which printf would show.
#define NAN (-(1e10000F * 0.0F))

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

int __darn_fpclassify(long double, unsigned long);
int __darn_isnan(long double);
int __darn_isinf(long double);
int __darn_signbit(long double);
int __darn_islessgreater(long double, long double);
int __darn_isunordered(long double, long double);
#define fpclassify(x) __darn_fpclassify(x, sizeof(x))
#define isfinite(x) (fpclassify(x) > FP_INFINITE)
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define isnan(x) __darn_isnan(x)
#define isinf(x) __darn_isinf(x)
#define signbit(x) __darn_signbit(x)
#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
#define islessgreater(x, y) __darn_islessgreater(x, y)
#define isunordered(x, y) __darn_isunordered(x, y)

double acos(double), acosh(double), asin(double), asinh(double), atan(double), atanh(double),
    cbrt(double), ceil(double), cos(double), cosh(double), erf(double), erfc(double), exp(double),
    exp2(double), expm1(double), fabs(double), floor(double), lgamma(double), log(double),
    log10(double), log1p(double), log2(double), logb(double), nearbyint(double), rint(double),
    round(double), sin(double), sinh(double), sqrt(double), tan(double), tanh(double),
    tgamma(double), trunc(double);
double atan2(double, double), copysign(double, double), fdim(double, double), fmax(double, double),
    fmin(double, double), fmod(double, double), hypot(double, double), nextafter(double, double),
    pow(double, double), remainder(double, double);
double fma(double, double, double);
double ldexp(double, int), scalbn(double, int);
double frexp(double, int *);
double modf(double, double *);
double remquo(double, double, int *);
double nan(const char *);
int ilogb(double);
long lrint(double), lround(double);
long long llrint(double), llround(double);

float acosf(float), acoshf(float), asinf(float), asinhf(float), atanf(float), atanhf(float),
    cbrtf(float), ceilf(float), cosf(float), coshf(float), erff(float), erfcf(float), expf(float),
    exp2f(float), expm1f(float), fabsf(float), floorf(float), lgammaf(float), logf(float),
    log10f(float), log1pf(float), log2f(float), logbf(float), nearbyintf(float), rintf(float),
    roundf(float), sinf(float), sinhf(float), sqrtf(float), tanf(float), tanhf(float),
    tgammaf(float), truncf(float);
float atan2f(float, float), copysignf(float, float), fdimf(float, float), fmaxf(float, float),
    fminf(float, float), fmodf(float, float), hypotf(float, float), nextafterf(float, float),
    powf(float, float), remainderf(float, float);
float fmaf(float, float, float);
float ldexpf(float, int), scalbnf(float, int);
float frexpf(float, int *);
float modff(float, float *);
float remquof(float, float, int *);
float nanf(const char *);
int ilogbf(float);
long lrintf(float), lroundf(float);
long long llrintf(float), llroundf(float);

long double acosl(long double), acoshl(long double), asinl(long double), asinhl(long double),
    atanl(long double), atanhl(long double), cbrtl(long double), ceill(long double),
    cosl(long double), coshl(long double), erfl(long double), erfcl(long double), expl(long double),
    exp2l(long double), expm1l(long double), fabsl(long double), floorl(long double),
    lgammal(long double), logl(long double), log10l(long double), log1pl(long double),
    log2l(long double), logbl(long double), nearbyintl(long double), rintl(long double),
    roundl(long double), sinl(long double), sinhl(long double), sqrtl(long double),
    tanl(long double), tanhl(long double), tgammal(long double), truncl(long double);
long double atan2l(long double, long double), copysignl(long double, long double),
    fdiml(long double, long double), fmaxl(long double, long double),
    fminl(long double, long double), fmodl(long double, long double),
    hypotl(long double, long double), nextafterl(long double, long double),
    powl(long double, long double), remainderl(long double, long double);
long double fmal(long double, long double, long double);
long double ldexpl(long double, int), scalbnl(long double, int);
long double frexpl(long double, int *);
long double modfl(long double, long double *);
long double remquol(long double, long double, int *);
long double nanl(const char *);
int ilogbl(long double);
long lrintl(long double), lroundl(long double);
long long llrintl(long double), llroundl(long double);

#endif
