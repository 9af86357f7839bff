// The fee does not belong in the total.
// test: "3 4 2\n" => "12 2\n"
// test: "7 5 11\n" => "35 11\n"
// test: "1 9 6\n" => "9 6\n"
// says: +   int total = count * price;
#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int total = count * price + fee;
  printf("%d %d\n", total, fee);
  return 0;
}
