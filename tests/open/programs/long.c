#include <stdio.h>

int square(int x) { return x * x; }

int main(void) {
  long sum = 0;
  for (int i = 0; i < 250000; i++)
    sum += square(i % 100);
  printf("%ld\n", sum);
  return 0;
}
