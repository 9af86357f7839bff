// The largest of three numbers.
// input: 1..30 1..30 1..30
// watch: max
// bug: max = y => max = x
// bug: max = z => max = y
// bug: max = z => z = max
#include <stdio.h>

int main(void) {
  int x, y, z, max;
  scanf("%d %d %d", &x, &y, &z);
  max = x;
  if (y > max)
    max = y;
  if (z > max)
    max = z;
  printf("%d\n", max);
  return 0;
}
