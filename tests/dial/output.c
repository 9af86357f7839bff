#include <stdio.h>

int main(void) {
  for (int i = 1; i < 9; i++)
    printf("%d\n", i + i);
  return 0;
}

// Only the beginning of the output is given.
// $ darn fix {} --output '1\n4\n9\n'
// says: the output should begin
// says: i * i);
