// test: "3 4 5 6\n" => "15 3\n"
// test: "2 7 1\n" => "8 2\n"
// says: sum += item;
// says: seen += 1;
#include <stdio.h>

int main(void) {
  int count, item, sum = 0, seen = 0;
  scanf("%d", &count);
  for (int i = 0; i < count; i++) {
    scanf("%d", &item);
    sum =+ item;
    seen =+ 1;
  }
  printf("%d %d\n", sum, seen);
  return 0;
}
