#include <stdio.h>

int main(void) {
  double price = 250000;
  double total = price - 1;
  printf("%.2f\n", total);
  return 0;
}

// Every digit that was typed counts, however small the difference is beside the value.
// $ darn fix {} --at 6 --set total=250001.00
// $ darn fix {} --output '\0624'
// $ darn fix {} --output '2\'
// says: +   double total = price + 1;
// says: the output should begin "24". That holds already.
