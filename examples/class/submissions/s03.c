#include <stdio.h>

int main(void) {
  int n, x;
  scanf("%d %d", &n, &x);
  int total = x, best = x;
  while (--n > 0) {
    scanf("%d", &x);
    total += x;
    if (x < best)
      best = x;
  }
  printf("sum %d, largest %d\n", total, best);
}
