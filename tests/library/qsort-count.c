// $ darn run {}
// twin: sizeof marks, => 3,
#include <stdlib.h>

static int ascending(const void *left, const void *right) {
  return *(const int *)left - *(const int *)right;
}

int main(void) {
  int marks[] = {3, 1, 2};
  qsort(marks, sizeof marks, sizeof(int), ascending); // finds: out-of-bounds
}
