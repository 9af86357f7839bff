// Reads a count and then that many numbers, and prints their sum and the largest.
#include <stdio.h>

int main(void) {
  int count, number, sum = 0, largest = 0;
  if (scanf("%d", &count) != 1)
    return 1;
  for (int i = 0; i < count; i++) {
    if (scanf("%d", &number) != 1)
      return 1;
    sum += number;
    if (i == 0 || number > largest)
      largest = number;
  }
  printf("sum %d, largest %d\n", sum, largest);
  return 0;
}
