// Reads commands, each with a number: u pushes it, o pops, k peeks, i starts afresh.
#include <stdio.h>

#define CAPACITY 6

struct stack {
  int items[CAPACITY];
  int count;
};

static void init(struct stack *s) {
  s->count = 0;
}

static int is_empty(const struct stack *s) {
  return s->count == 0;
}

static int is_full(const struct stack *s) {
  return s->count == CAPACITY;
}

static int push(struct stack *s, int value) {
  if (is_full(s))
    return 0;
  s->items[s->count++] = value;
  return 1;
}

static int pop(struct stack *s) {
  return s->items[--s->count];
}

static int peek(const struct stack *s) {
  return s->items[s->count - 1];
}

int main(void) {
  struct stack s;
  init(&s);
  for (;;) {
    char command;
    int number;
    if (scanf(" %c %d", &command, &number) != 2)
      break;
    if (command == 'u')
      printf("%d\n", push(&s, number));
    else if (command == 'o' && !is_empty(&s))
      printf("%d\n", pop(&s));
    else if (command == 'k' && !is_empty(&s))
      printf("%d\n", peek(&s));
    else if (command == 'i')
      init(&s);
  }
  return 0;
}
