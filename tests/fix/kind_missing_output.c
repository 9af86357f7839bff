// The row lacks its line ending.
// test: "3\n" => "***\n"
// test: "1\n" => "*\n"
// test: "5\n" => "*****\n"
// says: +   putchar('\n');
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  while (n-- > 0)
    putchar('*');
  return 0;
}
