#include <stdio.h>
#define ADD(a, b) \
  ((a) + (b))
int main(void) {
  int to\
tal = ADD(1, 2); // joined \
  total = 9;
  printf("%d %d a\
b\n", total, __LINE__);
  return 0;
}