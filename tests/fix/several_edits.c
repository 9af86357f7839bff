#include <stdio.h>

int main(void) {
  int n, sum;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("Sum %d\n", sum);
  return 0;
}

// Three mistakes, of which no two make any test pass.
// test: "3\n" => "Sum: 6\n"
// test: "10\n" => "Sum: 55\n"
// test: "0\n" => "Sum: 0\n"
// says: three edits
// says: i <= n;
// says: sum = 0;
// says: "Sum: %d
