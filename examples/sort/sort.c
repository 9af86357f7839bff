// Reads five numbers, and prints them in order.
#include <stdio.h>

#define COUNT 5

static void sort(int *numbers, int count) {
  for (int pass = 1; pass < count; pass++) {
    for (int i = 0; i <= count - pass; i++) {
      if (numbers[i] > numbers[i + 1]) {
        int larger = numbers[i];
        numbers[i] = numbers[i + 1];
        numbers[i + 1] = larger;
      }
    }
  }
}

int main(void) {
  int numbers[COUNT];
  for (int i = 0; i < COUNT; i++)
    if (scanf("%d", &numbers[i]) != 1)
      return 1;
  sort(numbers, COUNT);
  for (int i = 0; i < COUNT; i++)
    printf("%d%c", numbers[i], i + 1 < COUNT ? ' ' : '\n');
  return 0;
}
