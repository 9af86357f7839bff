// The source is on the host's disk, but it was not handed over.
// $ darn run {}
// $ darn run {} --file file-not-given.c
// says: first byte /
#include <stdio.h>

int main(void) {
  FILE *file = fopen("file-not-given.c", "r");
  printf("first byte %c\n", fgetc(file)); // finds: null-pointer
}
