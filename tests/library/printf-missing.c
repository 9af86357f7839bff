// $ darn run {}
// twin: 80% done => 80%% done
#include <stdio.h>

int main(void) {
  printf("80% done\n"); // finds: bad-format
}
