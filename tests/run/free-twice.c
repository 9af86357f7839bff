// twin: second = first => second = NULL
#include <stdlib.h>

int main(void) {
  char *first = malloc(4);
  char *second = first;
  free(first);
  free(second); // finds: bad-free
}
