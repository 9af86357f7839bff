#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
  printf("%*d|%-*d|%*d|%.*f|%.*s|%.*s|\n", 5, 1, 5, 2, -5, 3, 2, 3.14159, 2, "abc", -1, "abc");
  printf("%2$s %1$s %3$*4$d\n", "world", "hello", 7, 3);
  printf("%lld %llu %zu %td %jd\n", LLONG_MIN, ULLONG_MAX, sizeof 1, (long)-1, (intmax_t)9);
  printf("%" PRId64 " %" PRIu8 " %" PRIX32 "\n", INT64_MAX, UINT8_MAX, UINT32_C(48879));
  printf("100%% %c|\n", 0);

  // Slips that real programs make and glibc forgives.
  printf("%d %u %x %c\n", strlen("four"), -1, -1, 65L);
  printf("50%\n");
  printf("extra\n", 1, 2);

  int count;
  char small;
  printf("abc%n%hhn\n", &count, &small);
  printf("%d %d\n", count, small);

  char unterminated[3] = "abc";
  printf("%.3s\n", unterminated);

  char text[16];
  printf("%d ", snprintf(text, 5, "%d", 1234567));
  printf("%s %d\n", text, snprintf(NULL, 0, "%1000d", 1));
  printf("%d ", sprintf(text, "%s-%03d", "id", 7));
  puts(text);
  char *made;
  printf("%d ", asprintf(&made, "%400s", "end"));
  puts(made + 395);
  free(made);

  errno = ENOENT;
  printf("%m\n");
  perror("opening");
  fprintf(stderr, "%s\n", "to the error stream");
  printf("%d\n", puts("three"));
  printf("%d\n", putchar(300));
  printf("%zu\n", fwrite("abcdef", 2, 3, stdout));
}
