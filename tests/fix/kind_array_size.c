// The word does not fit.
// test: "cat\n" => "<cat>\n"
// test: "elephant\n" => "<elephant>\n"
// says: -   char word[4];
#include <stdio.h>

int main(void) {
  char word[4];
  scanf("%s", word);
  printf("<%s>\n", word);
  return 0;
}
