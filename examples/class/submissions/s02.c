#include <stdio.h>

int main(void) {
  int n, numbers[100], sum;
  scanf("%d", &n);
  for (int i = 0; i < n; i++)
    scanf("%d", &numbers[i]);
  int max = numbers[0];
  for (int i = 0; i < n; i++) {
    sum += numbers[i];
    if (numbers[i] > max)
      max = numbers[i];
  }
  printf("sum %d, largest %d\n", sum, max);
}
