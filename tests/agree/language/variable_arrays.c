#include <stdio.h>
#include <stdlib.h>

static int sum(int rows, int columns, const int table[rows][columns]) {
  int total = 0;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      total += table[row][column];
  return total + (int)sizeof *table;
}

static int first(int count, int values[static count]) { return values[0]; }

int main(void) {
  int rows = 2, columns = 3;
  int table[rows][columns++], mixed[4][rows][5];
  typedef double Row[columns];
  columns = 100;
  Row row, pair[2];
  printf("%zu %zu %zu %zu\n", sizeof table, sizeof table[0], sizeof mixed, sizeof mixed[0][0]);
  printf("%zu %zu %zu\n", sizeof(Row), sizeof row, sizeof pair);
  for (int index = 0; index < 6; index++)
    table[index / 3][index % 3] = index;
  printf("%d %d\n", sum(rows, 3, table), first(3, table[1]));
  printf("%zu %zu %zu\n", sizeof(long[rows][3]), sizeof(char *[rows]), sizeof(Row[rows]));
  int (*grid)[rows] = malloc(sizeof(int[columns][rows]));
  grid[99][1] = 5;
  printf("%d %d\n", ((int (*)[columns])grid)[1][99], (int)(&grid[7] - grid));
  free(grid);
  for (int size = 1; size < 4; size++) {
    char text[size + 1];
    __typeof__(text) twin;
    printf("%zu %zu\n", sizeof text, sizeof twin);
  }
  return 0;
}
