int total(int a[], int n) {
  int sum = 0;
  for (int i = 0; i <= n; i++)
    sum += a[i]; // finds: out-of-bounds
  return sum;
}

// The run never reaches the line, so the patch must first get it there.
// $ darn fix {} --call 'total({4, 7, 3}, 3)' --at 5 --set sum=14
// says: The run stops before that visit
// says: +   for (int i = 0; i < n; i++)
