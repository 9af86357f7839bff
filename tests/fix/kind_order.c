// Two arguments are swapped.
// test: "2 5\n" => "2: 32\n"
// test: "3 2\n" => "3: 9\n"
// test: "10 3\n" => "10: 1000\n"
// says: pow(base, exponent)
#include <math.h>
#include <stdio.h>

int main(void) {
  int base, exponent;
  scanf("%d", &base);
  printf("%d: ", base);
  scanf("%d", &exponent);
  printf("%.0f\n", pow(exponent, base));
  return 0;
}
