// With `seen` free, this run's guards share their parts so much that, written as a tree, they would
// not fit in memory.
// $ darn locate {} --method maxsat --top 1
// test: "#;x;xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx#" => "#;#"
// says: Likeliest lines first
#include <stdio.h>

int main(void) {
  int letter, seen = 0;
  while ((letter = getchar()) != EOF) {
    if (letter == '#')
      seen = 1;
    else if (letter == ';') {
      if (seen == 0)
        putchar('x');
      seen = 0;
    }
    if (seen == 1 || (seen == 0 && letter > 0))
      printf("%c", letter);
  }
  return 0;
}
