// test: "1 2 3\n" => "01:02:03\n"
// test: "9 8 7\n" => "09:08:07\n"
// says: one edit
#include <stdio.h>

int main(void) {
  int hours, minutes, seconds;
  scanf("%d %d %d", &hours, &minutes, &seconds);
  printf("%02d:%02d:%02d\n", minutes, seconds, hours);
  return 0;
}
