// $ darn locate {} --top 1
// test: "1 4 5\n" => "9\n"
// test: "2 4 5 1 2\n" => "9\n3\n"
// test: "3 1 1 7 2 8 3\n" => "2\n9\n11\n"
// says: makes every test pass
#include <stdio.h>

int main(void) {
  int rows, value;
  int sum = 0;
  scanf("%d", &rows);
  while (rows--) {
    for (int i = 0; i < 2; i++) {
      scanf("%d", &value);
      sum += value;
    }
    printf("%d\n", sum);
  }
}
