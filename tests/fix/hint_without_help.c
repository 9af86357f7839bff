#include <stdio.h>

int main(void) {
  int count = 0;
  scanf("%d", count);
  printf("%d\n", count);
  return 0;
}

// The error's help line would give the patch away.
// $ darn fix {} --hint 1
// $ echo "helps in JSON: $("$DARN" fix {} --hint 2 --format json | grep -c 'its address')"
// test: "3\n" => "3\n"
// says: helps in JSON: 0
