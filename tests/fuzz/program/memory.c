#include <stdlib.h>
#include <string.h>
struct item { int key : 5; char name[7]; struct item *next; union { long wide; float real; }; };
static int order(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static struct item copy(struct item from) { from.key++; return from; }
int table[2][4] = {{3, 1}, [1][2] = 7};
int main(void) {
  int n = 3; int rows[n][n + 1]; int *p = calloc(n, sizeof *p);
  struct item first = {1, "ab", 0}, *last = malloc(sizeof *last);
  memset(rows, 0, sizeof rows);
  *last = copy(first); first.next = last;
  p = realloc(p, 8 * sizeof(int));
  memcpy(p, table, 16); memmove(p + 1, p, 8);
  qsort(p, 4, sizeof(int), order);
  rows[1][2] = p[n] + *(int *)bsearch(&n, p, 4, 4, order);
  strncpy(last->name, first.name, 7); strcat(last->name, "c");
  n = strlen(first.next->name) + (int[]){1, 2}[1] + (p + 2 - p);
  free(last); free(p);
  return rows[1][2] + n;
}
