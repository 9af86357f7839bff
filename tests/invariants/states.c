// Exclusions, use cases and implications, and what is left without them.
// $ darn invariants {} --stdin /dev/null
// $ darn invariants {} --stdin /dev/null --no-split | grep -c '==>\|||'
// $ darn invariants {} --stdin /dev/null --emit dot
// $ darn invariants {} --stdin /dev/null --format json | grep -o '"kind": "[a-z-]*"' | sort -u
// $ darn invariants {} --stdin /dev/null --split 'amount > 5' | grep 'amount >'
// says: !is_opening || !is_closing
// says: only called when
// says: orig(g->is_opening) ==> g->height == orig(g->height) + amount
// says: "kind": "use-case"
#include <stdlib.h>

struct gate {
  int is_opening, is_closing, height;
};

void press(struct gate *g) {
  if (g->is_opening) {
    g->is_opening = 0;
    g->is_closing = rand() % 2;
  } else if (g->is_closing) {
    g->is_closing = 0;
  } else {
    g->is_opening = 1;
  }
}

void drive(struct gate *g, int amount) {
  if (g->is_opening)
    g->height += amount;
  else if (g->is_closing)
    g->height -= amount;
}

int speed(int amount) { return amount > 5 || rand() < 0 ? 5 : amount; }

int main(void) {
  struct gate g = {0};
  int round = 0;
again:
  if (rand() % 2)
    press(&g);
  else if (g.is_opening || g.is_closing)
    drive(&g, rand() % 40 + 20);
  speed(rand() % 12);
  if (++round < 400)
    goto again;
}
