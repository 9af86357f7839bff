// C as it was written before prototypes, which gcc 12 still accepts.
#include <stdio.h>

count;
int index = 2, y1; // the names of library functions
static twice(value) { return 2 * value; }

double mix(letter, small, ratio, text)
char letter;
short small;
float ratio;
char text[];
{
  return letter + small * ratio + text[1];
}

main(argc, argv)
char **argv;
{
  register total = twice(4);
  greet("early", 3);
  greet("again", later(1));
  printf("%d %d %.2f\n", total, argc, mix('a', 3, 1.5, "xyz"));
  printf("%d %d\n", count + index + y1, abs(-4) + atoi("12"));
  return 0;
}

void greet(char *word, int times) {
  printf("%s %d\n", word, times);
  count++;
}

later(value) {
  if (value < 0)
    return;
  return value + 40;
}
