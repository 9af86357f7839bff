// The program sees only the files that it is given, and what it writes stays in memory.
// $ echo 7 >data.txt; echo 8 >other.txt
// $ darn run {}
// $ darn run {} --file data.txt; cat data.txt
// $ darn run {} --file data.txt=other.txt
// $ darn run {} --file missing.txt
// says: read 8
#include <stdio.h>

int main(void) {
  int number;
  FILE *file = fopen("data.txt", "r+");
  if (!file || fscanf(file, "%d", &number) != 1)
    return 1;
  printf("read %d\n", number);
  rewind(file);
  fputs("overwritten", file);
  return fclose(file);
}
