// A price needs two decimals.
// test: "1.5\n" => "3.00\n"
// test: "0.26\n" => "0.52\n"
// says: +   printf("%.2f\n", 2 * price);
#include <stdio.h>

int main(void) {
  double price;
  scanf("%lf", &price);
  printf("%f\n", 2 * price);
  return 0;
}
