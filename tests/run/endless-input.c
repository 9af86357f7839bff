// $ yes | darn run {} --max-input 100K
#include <stdio.h>

int main(void) {
  while (getchar() != EOF) // finds: source-limit
    continue;
  puts("This end of input was false, so this line must not appear.");
}
