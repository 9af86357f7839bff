// $ darn run {}
// twin: code[3] => code[4]
#include <string.h>

int main(void) {
  char code[3] = "abc";
  return strlen(code) - 3; // finds: out-of-bounds
}
