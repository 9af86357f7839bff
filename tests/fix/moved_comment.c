#include <stdio.h>

int main(void) {
  int count, total = 0;
  scanf("%d", &count);
  printf("%d\n", total); // the answer
  for (int each = 1; each <= count; each++)
    total += each;
  return 0;
}

// A comment moves with its statement.
// test: "3\n" => "6\n"
// test: "5\n" => "15\n"
// says: +   printf("%d\n", total); // the answer
