#include "shape.h"
#include <stdio.h>

int main(void) {
  int width, height;
  scanf("%d %d", &width, &height);
  printf("%d\n%d\n", area(width, height), SIDES * width);
  return 0;
}

// One patch reaches another unit and a header, and `patch` reads its diff.
// $ darn fix {}
// $ darn fix {} --format json | python3 -c 'import json, sys; print(json.load(sys.stdin)["patches"][0]["diff"], end="")' | patch --binary -p1
// $ darn test {}
// test: "3 7\n" => "21\n12\n"
// test: "10 6\n" => "60\n40\n"
// test: "1 9\n" => "9\n4\n"
// says: patching file shape.h
// says: width * height;
