#include <stdarg.h>
#include <stdio.h>

struct pair { long first; double second; char name[20]; };

static void show(const char *kinds, va_list list) {
  for (; *kinds; kinds++) {
    if (*kinds == 'i')
      printf("%d ", va_arg(list, int));
    else if (*kinds == 'd')
      printf("%g ", va_arg(list, double));
    else if (*kinds == 'x')
      printf("%Lg ", va_arg(list, long double));
    else if (*kinds == 's')
      printf("%s ", va_arg(list, char *));
    else
      printf("%s ", va_arg(list, struct pair).name);
  }
  putchar('\n');
}

static void twice(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  show(kinds, list);
  show(kinds, copy);
  va_end(copy);
  va_end(list);
}

int main(void) {
  twice("iidxsp", 'a', (short)-2, 1.5f, 2.5L, "text", (struct pair){1, 2, "pair"});
  return 0;
}
