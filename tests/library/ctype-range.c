// $ darn run {}
// twin: = 256 => = 255
#include <ctype.h>

int main(void) {
  int number = 256;
  return isdigit(number); // finds: bad-call
}
