// $ darn run {}
// twin: *text => text[]
#include <string.h>

int main(void) {
  char *text = "a,b";
  strtok(text, ","); // finds: write-to-literal
}
