// $ echo 7 8 | darn trace {} --at 21 --visit last
// $ echo 7 8 | darn trace {} --at push --visit 2 --format json
// $ echo 7 8 | darn trace {} --step 19
// says: {.key = 8, .next = &block
// says: "type": "struct node"
// says: (gone)
#include <stdio.h>
#include <stdlib.h>

struct node { int key; struct node *next; } *list;

void push(int key) {
  struct node *node = malloc(sizeof *node);
  *node = (struct node){key, list};
  list = node;
}

int main(void) {
  for (int key; scanf("%d", &key) == 1; push(key))
    printf("got %d\n", key);
  free(list);
  return list->key; // finds: use-after-free
}
