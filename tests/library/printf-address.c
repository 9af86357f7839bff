// $ darn run {}
// twin: &total => total
// says: remove the `&`
#include <stdio.h>

int main(void) {
  int total = 3;
  printf("%d\n", &total); // finds: bad-format
}
