#include <stdlib.h>

struct node { int key; struct node *next; };

struct node *pair(int first, int second) {
  struct node *p = calloc(1, sizeof *p);
  p->next = calloc(1, sizeof *p);
  p->key = first;
  p->next->key = first;
  return p;
}

// A member on the heap, two pointers away.
// $ darn fix {} --call 'pair(14, 37)' --at 10 --set 'p->next->key=37'
// says: +   p->next->key = second;
