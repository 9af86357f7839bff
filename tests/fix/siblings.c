#include <stdio.h>

int main(void) {
  int a, b, c;
  scanf("%d %d %d", &a, &b, &c);
  printf("%d\n", a / 10);
  printf("%d\n", b + a / 10);
  printf("%d\n", c + a / 10);
  return 0;
}

// A mistake that was copied is one edit.
// test: "47 1 2\n" => "7\n8\n9\n"
// test: "123 30 50\n" => "3\n33\n53\n"
// says: one edit
// says: c + a % 10
