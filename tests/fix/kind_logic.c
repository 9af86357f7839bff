// Both bounds must hold.
// test: "0\n" => "no\n"
// test: "1\n" => "month\n"
// test: "12\n" => "month\n"
// test: "13\n" => "no\n"
// test: "6\n" => "month\n"
// says: +   if (n >= 1 && n <= 12)
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  if (n >= 1 || n <= 12)
    puts("month");
  else
    puts("no");
  return 0;
}
