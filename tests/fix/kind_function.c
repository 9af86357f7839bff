// The wrong one of two helpers is called.
// test: "3\n" => "9 27\n"
// test: "12\n" => "144 1728\n"
// test: "7\n" => "49 343\n"
// says: square(n), cube(n));
#include <stdio.h>

int square(int n) { return n * n; }
int cube(int n) { return n * n * n; }

int main(void) {
  int n;
  scanf("%d", &n);
  printf("%d %d\n", cube(n), cube(n));
  return 0;
}
