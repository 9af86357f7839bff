// $ darn run {}
// $ darn run {} --leaks
// twin: lost = NULL => free(lost)
#include <stdlib.h>

char *kept;

int main(void) {
  kept = malloc(8);
  char *lost = malloc(16); // finds: leak
  lost = NULL;
}
