#include <stdio.h>

int main(void) {
  int count, price, fee;
  scanf("%d %d %d", &count, &price, &fee);
  int cost = count * price;
  int total = cost - fee;
  printf("%d\n", total);
  return 0;
}

// Each option keeps the search from the likeliest patch, which adds the fee.
// $ darn fix {} --at 8 --set total=26 <<< '3 7 5'
// $ darn fix {} --at 8 --set total=26 --lines 6 <<< '3 7 5' | grep '^ *[0-9]* - '
// $ darn fix {} --at 8 --set total=26 --not-lines 4-5,steering.c:7 <<< '3 7 5' | grep '^ *[0-9]* - '
// $ darn fix {} --at 8 --set total=26 --patches 3 <<< '3 7 5' > three; grep -c ^Patch three
// $ grep '^ *[0-9]* + ' three | sort -u | wc -l
// $ id=$(grep -m 1 -oP 'Id \K\w+' three)
// $ darn fix {} --at 8 --set total=26 --reject $id <<< '3 7 5' > other
// $ grep -q 'does as asked' other && ! grep -q 'cost + fee;' other && echo another patch
// says: +   int total = cost + fee;
// says: 6 -   int cost = count * price;
// says: another patch
