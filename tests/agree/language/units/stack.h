#pragma once

typedef struct stack Stack;
struct entry { int value; };

extern int pushes;
extern const char *labels[];

Stack *stack_shared(void);
void stack_push(Stack *stack, struct entry entry);
struct entry stack_pop(Stack *stack);

static inline int next_ticket(void) {
  static int ticket;
  return ++ticket;
}
inline int doubled(int value) { return 2 * value; }
