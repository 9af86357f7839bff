// $ darn run {}
// twin: "%d", count => "%d", &count
// says: pass its address: `&count`
#include <stdio.h>

int main(void) {
  int count;
  scanf("%d", count); // finds: bad-format
  return count - 4;
}
