// twin: list->next->value => list->value
#include <stddef.h>

struct node {
  int value;
  struct node *next;
};

int main(void) {
  struct node only = {0, NULL};
  struct node *list = &only;
  return list->next->value; // finds: null-pointer
}
