#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  char spaced[200], digits[200];
  sprintf(spaced, "%150s", "-12.5e1");
  sprintf(digits, "%0150d.5", 7);
  const char *texts[] = {"", " 42x", "-0x1F", "017", "+", "1e400", "0.1", "99999999999999999999",
                         "4294967297", "infinity", spaced, digits};
  for (int i = 0; i < 12; i++) {
    const char *text = texts[i];
    char *end;
    errno = 0;
    long integer = strtol(text, &end, 0);
    printf("%ld %ld %d;", integer, end - text, errno);
    errno = 0;
    double real = strtod(text, &end);
    printf(" %a %ld %d;", real, end - text, errno);
    printf(" %d %lld %g %lu %a %La\n", atoi(text), atoll(text), atof(text), strtoul(text, NULL, 36),
           strtof(text, NULL), strtold(text, NULL));
  }
  div_t small = div(-7, 2);
  printf("%d %d %ld %lld %jd\n", small.quot, small.rem, ldiv(1L << 40, 3).quot, lldiv(9, -4).rem,
         imaxdiv(9, 2).quot);
  printf("%d %ld %lld %d\n", abs(-3), labs(-(1L << 40)), llabs(5), ffs(40));
  printf("%d %d %d %d\n", __builtin_popcount(-1), __builtin_popcountll(-1), __builtin_clz(5),
         __builtin_ctzl(1L << 40));
}
