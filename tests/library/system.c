// $ darn run {}
// twin: "date" => "pause"
#include <stdlib.h>

int main(void) {
  system("date"); // finds: unsupported
}
