// The test must be repeated.
// test: "40\n" => "5\n"
// test: "7\n" => "7\n"
// test: "6\n" => "3\n"
// test: "96\n" => "3\n"
// says: +   while (n % 2 == 0)
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  if (n % 2 == 0)
    n /= 2;
  printf("%d\n", n);
  return 0;
}
