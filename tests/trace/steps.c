// $ echo 12 word | darn trace {}
// $ echo 12 word | darn trace {} --from 9 --to 13
// $ echo 12 word | darn trace {} --function square --most 2
// $ echo 12 word | darn trace {} --watch sum --watch seen --most 6
// $ echo 1 word | darn trace {} --from 6 --to 7 --format json
// says: 9 more passes of the loop
// says: reads "12 word", n = 12, name = "word"
#include <stdio.h>

int square(int n) { return n * n; }

int main(void) {
  int n, sum = 0, seen[20] = {0};
  char name[8];
  scanf("%d %s", &n, name);
  for (int i = 1; i <= n; i++) {
    sum += square(i);
    if (!(i % 4))
      seen[i] = sum;
  }
  printf("%s %d\n", name, sum);
}
