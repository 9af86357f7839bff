// The parenthesis can close in two places, and the likelier one is wrong.
// $ darn fix {}
// test: "1 2\n" => "9\n"
// says: int y = (a + b) * 3;
#include <stdio.h>

int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  int y = (a + b * 3;
  printf("%d\n", y);
  return 0;
}
