// says: True but for a few rows
// says: such as x = 3, y = 5, z = 5: larger(3, 5) = 5, larger(5, 3) = 3
// $ darn laws {} --top 1
int larger(int a, int b) {
  if (a == 5 && b == 3)
    return b;
  return a > b ? a : b;
}
