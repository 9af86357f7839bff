#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// Tests with no expected output take the reference's.
// $ mkdir tests; echo 3 > tests/1.in; echo 10 > tests/2.in
// $ darn fix {}
// $ darn fix {} --reference teacher.c
// says: There is nothing to fix.
// says: expected  6
// says: i <= n;
