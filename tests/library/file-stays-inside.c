// $ echo kept > data.txt; darn run {} --file data.txt; echo "host: $(cat data.txt)" *.txt
// says: host: kept data.txt
// says: read kept, then 0 1
#include <stdio.h>

int main(void) {
  char word[8];
  FILE *file = fopen("data.txt", "a+");
  fscanf(file, "%7s", word);
  fputs("changed", file);
  fclose(file);
  fclose(fopen("new.txt", "w"));
  int removed = remove("data.txt");
  printf("read %s, then %d %d\n", word, removed, fopen("data.txt", "r") == NULL);
}
