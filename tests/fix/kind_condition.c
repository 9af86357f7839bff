// The middle number must also be below the last.
// test: "1 2 3\n" => "rising\n"
// test: "1 5 2\n" => "no\n"
// test: "4 2 6\n" => "no\n"
// test: "3 7 7\n" => "no\n"
// test: "10 20 21\n" => "rising\n"
// test: "-5 -3 -1\n" => "rising\n"
// test: "2 2 9\n" => "no\n"
// test: "-4 9 8\n" => "no\n"
// The condition can be spelled in several ways, so the patch is judged on inputs it has not seen.
// $ darn fix {} --apply --format json | grep -o '"kind": "[a-z-]*"'
// $ darn run {} <<< '11 12 40'
// $ darn run {} <<< '11 40 12'
// says: "kind": "condition"
// says: rising
#include <stdio.h>

int main(void) {
  int a, b, c;
  scanf("%d %d %d", &a, &b, &c);
  if (a < b)
    puts("rising");
  else
    puts("no");
  return 0;
}
