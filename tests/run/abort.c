// twin: abort() => exit(0)
#include <stdlib.h>

int main(void) {
  abort(); // finds: abort
}
