#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

#define ONE(name) printf(#name " %a %a %La\n", name(x), name##f(x), name##l(x))
#define TWO(name) printf(#name " %a %a %La\n", name(x, y), name##f(x, y), name##l(x, y))

int main(void) {
  double numbers[] = {0.25, 2.5, -7.75, 1e10, 0};
  for (int i = 0; i < 5; i++) {
    double x = numbers[i], y = numbers[(i + 1) % 5];
    ONE(acos); ONE(acosh); ONE(asin); ONE(asinh); ONE(atan); ONE(atanh); ONE(cbrt); ONE(ceil);
    ONE(cos); ONE(cosh); ONE(erf); ONE(erfc); ONE(exp); ONE(exp2); ONE(expm1); ONE(fabs);
    ONE(floor); ONE(lgamma); ONE(log); ONE(log10); ONE(log1p); ONE(log2); ONE(logb);
    ONE(nearbyint); ONE(rint); ONE(round); ONE(sin); ONE(sinh); ONE(sqrt); ONE(tan); ONE(tanh);
    ONE(tgamma); ONE(trunc);
    TWO(atan2); TWO(copysign); TWO(fdim); TWO(fmax); TWO(fmin); TWO(fmod); TWO(hypot);
    TWO(nextafter); TWO(pow); TWO(remainder);
    int exponent, quotient;
    double whole;
    float single_whole;
    printf("%a %a %a %a", frexp(x, &exponent), modf(x, &whole), modff(x, &single_whole),
           remquo(x, 2, &quotient));
    printf(" %d %a %a %d\n", exponent, whole, single_whole, quotient);
    printf("%a %a %ld %lld %d\n", ldexp(x, 3), fma(x, y, 1), lround(x), llrint(x), ilogb(x));
  }
  double specials[] = {1, -0.0, DBL_TRUE_MIN, -HUGE_VAL, NAN};
  for (int i = 0; i < 5; i++) {
    double x = specials[i];
    printf("%f %d %d %d %d %d %d %d\n", x, fpclassify(x), isfinite(x), isnormal(x), isnan(x),
           isinf(x), !!signbit(x), isunordered(x, 1.0));
  }
  errno = 0;
  sqrt(numbers[2]);
  printf("%d ", errno == EDOM);
  numbers[0] = exp(numbers[3]);
  printf("%d\n", errno == ERANGE);
}
