#include <stdio.h>

int main(void) {
  int n, sum = 2;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// The whole answer, alternatives and counts too, is the same on one thread and on two.
// $ for jobs in 1 2; do darn fix {} --patches 3 --timeout 100 --jobs $jobs --format json | grep -v '"seconds"' > answer$jobs; done
// $ grep '^  "status' answer1; cmp answer1 answer2 && echo all alike
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: "status": "fixed"
// says: all alike
