// A word is misspelt.
// test: "3\n" => "Total: 3\n"
// test: "12\n" => "Total: 12\n"
// says: +   printf("Total: %d\n", n);
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  printf("Totl: %d\n", n);
  return 0;
}
