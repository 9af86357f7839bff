// The reference lends a whole formula, in the program's own names.
// $ darn fix {} --reference teacher.c
// test: "3 4\n" => "5\n"
// test: "11 5\n" => "2\n"
// test: "20 9\n" => "22\n"
// says: (x * x + y * y) % (x + 7)
#include <stdio.h>

int main(void) {
  int x, y;
  scanf("%d %d", &x, &y);
  int code = x + y;
  printf("%d\n", code);
  return 0;
}
