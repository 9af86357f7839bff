// The boundary belongs to the other side.
// test: "5 5\n" => "enough\n"
// test: "4 5\n" => "short\n"
// test: "9 2\n" => "enough\n"
// test: "0 0\n" => "enough\n"
// says: +   puts(have >= need
#include <stdio.h>

int main(void) {
  int have, need;
  scanf("%d %d", &have, &need);
  puts(have > need ? "enough" : "short");
  return 0;
}
