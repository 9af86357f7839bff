// Bubble sort.
// input: 5 1..50 1..50 1..50 1..50 1..50
// watch: a
// bug: a[j + 1] = held => a[j + 1] = a[j]
// bug: j = 0; => j = 1;
#include <stdio.h>

int main(void) {
  int a[10], n;
  scanf("%d", &n);
  for (int k = 0; k < n; k++)
    scanf("%d", &a[k]);
  for (int i = 1; i < n; i++) {
    for (int j = 0; j < n - i; j++) {
      if (a[j] > a[j + 1]) {
        int held = a[j];
        a[j] = a[j + 1];
        a[j + 1] = held;
      }
    }
  }
  for (int k = 0; k < n; k++)
    printf("%d\n", a[k]);
  return 0;
}
