#include <stdio.h>

int main(void) {
  int count, total = 0, next = 1;
  scanf("%d", &count);
  while (next <= count)
    total += next;
    next++; // on to the next
  printf("%d\n", total);
  return 0;
}

// Statements that are indented like the body were meant to be in it.
// $ darn fix {} --max-steps 100000
// test: "3\n" => "6\n"
// test: "5\n" => "15\n"
// says: +   while (next <= count) {
