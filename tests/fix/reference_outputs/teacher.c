#include <stdio.h>

int main(void) {
  int secret_limit, secret_total = 0;
  scanf("%d", &secret_limit);
  for (int secret_step = 1; secret_step <= secret_limit; secret_step++)
    secret_total += secret_step;
  printf("%d\n", secret_total);
  return 0;
}
