// $ darn run {}
// twin: {1, 9, 4} => {1, 4, 9}
// says: `sorted[i]` is 4
#include <assert.h>

int main(void) {
  int sorted[] = {1, 9, 4};
  for (int i = 1; i < 3; i++)
    assert(sorted[i - 1] <= sorted[i]); // finds: assertion
}
