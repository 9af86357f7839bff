#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int bases[] = {-1, 0, 1, 2, 36, 37};
  for (int i = 0; i < 6; i++) {
    char *end = "untouched";
    errno = 0;
    long number = strtol("101!", &end, bases[i]);
    printf("%ld %s %d\n", number, end, errno == EINVAL);
  }
}
