// $ darn why {}
// says: sizes[1] = 0
#include <stdlib.h>

int main(void) {
  int *sizes = malloc(2 * sizeof *sizes);
  sizes[0] = 4;
  sizes[1] = sizes[0] / 5;
  sizes = realloc(sizes, 4000);
  sizes[2] = 7;
  for (int i = 0; i < 3; i++) {
    if (i == 0)
      continue;
    sizes[2] = 100 / sizes[i]; // finds: division-by-zero
  }
}
