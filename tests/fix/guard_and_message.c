// Nothing is shared among nobody.
// test: "12 4\n" => "3\n"
// test: "7 0\n" => "nobody\n"
// test: "9 2\n" => "4\n"
// test: "30 0\n" => "nobody\n"
// test: "0 5\n" => "0\n"
// test: "4 1\n" => "4\n"
// The condition can be spelled in several ways, so the patch is judged on inputs it has not seen.
// $ darn fix {} --apply --format json | grep -o '"kind": "[a-z-]*"'
// $ darn run {} <<< '44 0'
// $ darn run {} <<< '44 11'
// says: nobody
#include <stdio.h>

int main(void) {
  int sweets, children;
  scanf("%d %d", &sweets, &children);
  printf("%d\n", sweets / children);
  return 0;
}
