#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int cost = count * price;
  int total = cost - fee;
  printf("%d\n", total);
  return 0;
}

// Nothing on the lines allowed comes before the value.
// $ darn fix {} --at 7 --set cost=22 --lines 8-9 <<< '3 7 5'
// says: No small change does all that was asked
// says: It may help to
