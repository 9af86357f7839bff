// The workers, and sharing a list of jobs among their threads.
#include "fix/search.h"

bool crew_start(Search *search, uint32_t most_goals, Diag *diag) {
  search->workers = ARENA_ARRAY(search->out, Worker, search->request->jobs);
  for (; search->worker_count < search->request->jobs; search->worker_count++) {
    Worker worker = {.search = search, .vm = vm_new(&search->request->limits, diag)};
    if (!worker.vm)
      break;
    worker.scratch = arena_new();
    worker.output = g_string_new(NULL);
    worker.order = ARENA_ARRAY(search->out, uint32_t, most_goals);
    for (uint32_t goal = 0; goal < most_goals; goal++)
      worker.order[goal] = goal;
    search->workers[search->worker_count] = worker;
  }
  return search->worker_count > 0;
}

void crew_stop(Search *search) {
  for (uint32_t index = 0; index < search->worker_count; index++) {
    Worker *worker = &search->workers[index];
    vm_free(worker->vm);
    g_clear_pointer(&worker->front, front_free);
    arena_free(worker->scratch);
    g_string_free(worker->output, true);
  }
}

typedef struct {
  const GPtrArray *items;
  void (*job)(Worker *worker, void *item);
  atomic_uint next;
} Jobs;

typedef struct {
  Jobs *jobs;
  Worker *worker;
  GThread *thread;
} Share;

static void *work_through(void *context) {
  const Share *share = context;
  Jobs *jobs = share->jobs;
  Worker *worker = share->worker;
  for (uint32_t index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->items->len &&
                       !deadline_passed(&worker->search->deadline);) {
    worker->work = 0;
    jobs->job(worker, jobs->items->pdata[index]);
  }
  return NULL;
}

void crew_share(Search *search, const GPtrArray *items, uint32_t least_share,
                void (*job)(Worker *worker, void *item)) {
  Jobs jobs = {items, job, 0};
  uint32_t threads = CLAMP(items->len / least_share, 1, search->worker_count);
  g_autofree Share *shares = g_new0(Share, threads);
  for (uint32_t index = 1; index < threads; index++) {
    shares[index] = (Share){&jobs, &search->workers[index], NULL};
    shares[index].thread = g_thread_try_new("fix", work_through, &shares[index], NULL);
  }
  work_through(&(Share){&jobs, search->workers, NULL});
  for (uint32_t index = 1; index < threads; index++)
    if (shares[index].thread)
      g_thread_join(shares[index].thread);
}
