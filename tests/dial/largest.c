int largest(int a[], int n) {
  int max = 0;
  for (int i = 1; i < n; i++) {
    if (a[i] > max)
      max = a[i];
  }
  return max;
}

// JDial's first example, on code with no `main`. After one pass `max` should be 9, though the
// result is right.
// $ darn fix {} --call 'largest({9, 5, 6, 10}, 4)' --at 3 --visit 2 --set max=9
// says: `max` is 5 and should be 9
// says: +   for (int i = 0; i < n; i++) {
// says: Distance: syntactic
