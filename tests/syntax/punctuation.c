// $ darn fix {}
// $ darn fix {} --hint 2
// test: "3\n" => "sum 6\n"
// says: A `;` is missing.
// says: A `)` is missing.
// says: A quote, `"`, is missing.
// says: separated by `;`
#include <stdio.h>

int main(void) {
  int n, sum = 0
  scanf("%d", &n;
  for (int i = 1, i <= n, i++)
    sum += i;
  printf("sum %d\n, sum);
  return 0;
}
