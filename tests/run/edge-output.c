// $ darn run {} --max-output 8
// $ darn run {} --max-output 7
#include <stdio.h>

int main(void) {
  puts("one");
  puts("two"); // finds: output-limit
}
