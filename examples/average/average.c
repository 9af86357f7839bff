// Reads a count and that many marks, and prints their average.
#include <stdio.h>

int main(void) {
  int count;
  double mark, sum;
  if (scanf("%d", &count) != 1)
    return 1;
  for (int i = 0; i < count; i++) {
    if (scanf("%lf", &mark) != 1)
      return 1;
    sum += mark;
  }
  printf("Average: %.2f\n", sum / count);
  return 0;
}
