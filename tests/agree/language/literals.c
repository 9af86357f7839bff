#include <stddef.h>
#include <stdio.h>

static void dump(const void *data, size_t size) {
  for (size_t at = 0; at < size; at++)
    printf("%02x", ((const unsigned char *)data)[at]);
  putchar('\n');
}
#define DUMP(literal) dump(literal, sizeof literal)

int main(void) {
  printf("%d %u %ld %lu %lld\n", 017, 0xFFFFFFFF, 2147483648, 18446744073709551615u, 0b101LL);
  printf("%zu %zu %zu\n", sizeof 0x7FFFFFFF, sizeof 0x80000000, sizeof 2147483648);
  printf("%d %d %d %d %d\n", '\n', '\377', '\x41', L'\x3A9', u'\xFFFF');
  printf("%.17g %.17g %.21Lg %a\n", 0.1f, 0.1, 0.1L, 0x1.8p3);
  printf("%Lg %g %g\n", 1e4000L, .5e-3, 1e999);
  DUMP("a\0b\"\\\a\b\f\n\r\t\v\e\1772" "\xFF" "f?");
  DUMP(u8"é\u20AC");
  DUMP(L"a\x1234" L"5é\U0001F600\0z");
  DUMP(u"a\U0001F600€");
  DUMP(U"\U0001F600");
  DUMP(__func__);
  printf("%s %s %d %s\n", __FUNCTION__, __FILE__, __LINE__, &"hello"[2]);
  return 0;
}
