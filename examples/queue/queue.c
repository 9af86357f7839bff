// Queues the jobs that it reads, then does them in order.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job {
  char name[16];
  struct job *next;
};

int main(void) {
  struct job *first = NULL, **end = &first;
  char name[16];
  while (scanf("%15s", name) == 1) {
    *end = calloc(1, sizeof **end);
    strcpy((*end)->name, name);
    end = &(*end)->next;
  }
  for (int number = 1; first != NULL; number++) {
    struct job *job = first;
    printf("%d. %s\n", number, job->name);
    free(job);
    first = job->next;
  }
  return 0;
}
