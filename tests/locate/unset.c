// $ darn locate {} --method maxsat --top 1
// test: "3\n" => "6\n"
// says: if `sum` were 0 here
// says: regression score is unavailable
// twin: int sum; => int sum = 0;
#include <stdio.h>

int main(void) {
  int sum;
  int n;
  scanf("%d", &n);
  sum += n * (n + 1) / 2;
  printf("%d\n", sum);
}
