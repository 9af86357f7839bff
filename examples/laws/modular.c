// Arithmetic modulo a prime. `darn laws modular.c` finds that it is a field.
#include <assert.h>

enum { PRIME = 13 };

static int is_element(int a) { return a >= 0 && a < PRIME; }

int add(int a, int b) {
  assert(is_element(a) && is_element(b));
  return (a + b) % PRIME;
}

int multiply(int a, int b) {
  assert(is_element(a) && is_element(b));
  return a * b % PRIME;
}

int negate(int a) {
  assert(is_element(a));
  return (PRIME - a) % PRIME;
}
