// twin: %d => %f
#include <stdio.h>

int main(void) {
  double half = 0.5;
  printf("%d\n", half); // finds: bad-format
}
