#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  while (n > 1)
    n -= 2;
  if (n)
    puts("od");
  else
    puts("even");
  return 0;
}

// Two tests contradict each other, so no patch passes all. A partial one is never applied.
// $ cp {} before
// $ darn fix {} --lines 9 --timeout 3 --jobs 1 --apply | sed -n '/^Partial/,$p'
// $ cmp {} before
// test: "3\n" => "odd\n"
// test: "5\n" => "odd\n"
// test: "9\n" => "odd\n"
// test: "8000\n" => "even\n"
// test: "8000\n" => "many\n"
// says: Partial patch: one edit; passes 4 of 5 tests
// says: Nothing was applied
