// $ darn run {} >output; wc -c <output
#include <stdio.h>

int main(void) {
  for (;;)
    printf("%1023s\n", "again"); // finds: output-limit
}
