// A product of matrices: two-dimensional indexing and floating point.
#include <stdio.h>

enum { SIZE = 280 };

static double left[SIZE][SIZE], right[SIZE][SIZE], product[SIZE][SIZE];

int main(void) {
  for (int row = 0; row < SIZE; row++) {
    for (int column = 0; column < SIZE; column++) {
      left[row][column] = (row + column) % 7;
      right[row][column] = row * column % 5;
    }
  }
  for (int row = 0; row < SIZE; row++)
    for (int column = 0; column < SIZE; column++)
      for (int k = 0; k < SIZE; k++)
        product[row][column] += left[row][k] * right[k][column];
  double trace = 0;
  for (int i = 0; i < SIZE; i++)
    trace += product[i][i];
  printf("%.1f\n", trace);
  return 0;
}
