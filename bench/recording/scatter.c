// A hard case for checkpoints: every few thousand steps touch all the pages of a large table.
#include <stdio.h>

enum { SIZE = 1 << 20 };
static unsigned table[SIZE];

int main(void) {
  unsigned state = 1;
  for (int round = 0; round < 4000000; round++) {
    state = state * 1664525 + 1013904223;
    table[state >> 12] += state;
  }
  printf("%u\n", table[0]);
  return 0;
}
