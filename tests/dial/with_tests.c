#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int cost = count * price;
  int total = cost - fee;
  printf("%d\n", total);
  return 0;
}

// With --tests they join the search; --test only lends its input.
// $ darn fix {} --at 8 --set total=26 --tests tests <<< '3 7 5'
// $ darn fix {} --at 8 --set total=24 --test 1
// test: "2 10 4\n" => "24\n"
// says: does as asked and passes 1 of 1 test
// says: cost + fee;
