// The largest gap, half-written: nothing finds the least number yet.
// input: 5 1..50 1..50 1..50 1..50 1..50
// watch: max
// bug: i = 0; => i = 1;
// unwritten: min = a[i] < min ? a[i] : min;
#include <stdio.h>

int main(void) {
  int a[10], n, max = 0, min = 100;
  scanf("%d", &n);
  for (int k = 0; k < n; k++)
    scanf("%d", &a[k]);
  for (int i = 0; i < n; i++) {
    if (a[i] > max)
      max = a[i];
    min = a[i] < min ? a[i] : min;
  }
  printf("%d\n", max - min);
  return 0;
}
