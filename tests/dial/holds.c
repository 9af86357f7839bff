int largest(int a[], int n) {
  int max = 0;
  for (int i = 1; i < n; i++) {
    if (a[i] > max)
      max = a[i];
  }
  return max;
}

// A value that is there already.
// $ darn fix {} --call 'largest({9, 5, 6, 10}, 4)' --at 3 --visit 2 --set max=5
// says: That holds already.
// says: There is nothing to fix.
