// $ darn run {}
// twin: label[8] => label[11]
#include <stdio.h>

int main(void) {
  char label[8];
  sprintf(label, "item %d", 12345); // finds: out-of-bounds
  puts(label);
}
