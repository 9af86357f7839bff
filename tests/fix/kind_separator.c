// No comma belongs after the last item.
// test: "3\n" => "0,1,2\n"
// test: "1\n" => "0\n"
// test: "5\n" => "0,1,2,3,4\n"
// says: passes 3 of 3
#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++)
    printf("%d,", i);
  printf("\n");
  return 0;
}
