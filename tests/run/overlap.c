// twin: memcpy => memmove
#include <string.h>

int main(void) {
  char text[] = "abcdef";
  memcpy(text + 1, text, 4); // finds: overlap
}
