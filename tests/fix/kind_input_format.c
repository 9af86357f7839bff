// The input has a space, not a comma.
// test: "1 30\n" => "90\n"
// test: "2 05\n" => "125\n"
// says: +   scanf("%d %d", &hours, &minutes);
#include <stdio.h>

int main(void) {
  int hours, minutes;
  scanf("%d,%d", &hours, &minutes);
  printf("%d\n", 60 * hours + minutes);
  return 0;
}
