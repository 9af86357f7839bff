#include <stdio.h>

int main(void) {
  int sum = 0;
  for (int i = 0; i < 3; i++)
    sum += i + 1;
  fprintf(stderr, "sum <%d>\n", sum);
  return 0;
}
