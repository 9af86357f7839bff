#include <stdio.h>

int main(void) {
  int money, price;
  scanf("%d %d", &money, &price);
  puts(money < price ? "short" : "enough");
  return 0;
}
