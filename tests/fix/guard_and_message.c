// Nothing is shared among nobody.
// test: "12 4\n" => "3\n"
// test: "7 0\n" => "nobody\n"
// test: "9 2\n" => "4\n"
// test: "30 0\n" => "nobody\n"
// test: "0 5\n" => "0\n"
// test: "4 1\n" => "4\n"
// says: nobody
#include <stdio.h>

int main(void) {
  int sweets, children;
  scanf("%d %d", &sweets, &children);
  printf("%d\n", sweets / children);
  return 0;
}
