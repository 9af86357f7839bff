// The first test never ends, and the others still get their turn.
// $ darn test {} --timeout 2 --max-steps 1e18 --format json >answer; grep -E 'verdict|kind' answer
// test: "-1" => "done\n"
// test: "100000" => "done\n"
// test: "100000" => "done\n"
// says: "kind": "time-limit"
// says: "verdict": "passed"
#include <stdio.h>

int main(void) {
  long left;
  scanf("%ld", &left);
  while (left != 0)
    left--;
  puts("done");
}
