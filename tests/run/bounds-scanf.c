// $ echo 'overlong' | darn run {}
// twin: "%s" => "%7s"
#include <stdio.h>

int main(void) {
  char name[8];
  scanf("%s", name); // finds: out-of-bounds
}
