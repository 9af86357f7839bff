// test: "2\n" => "12.0\n"
// $ darn fix {}
// says: 3 * radius * radius
#include <stdio.h>

int main(void) {
  double radius;
  scanf("%lf", &radius);
  printf("%.1f\n", 3 * radius^2);
  return 0;
}
