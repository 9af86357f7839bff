#include <stdio.h>

int main(void) {
  int have, need;
  scanf("%d %d", &have, &need);
  puts(have > need ? "enough" : "short");
  return 0;
}

// No test fails, but the reference differs where the two numbers are equal.
// $ darn fix {} --reference teacher.c --apply
// $ darn fix {} --reference teacher.c
// test: "5 3\n" => "enough\n"
// test: "4 6\n" => "short\n"
// says: But the reference disagrees on another input
// says: have >= need
// says: It also agrees with the reference
