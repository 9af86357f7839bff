#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int cost = count * price;
  int total = cost - fee;
  printf("%d\n", total);
  return 0;
}

// The fields that scripts read.
// $ darn fix {} --at 8 --set total=26 --format json <<< '3 7 5'
// says: "asked": "`total` is 16 and should be 26"
