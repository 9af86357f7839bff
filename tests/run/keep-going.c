// Each place is reported once, however often it is reached.
// $ darn run {} --keep-going
// says: reached the end
#include <stdio.h>

int main(void) {
  int marks[2] = {1, 2};
  int big = 2147483647;
  for (int i = 2; i < 5; i++)
    marks[i] = 0; // finds: out-of-bounds
  big++;          // finds: signed-overflow
  printf("reached the %s\n", "end");
}
