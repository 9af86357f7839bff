// With no prototype, gcc leaves the number in a floating register, and `abs` reads another.
// $ darn run {}
// twin: <math.h> => <stdlib.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  float gap = -2.75f;
  printf("%d %d\n", abs(-3), __builtin_abs(gap));
  printf("%d\n", abs(gap)); // finds: bad-call
}
