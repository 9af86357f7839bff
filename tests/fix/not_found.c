#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// The mistake is not on the lines allowed.
// $ darn fix {} --lines 9-10
// $ darn fix {} --lines 9-10 --format json | grep -e '^  .status' -e patches
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: No edit helps. Only lines that run are edited
// says: "status": "not-found"
