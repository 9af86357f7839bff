// glibc's <math.h> declares a function y1, so gcc would refuse a patch that added it.
// test: "1 7\n" => "6.0\n"
// test: "7 2\n" => "5.0\n"
// test: "-1 3\n" => "4.0\n"
// $ darn fix {} --apply > /dev/null; gcc -w {} -o fixed -lm && echo "2 9" | ./fixed
// says: 7.0
#include <stdio.h>

double y1, y2;

int main(void) {
  scanf("%lf %lf", &y1, &y2);
  printf("%.1f\n", y1 - y2);
  return 0;
}
