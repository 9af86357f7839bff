// The address is inside `grid`, but outside its row.
// twin: column = 3 => column = 2
int grid[2][3];

int main(void) {
  int column = 3;
  return grid[0][column]; // finds: out-of-bounds
}
