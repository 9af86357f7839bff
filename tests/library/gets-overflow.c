// $ darn run {}
// twin: name[6] => name[7]
#include <stdio.h>

int main(void) {
  char name[6];
  gets(name); // finds: out-of-bounds
  puts(name);
}
