// $ darn run {}
// twin: = INT_MIN => = INT_MIN + 1
#include <limits.h>
#include <stdlib.h>

int main(void) {
  int lowest = INT_MIN;
  return abs(lowest) < 0; // finds: signed-overflow
}
