// The tests expect no prompt.
// test: "3\n" => "9\n"
// test: "12\n" => "144\n"
// says: -   printf("Type a number: ");
#include <stdio.h>

int main(void) {
  int n;
  printf("Type a number: ");
  scanf("%d", &n);
  printf("%d\n", n * n);
  return 0;
}
