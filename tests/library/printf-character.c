// $ darn run {}
// twin: %s => %c
// says: use `%c`
#include <stdio.h>

int main(void) {
  printf("%s\n", '*'); // finds: bad-format
}
