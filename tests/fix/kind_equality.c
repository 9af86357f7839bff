// A test assigns.
// test: "7\n" => "lucky\n"
// test: "3\n" => "plain\n"
// test: "9\n" => "plain\n"
// says: +   if (n == 7)
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  if (n = 7)
    puts("lucky");
  else
    puts("plain");
  return 0;
}
