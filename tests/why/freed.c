#include <stdlib.h>

int main(void) {
  int *cell = malloc(sizeof *cell);
  int done = 1;
  *cell = 4;
  if (done)
    free(cell);
  return *cell;
}

// The `free`, and the test that led to it, are behind the error.
// says: Lines behind it: 4, 5, 7, 8
