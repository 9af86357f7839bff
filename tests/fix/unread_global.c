// test: "7\n" => "49\n"
// test: "3\n" => "9\n"
// says: scanf("%d", &side);
#include <stdio.h>

int side;

int main(void) {
  printf("%d\n", side * side);
  return 0;
}
