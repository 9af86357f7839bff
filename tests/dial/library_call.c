#include <math.h>

int evaluate(int c[], int n, int x) {
  int value = 0;
  for (int i = 0; i < n; i++)
    value += c[i] * pow(i, x);
  return value;
}

// `pow` lies on the path.
// $ darn fix {} --call 'evaluate({4, 7, 3}, 3, 5)' --at 7 --set value=114
// says: pow(x, i);
