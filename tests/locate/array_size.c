// $ darn locate {} --top 2
// test: "2 5 6\n" => "6 5 \n"
// test: "4 1 2 3 4\n" => "4 3 2 1 \n"
// says: int items[3]
// twin: items[3]; => items[30];
#include <stdio.h>

int main(void) {
  int count;
  int items[3];
  scanf("%d", &count);
  for (int i = 0; i < count; i++)
    scanf("%d", &items[i]);
  while (count > 0)
    printf("%d ", items[--count]);
  printf("\n");
}
