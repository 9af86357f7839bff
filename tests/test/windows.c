// test: "\xef\xbb\xbf1\r\n" => "\xef\xbb\xbf1\r\n10\r\n"
// $ darn test {}
// $ printf '1\n10\n' >tests/1.out; darn test {}
// $ echo 1 | iconv -t UTF-16 >tests/1.in; darn test {}
// $ echo 1 | iconv -t UTF-16 >tests/1.out; darn test {}
// says: The test passes.
// says: The input has Windows line endings
// says: The input is in UTF-16
#include <stdio.h>

int main(void) {
  int n = 0;
  scanf("%d", &n);
  printf("%d\n%d\n", n, getchar());
}
