// Counting down would end this loop after one letter, and pass both tests.
// test: "a+\n" => "none\n"
// test: "b\n" => "found\n"
// says: Patch 1
// $ darn fix {} --patches 2 | grep -e '^Patch 1' -e 'i--' | cut -d';' -f1
#include <stdio.h>
#include <string.h>

int main(void) {
  char word[20];
  int found = 0;
  scanf("%19s", word);
  for (int i = 0; i < strlen(word); i++)
    if (word[i] == 'b' || word[i] == '+')
      found = 1;
  puts(found ? "found" : "none");
  return 0;
}
