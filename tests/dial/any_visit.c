int triangle(int n) {
  int sum = 0;
  for (int i = 1; i < n; i++)
    sum += i;
  return sum;
}

// The patched loop has the value at its sixth visit; the original has only five.
// $ darn fix {} --call 'triangle(5)' --at 3 --visit 5 --set sum=15
// says: +   for (int i = 1; i <= n; i++)
