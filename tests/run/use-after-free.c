// twin: return job->id => return id
#include <stdlib.h>

struct job {
  int id;
};

int main(void) {
  struct job *job = calloc(1, sizeof *job);
  int id = job->id;
  free(job);
  return job->id; // finds: use-after-free
}
