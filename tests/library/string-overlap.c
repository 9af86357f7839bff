// $ darn run {}
// twin: strcpy(text, text + 1) => memmove(text, text + 1, 4)
#include <string.h>

int main(void) {
  char text[] = " abc";
  strcpy(text, text + 1); // finds: overlap
}
