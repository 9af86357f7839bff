// test: "" => "third = 0.333, big = 1e6.\n"
// $ darn test {}
// $ darn test {} --tolerance 0.001
// $ darn test {} --tolerance 0.0001
// says: The test passes.
#include <stdio.h>

int main(void) {
  printf("third = %f, big = %.1f.\n", 1.0 / 3, 1000000.5);
}
