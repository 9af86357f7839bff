// Writing takes time too, even when each piece needs a call of its own.
// $ darn run {} --timeout 1 --max-output 1G >/dev/null 2>errors; tail -5 errors | grep -o '\[.*\]$'
// says: [time-limit]
#include <stdio.h>

int main(void) {
  for (;;)
    putchar('.'), fputc('\n', stderr);
}
