#include <stdio.h>
#include <string.h>

typedef int Operation(int, int);
static Operation add, multiply;
static int add(int left, int right) { return left + right; }
static int multiply(int left, int right) { return left * right; }
static int (*choose(char sign))(int, int) { return sign == '+' ? add : &multiply; }
static int apply(Operation operation, int value) { return (**operation)(value, value); }

static const struct { const char *name; Operation *run; } table[] = {{"add", add}, {"mul", multiply}};

int main(void) {
  for (int index = 0; index < 2; index++)
    printf("%s %d\n", table[index].name, table[index].run(3, 4));
  int (*loose)() = choose('*');
  size_t (*measure)(const char *) = strlen;
  int (*print)(const char *, ...) = printf;
  print("%d %d %d %zu\n", choose('+')(1, 2), apply(multiply, 5), loose(2, 9), measure("four"));
  print("%d %d\n", loose == multiply, !choose('+'));
  return 0;
}
