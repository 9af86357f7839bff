// Only a larger number replaces the largest.
// test: "3 9 4\n" => "9\n"
// test: "10 2 5\n" => "10\n"
// test: "1\n" => "1\n"
// test: "5 6 7 2\n" => "7\n"
// test: "2 1 8 8 3\n" => "8\n"
// The condition can be spelled in several ways, so the patch is judged on inputs it has not seen.
// $ darn fix {} --apply --format json | grep -o '"kind": "[a-z-]*"'
// $ darn run {} <<< '12 77 30'
// says: "kind": "guard"
// says: 77
#include <stdio.h>

int main(void) {
  int n, largest = 0;
  while (scanf("%d", &n) == 1) {
    largest = n;
  }
  printf("%d\n", largest);
  return 0;
}
