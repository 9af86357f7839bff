// $ darn run {}
// twin: 16777217 => 16777216
#include <stdio.h>

int main(void) {
  printf("%d\n", snprintf(NULL, 0, "%*d", 16777217, 1)); // finds: output-limit
}
