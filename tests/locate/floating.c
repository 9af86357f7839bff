// Formulas lack floating point, so the machine is asked instead.
// $ darn locate {} --method regression --top 2
// test: "4 6\n" => "5.0\n"
// test: "4 7\n" => "5.5\n"
// says: could not decide
// says: double mean
// twin: (a + b) / 2; => (a + b) / 2.0;
#include <stdio.h>

int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  double mean = (a + b) / 2;
  printf("%.1f\n", mean);
}
