#include <complex.h>
#include <stdio.h>

struct wave { int tag; float complex value; };

static double complex start = 1.5 - 2 * I;
static double complex table[] = {1, I, CMPLX(3, 4)};

static void show(double complex z) { printf("%.17g%+.17gi\n", creal(z), cimag(z)); }
static void rounded(double complex z) { printf("%.9f%+.9fi\n", creal(z), cimag(z)); }
static double complex square(double complex z) { return z * z; }

int main(void) {
  double complex z = start, w = table[2];
  show(z + w), show(z - w), show(z * w), show(z / w), show(w / z), show(2.0 / w);
  show(-z), show(conj(z)), show(2.5 - z), show(z / 4), show(3 * z), show(square(table[1]));
  struct wave wave = {1, 2};
  int index = 0;
  wave.value *= w;
  table[index++] += wave.value;
  __imag__ z = 7;
  show(table[0]), show(z), show(index ? z : 1);
  double real = z;
  real *= w;
  long double complex wide = (long double complex)z * w;
  printf("%g %d %Lg %zu %zu\n", real, (int)w, cimagl(wide), sizeof z, sizeof(float complex));
  printf("%d %d %d %d %d\n", z == z, z != w, table[1] == 0, !table[1], table[1] && index);
  for (z = 2 * I; z; z -= I)
    index++;
  printf("%d %g %.9f\n", index, cabs(w), carg(w));
  rounded(cexp(w)), rounded(clog(w)), rounded(csqrt(-w)), rounded(csqrt(-4)), rounded(cpow(w, 2.5));
  return 0;
}
