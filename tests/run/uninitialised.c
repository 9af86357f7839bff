// The mark travels through the sum, and is an error only at the branch.
// twin: int sum; => int sum = 0;
int main(void) {
  int sum;
  for (int i = 0; i < 3; i++)
    sum += i;
  if (sum > 3) // finds: uninitialised
    return 1;
  return 0;
}
