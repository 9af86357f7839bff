// The sum must come before the division.
// test: "2 6\n" => "4\n"
// test: "10 20\n" => "15\n"
// test: "7 1\n" => "4\n"
// says: (low + high) / 2
#include <stdio.h>

int main(void) {
  int low, high;
  scanf("%d %d", &low, &high);
  printf("%d\n", low + high / 2);
  return 0;
}
