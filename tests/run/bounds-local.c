// twin: i <= 5 => i < 5
int main(void) {
  int squares[5];
  for (int i = 0; i <= 5; i++)
    squares[i] = i * i; // finds: out-of-bounds
  return squares[0];
}
