// twin: strlen(word) => strlen(word) + 1
#include <stdlib.h>
#include <string.h>

int main(void) {
  const char *word = "darn";
  char *copy = malloc(strlen(word));
  strcpy(copy, word); // finds: out-of-bounds
  free(copy);
}
