#include <stdio.h>

int main(void) {
  unsigned n;
  scanf("%u", &n);
  while (n > 0)
    printf("%u\n", n++);
  return 0;
}

// The original prints without end.
// $ darn fix {} --max-output 1M
// test: "3\n" => "3\n2\n1\n"
// test: "1\n" => "1\n"
// says: n--);
