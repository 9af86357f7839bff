// One case falls into the next.
// test: "0\n" => "none\n"
// test: "1\n" => "one\n"
// test: "5\n" => "many\n"
// says: +     break;
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  switch (n) {
  case 0:
    puts("none");
    break;
  case 1:
    puts("one");
  default:
    puts("many");
  }
  return 0;
}
