# gcc is the oracle: the emitted assertions compile and hold, and catch a fault put in afterwards.
# says: assert(s->count == orig_s_count + 1)
# says: the assertions hold
# says: the fault is caught
cat >stack.c <<'END'
#include <assert.h>
#include <stdlib.h>
struct stack { int items[4], count; };
int push(struct stack *s, int value) {
#ifdef CHECKED
#include "entry.h"
#endif
  int result = s->count < 4;
  if (s->count < 4)
    s->items[s->count++] = value + FAULT;
#ifdef CHECKED
#include "exit.h"
#endif
  return result;
}
int main(void) {
  struct stack s = {0};
  for (int i = 0; i < 300; i++)
    if (push(&s, rand() % 1000 - 500) == 0)
      s.count = rand() % 4;
}
END
darn invariants stack.c -DFAULT=0 --stdin /dev/null --emit assert | tee all.txt
sed -n '/^.. push, on entry/,/^$/p' all.txt >entry.h
sed -n '/^.. push, at exit/,/^$/p' all.txt >exit.h
gcc -Wall -Werror -DCHECKED -DFAULT=0 stack.c -o sound && ./sound && echo the assertions hold
gcc -DCHECKED -DFAULT=1 stack.c -o faulty && (./faulty || echo the fault is caught) 2>/dev/null
