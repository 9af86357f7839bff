// No one statement mends all the numbers: two must change for test 1, and three for test 2.
// $ darn locate {} --method maxsat --test 1 --top 2
// $ darn locate {} --method maxsat --test 2 --top 3
// test: "1\n" => "2\n3\n1\n"
// test: "5\n" => "6\n7\n25\n"
// says: together with line
// says: together with lines
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  printf("%d\n", n - 1);
  printf("%d\n", n - 2);
  printf("%d\n", n);
}
