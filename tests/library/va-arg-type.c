// $ darn run {}
// twin: list, float => list, double
#include <stdarg.h>

static double first(int count, ...) {
  va_list list;
  va_start(list, count);
  return va_arg(list, float); // finds: bad-call
}

int main(void) { return first(1, 0.0f); }
