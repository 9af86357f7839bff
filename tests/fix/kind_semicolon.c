// The loop's body is empty.
// test: "3\n" => "8\n"
// test: "0\n" => "1\n"
// test: "6\n" => "64\n"
// says: +   for (int i = 0; i < n; i++)
#include <stdio.h>

int main(void) {
  int n, power = 1;
  scanf("%d", &n);
  for (int i = 0; i < n; i++);
    power *= 2;
  printf("%d\n", power);
  return 0;
}
