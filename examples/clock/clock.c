// Reads a number of seconds, and prints it as hours, minutes and seconds.
#include <stdio.h>

int main(void) {
  int n, hours, rest, mins, secs;
  if (scanf("%d", &n) != 1)
    return 1;

  hours = n / 3600;
  rest = n % 3600;
  mins = n / 60;
  secs = rest % 60;

  printf("%02d:%02d:%02d\n", hours, mins, secs);
  return 0;
}
