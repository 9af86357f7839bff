void squares(int a[], int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] + a[i];
}

// An element, at the closing brace.
// $ darn fix {} --call 'squares({3, 5, 7}, 3)' --at 4 --set 'a[2]=49'
// says: `a[2]` is 14 and should be 49
// says: a[i] * a[i];
