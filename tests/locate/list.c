// Pointers, the heap and recursion.
// $ darn locate {} --method regression --top 4
// test: "0\n" => "0\n"
// test: "3\n" => "6\n"
// says: if `node->value` were
// twin: value = n - 1 => value = n
#include <stdio.h>
#include <stdlib.h>

struct node {
  int value;
  struct node *next;
};

static int total(const struct node *list) {
  return list ? list->value + total(list->next) : 0;
}

int main(void) {
  struct node *list = NULL;
  int n;
  for (scanf("%d", &n); n > 0; n--) {
    struct node *node = malloc(sizeof *node);
    node->value = n - 1;
    node->next = list;
    list = node;
  }
  printf("%d\n", total(list));
}
