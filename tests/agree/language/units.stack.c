#include "stack.h"

struct stack { struct entry entries[4]; int size; };

int pushes;
const char *labels[] = {"first", "second"};
static int secret = 7;
extern int doubled(int value);

static int helper(void) { return secret + next_ticket(); }

Stack *stack_shared(void) {
  static Stack stack;
  return &stack;
}

void stack_push(Stack *stack, struct entry entry) {
  entry.value += helper();
  stack->entries[stack->size++] = entry;
  pushes++;
}

struct entry stack_pop(Stack *stack) { return stack->entries[--stack->size]; }
