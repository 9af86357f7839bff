// twin: balance = -5 => balance = 5
#include <assert.h>

int main(void) {
  int balance = -5;
  assert(balance >= 0); // finds: assertion
}
