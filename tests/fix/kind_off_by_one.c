// The last letter is just before the terminator.
// test: "cat\n" => "t\n"
// test: "horse\n" => "e\n"
// test: "a\n" => "a\n"
// says: word[strlen(word) - 1]
#include <stdio.h>
#include <string.h>

int main(void) {
  char word[20];
  scanf("%19s", word);
  printf("%c\n", word[strlen(word)]);
  return 0;
}
