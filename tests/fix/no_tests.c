#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// With nothing to go by.
// $ darn fix {}
// $ mkdir empty; darn fix {} --tests empty
// $ darn fix missing.c
// says: [status 2]
