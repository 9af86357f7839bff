// $ darn locate {}
// $ darn locate {} --method regression --format json
// $ darn fix {} --method formula
// test: "" => "hello\n"
// says: no line to blame
#include <stdio.h>

int main(void) {
  puts("hello");
}
