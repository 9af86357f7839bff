// $ darn run {}
// twin: %d => %f
// says: use `%f` to print `double`
#include <stdio.h>

int main(void) {
  double mean = 2.5;
  printf("mean %d\n", mean); // finds: bad-format
}
