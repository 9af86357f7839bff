#include <stdio.h>
#include <stdlib.h>

static void first(void) { puts("registered first"); }
static void late(void) { puts("registered while exiting"); }

static void second(void) {
  puts("registered second");
  atexit(late);
}

int main(void) {
  atexit(first);
  atexit(second);
  int *numbers = calloc(2, sizeof *numbers);
  numbers = reallocarray(numbers, 100, sizeof *numbers);
  char *scratch = alloca(4);
  scratch[3] = 'x';
  printf("%d %c\n", numbers[1], scratch[3]);
  printf("%d\n", realloc(numbers, 0) == NULL);
  free(NULL);
  return 259;
}
