// $ darn run {}
// twin: = NULL => = finish
#include <stdlib.h>

static void finish(void) {}

int main(void) {
  void (*handler)(void) = NULL;
  atexit(handler); // finds: null-pointer
}
