// The tests hold no negative number, so they suggest facts that fresh inputs refute. Inputs with
// fewer items than their count are not used.
// $ darn invariants {}
// $ darn invariants {} --challenge
// test: "5 1 0 7 3 9\n" => "20\n"
// test: "6 8 2 0 4 11 5\n" => "30\n"
// says: magnitude, at exit: return == x
// says: x < 0 ==> return == -x
#include <stdio.h>

int magnitude(int x) { return x < 0 ? -x : x; }

int main(void) {
  int count = 0, sum = 0;
  scanf("%d", &count);
  for (;;) {
    int x = 12345;
    if (count-- <= 0)
      break;
    scanf("%d", &x);
    sum += magnitude(x);
  }
  printf("%d\n", sum);
}
