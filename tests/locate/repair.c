// Two edits, of which one needs parentheses to keep its grouping.
// $ darn fix {} --method formula
// $ darn fix {} --method summaries
// $ darn fix {} --method formula --lines 17
// test: "18 1 0\n" => "1\n"
// test: "17 1 1\n" => "0\n"
// test: "30 1 1\n" => "1\n"
// test: "30 0 1\n" => "1\n"
// test: "30 0 0\n" => "0\n"
// test: "19 1 1\n" => "1\n"
// says: takes only tests
// says: (member || invited) && age >= 18
#include <stdio.h>

int main(void) {
  int age, member, invited;
  scanf("%d %d %d", &age, &member, &invited);
  printf("%d\n", member && invited && age > 18);
}
