#include <stdio.h>

int unwritten(int n);

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  if (0)
    unwritten(n);
  return 0;
  unwritten(sum);
}

// As with gcc, a function that only unreachable code calls need not be defined. Once a call can be
// reached, it must be.
// $ darn fix {}
// $ darn run {} <<< 4
// $ sed 's/if (0)/if (n < 0)/' {} > reachable.c; darn run reachable.c <<< 4
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: i <= n;
// says: `unwritten` is not defined
