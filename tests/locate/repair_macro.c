// $ darn fix {} --method formula
// test: "3\n" => "1\n"
// test: "4\n" => "1\n"
// test: "5\n" => "2\n"
// test: "9\n" => "3\n"
// test: "12\n" => "3\n"
// says: #define SEATS 4
#include <stdio.h>

#define SEATS 5

int main(void) {
  int people, cars = 0;
  scanf("%d", &people);
  for (int seated = 0; seated < people; seated += SEATS)
    cars++;
  printf("%d\n", cars);
}
