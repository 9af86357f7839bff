#include <stdio.h>

int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i < n; i++)
    sum += i;
  printf("%d\n", sum);
  return 0;
}

// A reference that cannot serve is named, but never quoted.
// $ darn fix {} --reference missing.c
// $ echo 'int main(void) { return secret; }' > r.c; darn fix {} --reference r.c
// $ echo 'int secret(void) { return 0; }' > r.c; darn fix {} --reference r.c
// $ rm tests/*.out; echo 'int main(void) { int secret = 0; return 1 / secret; }' > r.c; darn fix {} --reference r.c
// test: "3\n" => "6\n"
// test: "10\n" => "55\n"
// test: "0\n" => "0\n"
// says: the reference does not compile
// says: the reference has no `main`
