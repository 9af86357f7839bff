// The second edit rewrites the first, so the reader sees one.
// test: "1 2\n" => "25\n"
// test: "2 3\n" => "169\n"
// says: Patch 1: one edit
#include <stdio.h>

int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  printf("%d\n", (a^2 + b^2)^2);
  return 0;
}
