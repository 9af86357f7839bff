// Measures recording, seeking and slicing on the first ten million steps of a program.
#include "front/front.h"
#include "trace/trace.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum { STEPS = 10000000, SLICE_STEPS = 100000, ROUNDS = 5, SEEKS = 40 };

static double processor_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

// Each figure is the least of several rounds, which leaves out other work on the host.
static void keep_least(double *least, double start) {
  *least = MIN(*least, (processor_seconds() - start) * 1000);
}

static double slowest_seek(Recording *recording) {
  double slowest = 0;
  GRand *random = g_rand_new_with_seed(1);
  for (int seek = 0; seek < SEEKS; seek++) {
    int32_t from = g_rand_int_range(random, 0, STEPS);
    int32_t to = g_rand_int_range(random, 0, STEPS);
    double least = G_MAXDOUBLE;
    for (int round = 0; round < 3; round++) {
      trace_seek(recording, from);
      double start = processor_seconds();
      trace_seek(recording, to);
      keep_least(&least, start);
    }
    slowest = MAX(slowest, least);
  }
  g_rand_free(random);
  return slowest;
}

static double slice_time(Vm *vm, const Code *code) {
  RunSetup setup = {.input = bytes_of(""), .steps = SLICE_STEPS};
  Criterion criterion = {.kind = SLICE_OF_FAULT, .with_potential = true};
  double least = G_MAXDOUBLE;
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Arena) arena = arena_new();
    Diag diag;
    double start = processor_seconds();
    if (!trace_slice(arena, vm, code, &setup, &criterion, &diag))
      g_error("%s", diag.message);
    keep_least(&least, start);
  }
  return least;
}

static void measure(const char *name, Vm *vm, const Code *code) {
  RunSetup setup = {.input = bytes_of(""), .steps = STEPS};
  g_autoptr(Recording) recording = NULL;
  double plain = G_MAXDOUBLE;
  double recorded = G_MAXDOUBLE;
  for (int round = 0; round < ROUNDS; round++) {
    g_clear_pointer(&recording, trace_recording_free);
    double start = processor_seconds();
    vm_start(vm, code, &setup);
    vm_run(vm, NULL);
    keep_least(&plain, start);
    start = processor_seconds();
    recording = trace_record(vm, code, &setup);
    keep_least(&recorded, start);
  }
  if (trace_ending(recording)->steps != STEPS)
    g_error("%s ends before step %d", name, STEPS);
  double seek = slowest_seek(recording);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%-12s run %5.1f ms, recorded %.2fx; peak %3.0f MB; slowest seek %4.1f ms; "
         "slice of %d steps %.0f ms\n",
         name, plain, recorded / plain, (double)usage.ru_maxrss * 1024 / 1e6, seek, SLICE_STEPS,
         slice_time(vm, code));
}

int main(int count, char **words) {
  Diag diag = {.message = "name one C file that compiles"};
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Front) front = front_new(NULL);
  g_autoptr(Sources) sources = count == 2 ? front_read(NULL, (void *)(words + 1), &diag) : NULL;
  g_autoptr(Program) program = sources ? front_parse(front, sources, NULL) : NULL;
  const Code *code = program ? vm_compile(arena, program, &diag) : NULL;
  g_autoptr(Vm) vm = code ? vm_new(&VM_DEFAULT_LIMITS, &diag) : NULL;
  if (!vm)
    g_error("%s", diag.message);
  g_autofree char *name = g_path_get_basename(words[1]);
  measure(name, vm, code);
  return 0;
}
