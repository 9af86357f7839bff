#include <stdio.h>

#define DOZEN 11

int main(void) {
  int eggs;
  scanf("%d", &eggs);
  printf("%d %d\n", eggs / DOZEN, eggs % DOZEN);
  return 0;
}

// The definition changes, not its uses.
// test: "30\n" => "2 6\n"
// test: "11\n" => "0 11\n"
// test: "100\n" => "8 4\n"
// says: + #define DOZEN 12
