// $ darn run {}
// twin: int letter => char letter
// says: into a `char`
#include <stdio.h>

int main(void) {
  int letter;
  sscanf("y", "%c", &letter); // finds: bad-format
}
