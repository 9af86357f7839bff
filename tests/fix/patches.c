#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// Alternatives differ, each one passes, and a rejected one stays away.
// $ darn fix {} --patches 3 --format json > three
// $ python3 check.py three
// $ darn fix {} | grep ' + '
// $ id=$(grep -m 1 -oP '"id": "\K\w+' three)
// $ darn fix {} --reject $id --format json > other
// $ grep -q '"fixed"' other && ! grep -q $id other && echo another patch
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: 3 different patches, best first, all pass
// says: another patch
