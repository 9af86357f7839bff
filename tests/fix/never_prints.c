#include <stdio.h>

int main(void) {
  int side;
  scanf("%d", &side);
  int area = side * side;
  return area < 0;
}

// The patch calls a function that the program does not.
// test: "3\n" => "9\n"
// test: "5\n" => "25\n"
// says: +   printf("%d\n", area);
