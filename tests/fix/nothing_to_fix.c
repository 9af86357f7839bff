#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// Every test passes.
// $ darn fix {} --apply
// $ darn fix {} --format json
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: There is nothing to fix.
// says: "status": "nothing-to-fix"
