// The sieve of Eratosthenes, several times over: strided stores of single bytes.
#include <stdio.h>

enum { LIMIT = 1000000, ROUNDS = 10 };

static char is_composite[LIMIT];

int main(void) {
  int count = 0;
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < LIMIT; i++)
      is_composite[i] = 0;
    for (int i = 2; i < LIMIT; i++) {
      if (is_composite[i])
        continue;
      count++;
      for (int multiple = 2 * i; multiple < LIMIT; multiple += i)
        is_composite[multiple] = 1;
    }
  }
  printf("%d\n", count / ROUNDS);
  return 0;
}
