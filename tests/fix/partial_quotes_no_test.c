// A 9 before the 0 would pass the first test, and teach nothing.
// test: "7\n" => "90\n"
// test: "8\n" => "31\n"
// $ darn fix {} --lines 12 --timeout 2 --jobs 1 --format json | grep -o '"status": "[a-z-]*"'
// says: not-found
#include <stdio.h>

int main(void) {
  int number;
  scanf("%d", &number);
  number = 0;
  printf("%d\n", number);
  return 0;
}
