int largest(int a[], int n) {
  int max = 0;
  for (int i = 1; i < n; i++) {
    if (a[i] > max)
      max = a[i];
  }
  return max;
}

// The same mistake, noticed only at the end.
// $ darn fix {} --call 'largest({9, 5, 6, 2}, 4)' --at 7 --set max=9
// $ darn fix {} --call 'largest({9, 5, 6, 2}, 4)' --at 3 --visit last --set max=9
// says: +   for (int i = 0; i < n; i++) {
