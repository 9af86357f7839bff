// Zeros are to be passed over.
// test: "3 0 4\n" => "3\n4\n2 9\n"
// test: "0 0 9 -2\n" => "9\n-2\n2 9\n"
// test: "5 6\n" => "5\n6\n2 13\n"
// test: "7 0\n" => "7\n1 8\n"
// The condition can be spelled in several ways, so the patch is judged on inputs it has not seen.
// $ darn fix {} --apply --format json | grep -o '"kind": "[a-z-]*"'
// $ darn run {} <<< '0 20 0 30'
// says: "kind": "special-case"
// says: 2 52
#include <stdio.h>

int main(void) {
  int n, count = 0, sum = 0;
  while (scanf("%d", &n) == 1) {
    printf("%d\n", n);
    count++;
    sum += n + 1;
  }
  printf("%d %d\n", count, sum);
  return 0;
}
