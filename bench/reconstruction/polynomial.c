// The value of a polynomial, from its coefficients, lowest power first.
// input: 2..5 4 1..9 1..9 1..9 1..9
// watch: term value
// bug: pow(x, i) => pow(x, i + 1)
// bug: value + term => term
#include <math.h>
#include <stdio.h>

int main(void) {
  int c[10], n, x, term, value = 0;
  scanf("%d %d", &x, &n);
  for (int k = 0; k < n; k++)
    scanf("%d", &c[k]);
  for (int i = 0; i < n; i++) {
    term = c[i] * (int)pow(x, i);
    value = value + term;
  }
  printf("%d\n", value);
  return 0;
}
