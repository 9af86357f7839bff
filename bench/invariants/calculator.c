// Reads keys: digits, +, -, = and c.
#include <stdio.h>

struct calculator {
  long total;
  long display;
  int starts_number;
  int adding;
  int subtracting;
};

static void clear(struct calculator *c) {
  c->total = 0;
  c->display = 0;
  c->starts_number = 1;
  c->adding = 0;
  c->subtracting = 0;
}

static void press_digit(struct calculator *c, int digit) {
  if (c->starts_number)
    c->display = digit;
  else
    c->display = 10 * c->display + digit;
  c->starts_number = 0;
}

static void press_equals(struct calculator *c) {
  if (c->adding)
    c->total += c->display;
  else if (c->subtracting)
    c->total -= c->display;
  else
    c->total = c->display;
  c->display = c->total;
  c->starts_number = 1;
  c->adding = 0;
  c->subtracting = 0;
}

static void press_plus(struct calculator *c) {
  press_equals(c);
  c->adding = 1;
}

static void press_minus(struct calculator *c) {
  press_equals(c);
  c->subtracting = 1;
}

int main(void) {
  struct calculator c;
  clear(&c);
  for (;;) {
    int key = getchar();
    if (key == EOF)
      break;
    if (key >= '0' && key <= '9')
      press_digit(&c, key - '0');
    else if (key == '+')
      press_plus(&c);
    else if (key == '-')
      press_minus(&c);
    else if (key == '=')
      press_equals(&c);
    else if (key == 'c')
      clear(&c);
  }
  printf("%ld\n", c.display);
  return 0;
}
