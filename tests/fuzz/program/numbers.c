#include <math.h>
#include <stdio.h>
#include <stdlib.h>
static long total = 7;
static int halve(int n) { return n < 2 ? n : halve(n / 2) + n % 2; }
int main(void) {
  int a = 3, b = 31; unsigned u = 5; short s = -2; char c = 'x';
  double d = 0.5; float f = 2; long double e = 1;
  scanf("%d %d", &a, &b);
  for (int i = 0; i < 4; i++) { total += a * i - (u << b); s ^= c++; }
  while (a > 0 && b) a -= 1;
  switch (halve(u)) { case 1: d *= f; break; case 2: e /= d; default: f = -e; }
  u = a ? u >> 1 : (int)pow(d, 2) + abs(b);
  do total = total / 2 | 1; while (0);
  printf("%ld %d %u %g %Lg\n", total, s, u, sqrt(f), e);
  return !a;
}
