// test: "3 4 1\n" => "13\n"
// test: "5 2 7\n" => "17\n"
// says: +   int extra;
#include <stdio.h>

int width, height;

int area(void) {
  return width * height;
}

int main(void) {
  int width, height, extra;
  scanf("%d %d %d", &width, &height, &extra);
  printf("%d\n", area() + extra);
  return 0;
}
