// A week has seven days.
// test: "3\n" => "21\n"
// test: "10\n" => "70\n"
// test: "1\n" => "7\n"
// says: weeks * 7
#include <stdio.h>

int main(void) {
  int weeks;
  scanf("%d", &weeks);
  printf("%d\n", weeks * 6);
  return 0;
}
