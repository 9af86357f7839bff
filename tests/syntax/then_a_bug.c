// $ darn fix {}
// $ darn fix {} --format json
// test: "3\n" => "6\n"
// test: "4\n" => "10\n"
// test: "0\n" => "0\n"
// says: Once it compiles: 2 of 3 tests fail
// says: i <= n
#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n)
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}
