#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// The source is read before the input, so the writer of that pipe can change it in between.
// $ mkfifo input; { exec > input; echo '/* saved again */' >> {}; echo 3; } &
// $ darn fix {} --stdin input --output '6\n' --apply > /dev/null; wait
// $ sed -n '6p; $p' {}
// says: has changed since it was read, so nothing was written
// says: /* saved again */
