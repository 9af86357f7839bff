// Advises an aircraft that rises 100 feet a second whether to pass over or under another.
#include <stdio.h>

int main(void) {
  int own_alt, other_alt, seconds;
  if (scanf("%d %d %d", &own_alt, &other_alt, &seconds) != 3)
    return 1;
  for (int i = 0; i < seconds; i++)
    own_alt -= 100;

  // The instrument reads 10 feet low.
  own_alt = own_alt + 10;
  if (own_alt < other_alt)
    puts("under");
  else
    puts("over");
  return 0;
}
