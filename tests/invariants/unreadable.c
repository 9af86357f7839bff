// Values that are not set, freed, null or huge are left out, and never stop the run.
// $ darn invariants {} --stdin /dev/null
// says: return == 2
#include <stdlib.h>

struct node {
  int value, unset;
  unsigned flag : 1;
  struct node *next;
  struct { char name[4]; double weight; } items[2];
};
int huge[1000000], grid[3][3];

int look(struct node *n, int *gone, char *open, int (*callback)(void)) { return 2; }
void touch(int i) { huge[i] = grid[i % 3][0] = 1; }
struct node make(int value) { return (struct node){.value = value, .flag = 1}; }
void leave(void) { exit(0); }

int main(void) {
  char open[2] = {'a', 'b'};
  int *gone = malloc(sizeof *gone), round = 0;
  free(gone);
again:;
  struct node n;
  n.value = make(rand() % 50 + 10).value;
  look(round % 2 ? &n : NULL, gone, open, rand);
  touch(round);
  if (++round < 20)
    goto again;
  leave();
}
