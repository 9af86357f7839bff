// $ darn run {}
// twin: fclose(log); => fflush(log);
#include <stdio.h>

int main(void) {
  FILE *log = fopen("log.txt", "w");
  fclose(log);
  fputs("late", log); // finds: use-after-free
}
