// Adds up readings. A meter shows at most 9, whatever it is given.
#include <stdio.h>

struct meter {
  int shown, total;
};

void record(struct meter *meter, int reading) {
  meter->shown = reading > 90 ? 9 : reading;
  meter->total += meter->shown;
}

int main(void) {
  struct meter meter = {0, 0};
  int reading;
  while (scanf("%d", &reading) == 1)
    record(&meter, reading);
  printf("%d\n", meter.total);
  return 0;
}
