// $ darn run {}
// twin: "%s" => "%4s"
#include <stdio.h>

int main(void) {
  char word[5];
  sscanf("hello", "%s", word); // finds: out-of-bounds
}
