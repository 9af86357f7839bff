#include "numbers.h"
#include <stdio.h>

int main(void) {
  int n, values[100];
  scanf("%d", &n);
  for (int i = 0; i < n; i++)
    scanf("%d", &values[i]);
  printf("sum %d, largest %d\n", sum(values, n), largest(values, n));
}
