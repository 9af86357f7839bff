// The indentation promises braces.
// test: "3 -4\n" => "3 1\n"
// test: "10 0 5 -1\n" => "15 2\n"
// test: "1\n" => "1 1\n"
// says: +     if (n > 0) {
#include <stdio.h>

int main(void) {
  int n, sum = 0, count = 0;
  while (scanf("%d", &n) == 1) {
    if (n > 0)
      sum += n;
      count++;
  }
  printf("%d %d\n", sum, count);
  return 0;
}
