// Each unit keeps its own statics, and shares the rest.
#include "stack.h"
#include "stack.h"
#include <stdio.h>

static int secret = 100;
static int helper(void) { return secret; }

int main(void) {
  Stack *stack = stack_shared();
  stack_push(stack, (struct entry){1});
  stack_push(stack, (struct entry){helper()});
  struct entry top = stack_pop(stack);
  int pushes = -1;
  {
    extern int pushes;
    printf("%d %d %s\n", top.value, pushes, labels[1]);
  }
  printf("%d %d %d\n", next_ticket(), doubled(4), pushes);
  return 0;
}
