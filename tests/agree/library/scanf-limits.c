// Numbers around the point where each integer type overflows.
#include <stdio.h>

int main(void) {
  const char *texts[] = {"2147483648", "-2147483649", "+999999999999999999", "-99999999999999999",
                         "999999999999999999", "9223372036854775808", "-9223372036854775809",
                         "18446744073709551616", "-1", "000000000000000000000012"};
  for (int i = 0; i < 10; i++) {
    int plain;
    long wide;
    unsigned long positive;
    sscanf(texts[i], "%d", &plain);
    sscanf(texts[i], "%ld", &wide);
    sscanf(texts[i], "%lu", &positive);
    printf("%d %ld %lu\n", plain, wide, positive);
  }
}
