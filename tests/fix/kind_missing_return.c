// The result is worked out and dropped.
// test: "3\n" => "12\n"
// test: "12\n" => "156\n"
// says: +   return result;
#include <stdio.h>

int oblong(int n) {
  int result = n * n;
  result += n;
}

int main(void) {
  int n;
  scanf("%d", &n);
  printf("%d\n", oblong(n));
  return 0;
}
