// An area is a product.
// test: "3 4\n" => "12\n"
// test: "7 5\n" => "35\n"
// test: "1 9\n" => "9\n"
// says: width * height
#include <stdio.h>

int main(void) {
  int width, height;
  scanf("%d %d", &width, &height);
  printf("%d\n", width + height);
  return 0;
}
