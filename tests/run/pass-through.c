// Arguments, input, both streams and the status are the program's own.
// $ echo 'from a pipe' | darn run {} -- one 'two words' --help
// $ echo 'from a file' >input; darn run {} --stdin=input 2>errors; cat errors
// $ mkdir tests; echo 'from a test' >tests/a.in; echo "x 'y z'" >tests/a.args; darn run {} --test a
// says: argument 3: --help
// says: [status 44]
#include <stdio.h>

int main(int count, char **arguments) {
  for (int i = 1; i < count; i++)
    printf("argument %d: %s\n", i, arguments[i]);
  for (int c; (c = getchar()) != EOF;)
    putchar(c);
  fprintf(stderr, "done\n");
  return 40 + count;
}
