// gcc takes a call of a mathematical function with constant arguments for a constant.
#include <math.h>
#include <stdio.h>
#include <string.h>

const double pi = acos(-1.0);
double turn = 8 * atan(1), roots[] = {sqrt(2), sqrt(3)};
int side = sqrt(100) + 1;

int main(void) {
  static double ratio = (1 + sqrt(5)) / 2;
  static int length = strlen("four");
  printf("%.12f %.12f %.12f %d %.12f %d\n", pi, turn, roots[1], side, ratio, length);
  return 0;
}
