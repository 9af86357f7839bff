#include <stdarg.h>
#include <stdio.h>

struct pair {
  int first;
  char second[20];
};

static int twice(int number) { return 2 * number; }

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
    else if (*kinds == 'f')
      printf("%d ", va_arg(list, __typeof__(&twice))(4));
    else
      printf("%s ", va_arg(list, struct pair).second);
  }
  putchar('\n');
}

static void show_twice(const char *kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  show(kinds, list);
  show(kinds, copy);
  va_end(copy);
  va_end(list);
}

static void report(const char *format, ...) {
  va_list list;
  char text[8];
  va_start(list, format);
  int length = vsnprintf(text, sizeof text, format, list);
  va_end(list);
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
  printf(" %d %s\n", length, text);
}

static int parse(const char *text, const char *format, ...) {
  va_list list;
  va_start(list, format);
  int count = vsscanf(text, format, list);
  va_end(list);
  return count;
}

int main(void) {
  show_twice("iidxspf", 'a', (short)-2, 1.5f, 2.5L, "text", (struct pair){1, "inner"}, twice);
  show_twice("");
  report("%s=%*.2f %Lg", "pi", 7, 3.14159, 1e100L);
  report("%2$d %1$d", 1, 2);
  int number;
  char word[5];
  printf("%d ", parse("12 ab", "%d%s", &number, word));
  printf("%d %s\n", number, word);
}
