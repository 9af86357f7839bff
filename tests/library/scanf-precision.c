// $ darn run {}
// twin: %.2f => %f
// says: takes no precision
#include <stdio.h>

int main(void) {
  float price;
  sscanf("1.5", "%.2f", &price); // finds: bad-format
}
