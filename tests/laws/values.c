// Every form of value, and the emitted test on each of them, built natively.
// says: reverse(reverse(x)) = x  (involution)
// says: if x = z + 2*pi*k: sine(x) = y <=> sine(z) = y  (periodic)
// says: if y is empty: concat(x, y) = x  (identity)
// says: if p = true: is_sorted(sort(x)) = p
// says: `greet` is left out: it has no result
// says: 0 of 15 laws break
// $ darn laws {} --timeout 200
// $ "$DARN" laws {} --timeout 200 --emit c >test.c && gcc -Wall test.c -lm -o test && ./test
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int x, y; } Point;
enum side { LEFT, RIGHT };

enum side other(enum side side) { return side == LEFT ? RIGHT : LEFT; }
Point plus(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y}; }
void flip(Point *p) { *p = (Point){p->y, p->x}; }
const char *lstrip(const char *s) { return s + strspn(s, " "); }
char *concat(const char *a, const char *b) {
  return strcat(strcpy(malloc(strlen(a) + strlen(b) + 1), a), b);
}
void reverse(int *a, int n) {
  for (int i = 0; i < n / 2; i++) { int t = a[i]; a[i] = a[n - 1 - i]; a[n - 1 - i] = t; }
}
void sort(int a[], size_t n) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < i; j++)
      if (a[i] < a[j]) { int t = a[i]; a[i] = a[j]; a[j] = t; }
}
int is_sorted(const int *a, int n) { return n < 2 || (a[0] <= a[1] && is_sorted(a + 1, n - 1)); }
double sine(double x) { return sin(x); }
void greet(void) { puts("hello"); }
int main(void) { greet(); return 0; }
