// A run that is too long for a formula.
// $ darn locate {} --method regression --top 1 --max-steps 300000 --timeout 100
// test: "4\n" => "2\n"
// test: "5\n" => "3\n"
// says: could not decide
// says: no passing test depends on its present value
// twin: n != 0 => n > 0
#include <stdio.h>

int main(void) {
  int n, boats = 0;
  scanf("%d", &n);
  while (n != 0) {
    n -= 2;
    boats++;
  }
  printf("%d\n", boats);
}
