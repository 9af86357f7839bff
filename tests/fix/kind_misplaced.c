// The total belongs after the loop.
// test: "3 4\n" => "7\n"
// test: "10 20 5\n" => "35\n"
// test: "1\n" => "1\n"
// says: +   printf("%d\n", sum);
#include <stdio.h>

int main(void) {
  int n, sum = 0;
  while (scanf("%d", &n) == 1) {
    sum += n;
    printf("%d\n", sum);
  }
  return 0;
}
