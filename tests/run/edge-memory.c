// $ darn run {} --max-memory 1025K
// $ darn run {} --max-memory 1023K
#include <stdlib.h>

int main(void) {
  free(malloc(1 << 20)); // finds: memory-limit
}
