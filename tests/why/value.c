// $ darn why {} --call 'largest({5, 9, 6}, 3)' --at 16 --value max
// $ darn why {} --call 'largest({5, 9, 6}, 3)' --at 16 --value max --direct
// $ darn why {} --call 'largest({5, 9}, 2)' --at 13
// $ darn why {} --call 'largest({5}, 1)' --at 16 --value max --direct --format json
// $ darn why {} --call 'largest({5}, 1)' --at 16 --value i
// $ darn why {} --call 'largest({5}, 1)' --at 16 --value 'a[7]'
// says: could have changed it
// says: the variables there are
int largest(const int *a, int n) {
  int max = a[0], passes = 0;
  for (int i = 1; i < n; i++) {
    if (a[i] > max)
      max = a[i];
    passes++;
  }
  return max;
}
