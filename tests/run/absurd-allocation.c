// twin: count = -1 => count = 1
#include <stdlib.h>

int main(void) {
  int count = -1;
  free(malloc(count * sizeof(int))); // finds: absurd-allocation
}
