// twin: = buffer => = malloc(4)
#include <stdlib.h>

int main(void) {
  char buffer[4];
  char *text = buffer;
  free(text); // finds: bad-free
}
