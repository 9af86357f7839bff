// A double is read as a float.
// test: "1.5\n" => "3.0\n"
// test: "4\n" => "8.0\n"
// says: +   scanf("%lf", &x);
#include <stdio.h>

int main(void) {
  double x;
  scanf("%f", &x);
  printf("%.1f\n", 2 * x);
  return 0;
}
