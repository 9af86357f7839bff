// The mend sends the run through code that it never reached, and the blame is on a #define.
// $ darn locate {} --method maxsat --top 2
// $ darn locate {} --top 1
// test: "12\n" => "price 10\n"
// test: "18\n" => "price 25\n"
// test: "30\n" => "price 25\n"
// test: "17\n" => "price 10\n"
// says: if `ADULT` were
// twin: 21 => 18
#include <stdio.h>

#define ADULT 21

static void charge_adult(void) {
  printf("price 25\n");
}

int main(void) {
  int age;
  scanf("%d", &age);
  if (age >= ADULT)
    charge_adult();
  else
    printf("price 10\n");
}
