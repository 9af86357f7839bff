int largest(int a[], int n) {
  int max = 0;
  for (int i = 1; i < n; i++) {
    if (a[i] > max)
      max = a[i];
  }
  return max;
}

// With --call, `return` needs no line.
// $ darn fix {} --call 'largest({9, 5, 6, 2}, 4)' --set return=9
// says: `largest` should return 9
// says: +   for (int i = 0; i < n; i++) {
