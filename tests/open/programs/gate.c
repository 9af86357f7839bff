#include <stdio.h>

enum state { CLOSED, OPEN, LOCKED };
struct gate {
  enum state state;
  int uses;
};

void open_gate(struct gate *gate) {
  if (gate->state == CLOSED)
    gate->state = OPEN;
  gate->uses++;
}
void close_gate(struct gate *gate) {
  if (gate->state == OPEN)
    gate->state = CLOSED;
}
void toggle_lock(struct gate *gate) {
  if (gate->state != OPEN)
    gate->state = gate->state == LOCKED ? CLOSED : LOCKED;
}

int main(void) {
  struct gate gate = {CLOSED, 0};
  for (int i = 0; i < 60; i++) {
    open_gate(&gate);
    close_gate(&gate);
    if (i % 3)
      toggle_lock(&gate);
  }
  printf("%d\n", gate.uses);
  return 0;
}
