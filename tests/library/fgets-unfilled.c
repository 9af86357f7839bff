// $ darn run {}
// twin: line[20]; => line[20] = "";
// says: fgets
#include <stdio.h>

int main(void) {
  char line[20];
  fgets(line, sizeof line, stdin);
  puts(line); // finds: uninitialised
}
