#include <stdio.h>

int triangle(int n) {
  return n ? n + triangle(n) : 0;
}

int main(void) {
  int n;
  scanf("%d", &n);
  printf("%d\n", triangle(n));
  return 0;
}

// The original overflows its stack.
// $ darn fix {} --max-stack 64K | sed -n '/^Patch/,$p'
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: triangle(n - 1)
