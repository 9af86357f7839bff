#include <stdio.h>
#include <stdlib.h>

int main(void) {
  printf("%d ", rand());
  printf("%.17g\n", drand48());
  unsigned seeds[] = {0, 1, 42, 2147483647, 2147483648, 4294967295};
  for (int i = 0; i < 6; i++) {
    srand(seeds[i]);
    srand48(seeds[i]);
    for (int count = 0; count < 70; count++)
      printf("%d ", rand());
    printf("%ld %ld %d\n", random(), lrand48(), rand_r(&seeds[i]));
  }
}
