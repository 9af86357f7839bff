// Multiplication by repeated addition.
// input: 2..20 2..9
// watch: product
// bug: i < y => i <= y
// bug: product + x => product + y
// bug: product = 0 => product = 1
#include <stdio.h>

int main(void) {
  int x, y, product;
  scanf("%d %d", &x, &y);
  product = 0;
  for (int i = 0; i < y; i++)
    product = product + x;
  printf("%d\n", product);
  return 0;
}
