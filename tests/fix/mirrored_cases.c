// The tests show only the first of three like mistakes.
// test: "1 2 3\n" => "flat\n"
// test: "3 4 5\n" => "fine\n"
// test: "9 1 2\n" => "flat\n"
// says: a + b <= c || b + c <= a || c + a <= b
#include <stdio.h>

int main(void) {
  int a, b, c;
  scanf("%d %d %d", &a, &b, &c);
  if (a + b < c || b + c < a || c + a < b)
    puts("flat");
  else
    puts("fine");
  return 0;
}
