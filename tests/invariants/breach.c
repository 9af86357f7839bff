// A failing test breaks what the passing ones keep.
// $ darn invariants {}
// $ darn invariants {} --format json | sed -n '/"breaches"/,/"challenge"/p'
// test: "1 2 3 4 1 2 3 4 4 4\n" => "28\n"
// test: "0 4 9 4 0 9 3 9 4 0 1\n" => "43\n"
// test: "9 0 9 2 9 0 9 7 9 0\n" => "54\n"
// test: "5 12 1\n" => "15\n"
// says: Test 4 first breaks a likely invariant
// says: last set on line 19
// twin: value > 90 => value > 9
#include <stdio.h>

struct meter {
  int last;
};

void record(struct meter *m) {
  int value = 0;
  m->last = scanf("%d", &value) != 1 ? -1 : value > 90 ? 9 : value;
}

int main(void) {
  struct meter m;
  int sum = 0;
  for (;;) {
    record(&m);
    if (m.last < 0)
      break;
    sum += m.last;
  }
  printf("%d\n", sum);
}
