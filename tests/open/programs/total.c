int main(void) {
  int sum = 0;
  // Every number below 3.
  for (int i = 0; i < 3; i++)
    sum += i + 1;
  return 0;
}
