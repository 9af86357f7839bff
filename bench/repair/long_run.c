// A long run whose mistake shows only at its end, for a manipulation 100,000 steps in.
// input: 25000
// bug: day <= days => day < days
// bug: total + rain => total + rain + 1
// bug: rain * 13 => rain * 31
#include <stdio.h>

int main(void) {
  int days, rain = 7, total = 0;
  scanf("%d", &days);
  for (int day = 1; day <= days; day++) {
    rain = (rain * 13 + day) % 101;
    total = total + rain;
  }
  printf("%d\n", total);
  return 0;
}
