#include <stdio.h>

int main(void) {
  int n, digits = 0;
  scanf("%d", &n);
  while (n >= 0) {
    n /= 10;
    digits = (digits + 1) % 100;
  }
  printf("%d\n", digits);
  return 0;
}

// The original never ends.
// $ darn fix {} --max-steps 100000
// test: "7\n" => "1\n"
// test: "4096\n" => "4\n"
// test: "10\n" => "2\n"
// says: [step-limit]
// says: +   while (n > 0) {
