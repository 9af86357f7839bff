// The largest of n numbers, none of them negative. There is no main: use --call.
int largest(int *a, int n) {
  int max = 0;
  for (int i = 1; i < n; i++)
    if (a[i] > max)
      max = a[i];
  return max;
}
