#include <assert.h>
#include <stdio.h>

static int larger(int a, int b) {
  return a < b ? a : b;
}

int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  int best = larger(a, b);
  assert(best >= a && best >= b);
  return 0;
}

// The assertion is the specification: it is neither weakened nor blamed.
// $ darn fix {}
// $ darn locate {} --top 1
// test: "1 2\n" => ""
// test: "5 3\n" => ""
// test: "4 4\n" => ""
// says: +   return a > b ? a : b;
