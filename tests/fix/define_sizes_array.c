// The macro is both a bound and a size, so its uses alone cannot tell whether a new value is right.
// test: "1 2 3 4\n" => "4 3 2 1 \n"
// test: "9 7 5 8\n" => "8 5 7 9 \n"
// says: #define COUNT 4
#include <stdio.h>
#define COUNT 3

int main(void) {
  int items[COUNT];
  for (int i = 0; i < COUNT; i++)
    scanf("%d", &items[i]);
  for (int i = COUNT - 1; i >= 0; i--)
    printf("%d ", items[i]);
  printf("\n");
  return 0;
}
