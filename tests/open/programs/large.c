#include <stdlib.h>

struct node {
  int key;
  struct node *next;
};

int table[1000][1000];

int main(void) {
  table[999][998] = 7;
  int numbers[10000];
  for (int i = 0; i < 10000; i++)
    numbers[i] = 3 * i;
  struct node *list = NULL;
  for (int i = 0; i < 500; i++) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){i, list};
    list = node;
  }
  return 0;
}
