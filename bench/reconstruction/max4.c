// The largest of four numbers, by a knock-out.
// input: 1..30 1..30 1..30 1..30
// watch: left right max
// bug: left = b => left = c
// bug: right = d => right = c
#include <stdio.h>

int main(void) {
  int a, b, c, d, left, right, max;
  scanf("%d %d %d %d", &a, &b, &c, &d);
  if (a > b)
    left = a;
  else
    left = b;
  if (c > d)
    right = c;
  else
    right = d;
  if (left > right)
    max = left;
  else
    max = right;
  printf("%d\n", max);
  return 0;
}
