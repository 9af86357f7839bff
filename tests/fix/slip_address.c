// test: "3 4\n" => "4 3\n"
// test: "9 1\n" => "1 9\n"
// says: trade(&pair[0], &pair[1]);
#include <stdio.h>

void trade(int *left, int *right) {
  int kept = *left;
  *left = *right;
  *right = kept;
}

int main(void) {
  int pair[2];
  scanf("%d %d", &pair[0], &pair[1]);
  trade(pair[0], pair[1]);
  printf("%d %d\n", pair[0], pair[1]);
  return 0;
}
