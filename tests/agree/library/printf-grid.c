// Every flag, width and precision with every conversion.
#include <limits.h>
#include <math.h>
#include <stdio.h>

static const char *flags[] = {"", "-", "+", " ", "#", "0", "-0", "+0#", "'"};
static const char *amounts[] = {"", "1", "12", "64", "65", ".", ".0", ".3", "12.5", "300.280"};
static char format[40];

static const char *spell(int flag, int amount, const char *length, char letter) {
  sprintf(format, "[%%%s%s%s%c]", flags[flag], amounts[amount], length, letter);
  return format;
}

int main(void) {
  int integers[] = {0, -1, 300, 70000, INT_MIN};
  double reals[] = {-0.0, 2.5, 1e-7, 1e300, INFINITY, NAN};
  for (int flag = 0; flag < 9; flag++) {
    for (int amount = 0; amount < 10; amount++) {
      int total = 0;
      for (const char *letter = "diouxX"; *letter; letter++) {
        for (int i = 0; i < 5; i++) {
          total += printf(spell(flag, amount, "", *letter), integers[i]);
          total += printf(spell(flag, amount, "hh", *letter), integers[i]);
          total += printf(spell(flag, amount, "h", *letter), integers[i]);
          total += printf(spell(flag, amount, "ll", *letter), integers[i] * 4294967296LL);
        }
      }
      for (const char *letter = "fFeEgGaA"; *letter; letter++) {
        for (int i = 0; i < 6; i++)
          total += printf(spell(flag, amount, "", *letter), reals[i]);
        total += printf(spell(flag, amount, "L", *letter), 1.0L / 3);
      }
      total += printf(spell(flag, amount, "", 's'), "letters");
      total += printf(spell(flag, amount, "", 'c'), 'x');
      total += printf(spell(flag, amount, "", 'p'), (void *)0);
      printf(" %d\n", total);
    }
  }
}
