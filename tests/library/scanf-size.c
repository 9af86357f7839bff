// $ darn run {}
// twin: "%f" => "%lf"
// says: use `%lf` to read `double`
#include <stdio.h>

int main(void) {
  double price;
  sscanf("1.5", "%f", &price); // finds: bad-format
}
