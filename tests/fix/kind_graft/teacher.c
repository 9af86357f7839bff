#include <stdio.h>

int main(void) {
  int first, second;
  scanf("%d %d", &first, &second);
  int result = (first * first + second * second) % (first + 7);
  printf("%d\n", result);
  return 0;
}
