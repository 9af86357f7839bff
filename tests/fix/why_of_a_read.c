// test: "1.5 2\n" => "3.50\n"
// test: "2.25 0.5\n" => "2.75\n"
// says: now `left` becomes 1.5, not 1.
#include <stdio.h>

int main(void) {
  int left, right;
  scanf("%d %d", &left, &right);
  printf("%.2f\n", (double)(left + right));
  return 0;
}
