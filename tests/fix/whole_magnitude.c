#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  double from, to;
  scanf("%lf %lf", &from, &to);
  printf("%.1f\n", 1.0 * abs(from) + abs(to));
  return 0;
}

// `abs` drops the fraction, in both places.
// test: "-1.5 2\n" => "3.5\n"
// test: "3 -4\n" => "7.0\n"
// says: fabs(from) + fabs(to)
