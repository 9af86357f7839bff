#include <stdio.h>

int main(void) {
  int count, value, sum = 0, largest = 0;
  scanf("%d", &count);
  for (int i = 0; i < count; i++) {
    scanf("%d", &value);
    sum += value;
    if (value > largest)
      largest = value;
  }
  printf("sum %d, largest %d\n", sum, largest);
}
