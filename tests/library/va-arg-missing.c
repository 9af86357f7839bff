// $ darn run {}
// twin: sum(3, => sum(2,
#include <stdarg.h>

static int sum(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0;
  while (count--)
    total += va_arg(list, int); // finds: bad-call
  va_end(list);
  return total;
}

int main(void) { return sum(3, 1, -1); }
