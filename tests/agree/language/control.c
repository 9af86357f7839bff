#include <stdio.h>

#define UNTIL(test) for (; !(test);)
#define FROM(start) for (start;;)
#define STEP(step) for (;; step)

static const char *kind(long value) {
  switch (value) {
  default:
    return "other";
  case -1:
  case 1L << 40:
    return "odd";
  case 'a' ... 'z':
    return "letter";
  }
}

static int unrolled(int count) {
  int done = 0;
  switch (count % 3) {
  case 0:
    do {
      done++;
      __attribute__((fallthrough));
    case 2:
      done++;
    case 1:
      done++;
    } while ((count -= 3) > 0);
  }
  return done;
}

int main(void) {
  int index = 0;
  UNTIL(index == 3) index++;
  FROM(index *= 2) if (++index > 8) break;
  STEP(index += 10) if (index > 30) break;
  for (; index < 45; index++)
    continue;
  for (int other = 0;; other++)
    if (other == 2)
      goto inside;
  while (index < 50) {
    index += 100;
  inside:
    index++;
  }
again:
  if (--index > 140)
    goto again;
  printf("%d %d %s %s %s\n", index, unrolled(7), kind(1L << 40), kind('q'), kind(0));
  if (index)
    goto end;
  puts("skipped");
end:
}
