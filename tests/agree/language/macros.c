// flags: -DSCALE=3
#include <stdio.h>

#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define JOIN(a, b) a##b
#define SQUARE(x) x * x
#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)
#define COLOURS(X) X(red) X(green)
#define AS_ENUM(name) JOIN(colour_, name),
#define AS_NAME(name) #name,
#define BEGIN {
#define END }
#define SWAP(a, b) do { int held = a; a = b; b = held; } while (0)

enum { COLOURS(AS_ENUM) COUNT };
static const char *const names[] = {COLOURS(AS_NAME)};

int main(void) BEGIN
  int JOIN(val, ue) = SQUARE(1 + 2), other = SCALE;
  if (value > other)
    SWAP(value, other);
  else
    SAY("never");
#if SCALE > 2 && defined(TEXT)
  SAY("%d %d %s %s", value, other, EXPANDED(SCALE), names[colour_green]);
#else
  this isn't C
#endif
  SAY("done");
  return COUNT - 2;
END
