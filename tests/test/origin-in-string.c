// The origin of a string's byte is the line that set that very character.
// test: "" => "darn\n"
// says: set on line 13
#include <stdio.h>

void show(const char *text) {
  printf("%s\n", text);
}

int main(void) {
  char word[5] = "";
  word[0] = 'd';
  word[1] = 'u';
  word[2] = 'r';
  word[3] = 'n';
  show(word);
}
