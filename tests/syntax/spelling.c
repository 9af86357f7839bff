// $ darn fix {}
// test: "2\n" => "4\n"
// says: `#include <stdio.h>`
// says: `Int` should be spelt `int`
// says: `widht` should be spelt `width`
// says: `whlie` should be spelt `while`
// says: `totl` should be spelt `total`
// says: `prinft` should be spelt `printf`
// says: `mian` should be spelt `main`
#include <studio.h>

struct box {
  int width;
};

int mian(void) {
  struct box box;
  Int total = 0;
  scanf("%d", &box.widht);
  whlie (box.width > 0) {
    total += 2;
    box.width--;
  }
  prinft("%d\n", totl);
  return 0;
}
