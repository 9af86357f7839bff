// C11 and the GNU extensions that ordinary programs use.
#include <stdalign.h>
#include <stdio.h>

typedef unsigned char Byte;
struct box { int value; };
#define NAME(x)                                                                                \
  _Generic((x), int: "int", long: "long", long long: "long long", Byte: "byte", char *: "text", \
           const char *: "fixed", struct box: "box", default: "more")
#define LARGER(a, b) ({ __typeof__(a) left = (a); __auto_type right = (b); left > right ? left : right; })

_Static_assert(sizeof(int) == 4, "int");
static _Thread_local int shared = _Generic(1.0f, double: 1, float: 2);
static inline int next(void) { return shared++; }
static int popcount(unsigned bits) { return __builtin_popcount(bits); }

int main(void) {
  const char *fixed = "";
  struct box box = {1};
  printf("%s %s %s %s\n", NAME(1), NAME(1L), NAME(1LL), NAME((Byte)1));
  printf("%s %s %s %s\n", NAME("a"), NAME(fixed), NAME(box), NAME(1.0));
  printf("%d\n", LARGER(next(), 1));
  printf("%d\n", next() ?: 9);
  printf("%d %d\n", (shared - 4) ?: 9, __extension__ 5);
  alignas(16) char aligned[3];
  printf("%zu %zu\n", alignof(double), sizeof aligned);
  if (__builtin_expect(shared == 4, 1))
    __builtin_printf("%d %d\n", __builtin_abs(-3), (int)__builtin_strlen("abc"));
  printf("%d %d %f\n", __builtin_types_compatible_p(int, long), __builtin_choose_expr(0, 1.5, 2),
         __builtin_inf());
  printf("%d %d %d\n", popcount(shared + 3), __builtin_clzll(shared), __builtin_ctz(shared));
  return 0;
}
