// $ darn run {} --format json
// $ darn run {} --format=json -- fault
// says: "stdout": "é \udcff \u0000 \udcef\udcbf\udcbf\n"
// says: "kind": "division-by-zero"
#include <stdio.h>

int main(int count, char **arguments) {
  printf("é \xff %c \xef\xbf\xbf\n", 0);
  fputs("warning\n", stderr);
  return 3 / (2 - count);
}
