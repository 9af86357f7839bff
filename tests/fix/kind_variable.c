// The minutes come from what the hours leave.
// test: "4000\n" => "1 6\n"
// test: "59\n" => "0 0\n"
// test: "7384\n" => "2 3\n"
// test: "600\n" => "0 10\n"
// says: +   int minutes = rest / 60;
#include <stdio.h>

int main(void) {
  int seconds;
  scanf("%d", &seconds);
  int rest = seconds % 3600;
  int minutes = seconds / 60;
  printf("%d %d\n", seconds / 3600, minutes);
  return 0;
}
