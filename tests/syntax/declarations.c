// $ darn fix {}
// test: "3 1.5\n" => "2.25\n"
// says: `bool` needs `#include <stdbool.h>`
// says: float price;
// says: `i` is never declared
// says: `half` is called before it is declared
// says: A `#define` takes no
#include <stdio.h>
#define MOST 10;

int main(void) {
  bool is_cheap = true;
  int count;
  double total = 0;
  scanf("%d %f", &count, &price);
  for (i = 0; i < count && i < MOST; i++)
    total += price;
  printf("%.2f\n", is_cheap ? half(total) : total);
  return 0;
}

double half(double value) {
  return value / 2;
}
