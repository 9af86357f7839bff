// The largest gap between two of the numbers.
// input: 6 -20..40 -20..40 -20..40 -20..40 -20..40 -20..40
// watch: max min gap
// bug: max = a[0] => max = 30
// bug: min = a[0] => min = 0
// bug: i = 1; => i = 2;
// bug: i = 1; i < n; => i = 1; i < n - 1;
#include <stdio.h>

int main(void) {
  int a[10], n, max, min, gap;
  scanf("%d", &n);
  for (int k = 0; k < n; k++)
    scanf("%d", &a[k]);
  max = a[0];
  min = a[0];
  for (int i = 1; i < n; i++) {
    if (a[i] > max)
      max = a[i];
    if (a[i] < min)
      min = a[i];
  }
  gap = max - min;
  printf("%d\n", gap);
  return 0;
}
