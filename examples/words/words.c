// Counts the lines and words of its input.
#include <ctype.h>
#include <stdio.h>

int main(void) {
  int lines = 0, words = 0, in_word = 0, c;
  while ((c = getchar()) != EOF) {
    if (c == '\n')
      lines++;
    if (!isspace(c) && !in_word)
      words++;
    in_word = !isspace(c);
  }
  printf("lines: %d,words: %d", lines, words);
  return 0;
}
