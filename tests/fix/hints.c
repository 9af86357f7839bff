#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// Below level 3, neither form holds the patch or anything of the reference; level 1 holds no kind.
// $ darn fix {} --hint 1
// $ darn fix {} --hint 2 | tail -2
// $ darn fix {} --hint 1 --format json
// $ darn fix {} --hint 2 --format json | sed -n '/"hints"/,/]/p'
// $ for level in 1 2; do for format in text json; do "$DARN" fix {} --hint $level --format $format --patches 3 --reference teacher.c; done; done > all
// $ echo "hints: $(grep -c -i '^ *"*hint' all); leaks: $(grep -c -e '<=' -e secret -e '"diff"' -e '"id' -e '"why' all)"
// $ darn fix {} --hint 2 --apply
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: Hint: look at line 6.
// says: where a comparison uses the wrong operator
// says: hints: 4; leaks: 0
// says: --apply would give away
