// test: "3 4\n" => "25\n"
// test: "1 2\n" => "5\n"
// test: "6 0\n" => "36\n"
// says: side[0]*side[0] + (side[1])*(side[1])
#include <stdio.h>

int main(void) {
  int side[2];
  scanf("%d %d", &side[0], &side[1]);
  printf("%d\n", side[0]^2 + (side[1])^2);
  return 0;
}
