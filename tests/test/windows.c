// test: "1\n" => "\xef\xbb\xbf1\r\ndone\r\n"
// $ darn test {}
// $ printf '\xef\xbb\xbf1\r\n' >tests/1.in; darn test {}
// $ echo 1 | iconv -t UTF-16 >tests/1.out; darn test {}
// says: The test passes.
// says: The input starts with a byte order mark
#include <stdio.h>

int main(void) {
  int n = 0;
  scanf("%d", &n);
  printf("%d\ndone\n", n);
}
