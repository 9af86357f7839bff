// test: "3 abc\n" => "abc\n"
// test: "5 hello\n" => "hello\n"
// says: char word[length + 1];
#include <stdio.h>

int main(void) {
  int length;
  scanf("%d", &length);
  char word[length];
  scanf("%s", word);
  puts(word);
  return 0;
}
