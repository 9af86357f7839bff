// The middle number must also be below the last.
// test: "1 2 3\n" => "rising\n"
// test: "1 5 2\n" => "no\n"
// test: "4 2 6\n" => "no\n"
// test: "3 7 7\n" => "no\n"
// test: "10 20 21\n" => "rising\n"
// test: "-5 -3 -1\n" => "rising\n"
// test: "2 2 9\n" => "no\n"
// test: "-4 9 8\n" => "no\n"
// says: a < b && 
#include <stdio.h>

int main(void) {
  int a, b, c;
  scanf("%d %d %d", &a, &b, &c);
  if (a < b)
    puts("rising");
  else
    puts("no");
  return 0;
}
