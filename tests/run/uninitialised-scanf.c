// $ echo '3,4' | darn run {}
// twin: "%d %d" => "%d,%d"
#include <stdio.h>

int main(void) {
  int width, height;
  scanf("%d %d", &width, &height);
  printf("%d\n", width * height); // finds: uninitialised
}
