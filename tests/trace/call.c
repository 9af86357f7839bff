// $ darn run {} --call 'largest({9, 5, 6}, COUNT)'
// $ darn run {} --call 'shout("a, b)")' --format json
// $ darn run {} --call 'corner({{1, 2}, {3, 4}}, {{5}, {6, 7}}, {8, 9})'
// $ darn run {} --call 'shout("quiet")'
// $ darn trace {} --call 'largest({9, 5}, 2)'
// $ darn run {} --call 'largest({9}, 1, 2)'
// $ darn run {} --call 'smallest()'
// $ darn run {} --call 'largest({9, 1'
// $ darn run {}
// says: text = "Quiet"
// says: its functions are
#define COUNT 3
typedef struct { int x, y; } Point;

static int largest(const int *a, int n) {
  int max = a[0];
  for (int i = 1; i < n; i++)
    if (a[i] > max)
      max = a[i];
  return max;
}

void shout(char *text) { text[0] -= 'a' - 'A'; }

Point corner(int grid[][2], int **rows, Point p) { return (Point){grid[1][1] + p.x, rows[1][1]}; }
