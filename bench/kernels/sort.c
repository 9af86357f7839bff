// Bubble sort: loads, stores and comparisons in one array.
#include <stdio.h>

enum { COUNT = 6000 };

int main(void) {
  static int numbers[COUNT];
  unsigned state = 1;
  for (int i = 0; i < COUNT; i++) {
    state = state * 1103515245 + 12345;
    numbers[i] = (int)(state >> 16);
  }
  for (int pass = 1; pass < COUNT; pass++) {
    for (int i = 0; i < COUNT - pass; i++) {
      if (numbers[i] > numbers[i + 1]) {
        int larger = numbers[i];
        numbers[i] = numbers[i + 1];
        numbers[i + 1] = larger;
      }
    }
  }
  printf("%d %d %d\n", numbers[0], numbers[COUNT / 2], numbers[COUNT - 1]);
  return 0;
}
