// says: link.c:6:3: error:
// twin: prinf => printf
#include <stdio.h>

int main(void) {
  prinf("hello\n");
}
