#include <stdio.h>

enum colour { RED, GREEN = 5, BLUE, DARK = -2 };
enum flags { LOW = 1, HIGH = 1u << 31 };

int main(void) {
  _Bool truth = 256;
  signed char tiny = (signed char)200;
  unsigned char byte = 200;
  unsigned short half = 65535;
  unsigned word = 1;
  long long big = -5;
  float single = 1.0f / 3;
  long double extended = 1.0L / 3;
  printf("%d %d %d %d\n", truth, tiny, byte + byte, half + 1);
  printf("%d %d %u %lld\n", -1 < word, big < word, -word, big / word);
  printf("%.10f %.10f %.20Lf\n", single * 3, single + 0.1, extended * single);
  byte += 100;
  tiny *= 1.5;
  word -= 2;
  truth--;
  big >>= 1;
  printf("%d %d %u %d %lld\n", byte, tiny, word, truth, big);
  printf("%d %d %d %lu\n", -7 / 2, -7 % 2, ~byte, 1ul << 63);
  printf("%g %zu %zu\n", truth ? 1 : 2.5, sizeof(byte + byte), sizeof(truth ? tiny : big));
  enum colour colour = BLUE;
  enum flags flags = HIGH;
  printf("%d %d %d %u\n", colour + DARK, colour - 7 < 0, flags > 0, flags | LOW);
  printf("%zu %zu %zu\n", sizeof(long double), _Alignof(long double), sizeof(unsigned short));
  return 0;
}
