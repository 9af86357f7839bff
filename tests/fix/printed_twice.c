// test: "7 2\n" => "7\n"
// test: "3 8\n" => "8\n"
// says: +   show_larger(left, right);
#include <stdio.h>

int show_larger(int left, int right) {
  printf("%d\n", left > right ? left : right);
  return 0;
}

int main(void) {
  int left, right;
  scanf("%d %d", &left, &right);
  printf("%d", show_larger(left, right));
  return 0;
}
