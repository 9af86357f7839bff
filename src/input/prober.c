// Runs probes side by side. Each job has its own machine or sandbox, made when first needed, and
// its own thread, because a sandbox dies with the thread that started it.
#include "input/probe.h"

typedef struct {
  Prober *prober;
  Arena *arena;
  Vm *vm;
  Runner *runner;
  GThread *thread; // NULL for the first job, which runs on the caller's
  GAsyncQueue *requests;
  bool has_failed;
  Diag diag;
} Job;

struct Prober {
  const InputQuery *query;
  Job *jobs;
  GAsyncQueue *finished;
};

static void run_probe(Job *job, Probe *probe) {
  const InputQuery *query = job->prober->query;
  if (!job->arena) {
    job->arena = arena_new();
    if (query->code)
      job->vm = vm_new(&query->limits, &job->diag);
    else
      job->runner = runner_new(query);
  }
  Deadline deadline;
  deadline_start(&deadline, probe->seconds, query->deadline);
  if (job->vm)
    probe->outcome = machine_probe(job->arena, job->vm, query, probe->input, &deadline);
  else
    job->has_failed = !job->runner || !runner_probe(job->arena, job->runner, probe->input,
                                                    &deadline, &probe->outcome, &job->diag);
}

// The job itself, in place of a probe, asks the thread to end.
static void *serve(void *context) {
  Job *job = context;
  for (void *request; (request = g_async_queue_pop(job->requests)) != job;) {
    run_probe(job, request);
    g_async_queue_push(job->prober->finished, job);
  }
  return NULL;
}

Prober *prober_new(const InputQuery *query) {
  Prober *prober = g_new(Prober, 1);
  *prober = (Prober){query, g_new0(Job, query->jobs), g_async_queue_new()};
  for (uint32_t i = 0; i < query->jobs; i++)
    prober->jobs[i].prober = prober;
  return prober;
}

void prober_free(Prober *prober) {
  for (Job *job = prober->jobs; job < prober->jobs + prober->query->jobs; job++) {
    g_clear_pointer(&job->runner, runner_free);
    if (job->thread) {
      g_async_queue_push(job->requests, job);
      g_thread_join(job->thread);
      g_async_queue_unref(job->requests);
    }
    g_clear_pointer(&job->vm, vm_free);
    g_clear_pointer(&job->arena, arena_free);
  }
  g_async_queue_unref(prober->finished);
  g_free(prober->jobs);
  g_free(prober);
}

bool prober_run(Prober *prober, Probe *probes, uint32_t count, Diag *diag) {
  for (uint32_t i = 1; i < count; i++) {
    Job *job = &prober->jobs[i];
    if (!job->thread) {
      job->requests = g_async_queue_new();
      job->thread = g_thread_new("probe", serve, job);
    }
    g_async_queue_push(job->requests, &probes[i]);
  }
  run_probe(prober->jobs, probes);
  for (uint32_t i = 1; i < count; i++)
    g_async_queue_pop(prober->finished);
  for (uint32_t i = 0; i < count; i++) {
    if (prober->jobs[i].has_failed) {
      *diag = prober->jobs[i].diag;
      return false;
    }
  }
  return true;
}

Vm *prober_machine(const Prober *prober) {
  return prober->jobs->vm;
}
