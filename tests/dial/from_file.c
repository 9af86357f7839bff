#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int cost = count * price;
  int total = cost - fee;
  printf("%d\n", total);
  return 0;
}

// Several manipulations, each with its own input, as a file of version 1 holds them.
// $ darn fix {} --manipulations wishes.json
// $ { printf '\xef\xbb\xbf'; sed 's/$/\r/' wishes.json; } > windows.json
// $ darn fix {} --manipulations windows.json | grep '^ *7 + '
// says: cost + fee;
// says: the output should begin
