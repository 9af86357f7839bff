// test: "3 4\n" => "6.0\n"
// test: "-3 5\n" => "7.5\n"
// test: "2 -1\n" => "1.0\n"
// test: "-2 -8\n" => "8.0\n"
// says: #include <math.h>
#include <stdio.h>

int main(void) {
  double base, height;
  scanf("%lf %lf", &base, &height);
  double area = base * height / 2;
  printf("%.1f\n", area);
  return 0;
}
