// test: "100000 100000\n" => "2540be400\n"
// test: "3 5\n" => "f\n"
// test: "4000000000 2\n" => "1dcd65000\n"
// says: unsigned long long width, height;
// says: %llx
#include <stdio.h>

int main(void) {
  unsigned width, height;
  scanf("%u %u", &width, &height);
  printf("%x\n", width * height);
  return 0;
}
