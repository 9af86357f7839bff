// The tip is left out.
// test: "30 4\n" => "34\n"
// test: "17 5\n" => "22\n"
// test: "8 0\n" => "8\n"
// says: bill + tip
#include <stdio.h>

int main(void) {
  int bill, tip;
  scanf("%d %d", &bill, &tip);
  int total = bill;
  printf("%d\n", total);
  return 0;
}
