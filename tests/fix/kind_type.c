// The product overflows an int, so its format must widen with it.
// test: "x\n" => "1000\n"
// test: "xxxx\n" => "1000000000000\n"
// test: "xxxxxx\n" => "1000000000000000000\n"
// says: long product = 1;
#include <stdio.h>

int main(void) {
  int product = 1;
  for (char letter = getchar(); letter == 'x'; letter = getchar())
    product *= 1000;
  printf("%d\n", product);
  return 0;
}
