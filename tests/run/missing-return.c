// twin: sign(0) => sign(1)
#include <stdio.h>

int sign(int n) {
  if (n > 0)
    return 1;
  if (n < 0)
    return -1;
}

int main(void) {
  printf("%d\n", sign(0)); // finds: missing-return
}
