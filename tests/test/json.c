// $ darn test {} --format json
// test: "4" => "25\n"
// test: "3" => "34\n"
// test: "0" => "0\n"
// says: "verdict": "wrong-output"
#include <stdio.h>

int main(void) {
  int people;
  scanf("%d", &people);
  int share = 100 / people;
  printf("%d\n", share);
}
