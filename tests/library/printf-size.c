// $ darn run {}
// twin: %d => %lld
// says: use `%lld`
#include <stdio.h>

int main(void) {
  for (long long power = 1000; power < 10000000000000; power *= 1000)
    printf("%d\n", power); // finds: bad-format
}
