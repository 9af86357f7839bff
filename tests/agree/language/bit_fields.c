#include <stdio.h>

struct packed {
  unsigned low : 3;
  int sign : 5;
  unsigned : 2;
  _Bool flag : 1;
  unsigned : 0;
  unsigned long wide : 40;
  unsigned full : 32;
  enum { OFF, ON, BOTH = 3 } mode : 2;
};

struct packed global = {7, -16, 1, 0xFFFFFFFFFF, 4000000000u, BOTH};

int main(void) {
  struct packed local = {.sign = -1, .mode = ON};
  printf("%zu %d %d %lx\n", sizeof local, global.low, global.sign, (unsigned long)global.wide);
  local.low = 9;
  local.flag = 2;
  printf("%d %d %d %d\n", local.low, local.sign, local.flag, local.mode + global.mode);
  printf("%d %d\n", local.low - 2 < 0, local.full - 2 < 0);
  printf("%d\n", global.low += 3);
  printf("%d\n", local.sign--);
  printf("%d %u\n", local.sign, global.full);
  return 0;
}
