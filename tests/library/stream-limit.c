// $ darn run {}
// twin: i < 62 => i < 61
#include <stdio.h>

int main(void) {
  for (int i = 0; i < 62; i++)
    fopen("log.txt", "w"); // finds: unsupported
}
