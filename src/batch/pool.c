// The processes that examine submissions, and their caps. Each is a fork, so it starts with
// libclang loaded and the tests read.
#include "batch/examine.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 50, RECORD_FILE = 3, WINDING_UP_SECONDS = 3 };

typedef struct {
  void *task;
  pid_t process;
  int pipe;
  GString *lines;
  double age; // in seconds, leaving out any for which the whole job was suspended
  bool is_too_large;
  bool is_too_old;
} Worker;

struct Pool {
  const Assignment *assignment;
  Deliver *deliver;
  void *context;
  GArray *workers;
  double checked_time;
};

// ---- The caps -----------------------------------------------------------------------------------

// Of the processor. The parser cannot be interrupted, and a search takes a moment to wind up.
static rlim_t most_seconds(const Pool *pool) {
  return (rlim_t)ceil(1.25 * pool->assignment->seconds) + WINDING_UP_SECONDS;
}

// Of the clock, for one that waits for a file system that never answers.
static double most_age(const Pool *pool) {
  return 30 * (double)most_seconds(pool);
}

// Each byte of the program's has a shadow. The machine reserves far more than it uses, so the
// kernel's limits on a process's address space are of no use.
static uint64_t most_megabytes(const Pool *pool) {
  return 1024 + (2 * pool->assignment->limits.memory >> 20);
}

static uint64_t resident_megabytes(pid_t process) {
  g_autofree char *path = g_strdup_printf("/proc/%d/statm", process);
  g_autofree char *text = NULL;
  const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
  return second ? g_ascii_strtoull(second, NULL, 10) * (uint64_t)getpagesize() >> 20 : 0;
}

static void enforce_caps(Pool *pool) {
  double elapsed = deadline_now() - pool->checked_time;
  if (elapsed * 1000 < TICK_MILLISECONDS)
    return;
  pool->checked_time += elapsed;
  for (guint index = 0; index < pool->workers->len; index++) {
    Worker *worker = &g_array_index(pool->workers, Worker, index);
    worker->age += MIN(elapsed, 1);
    worker->is_too_old = worker->age > most_age(pool);
    worker->is_too_large |= resident_megabytes(worker->process) > most_megabytes(pool);
    if (worker->is_too_old || worker->is_too_large)
      kill(worker->process, SIGKILL);
  }
}

// ---- Starting -----------------------------------------------------------------------------------

G_GNUC_NORETURN static void be_worker(const Pool *pool, const Submission *submission, pid_t parent,
                                      int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  (void)signal(SIGINT, SIG_IGN); // the parent decides what Ctrl-C ends
  (void)signal(SIGXCPU, SIG_DFL);
  setrlimit(RLIMIT_CPU, &(struct rlimit){most_seconds(pool), most_seconds(pool) + 1});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  // If the host runs out of memory first, the kernel should end this and not the batch.
  int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  dprintf(score, "1000");
  dup2(pipe, RECORD_FILE);
  int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  for (int stream = 0; stream < RECORD_FILE; stream++)
    dup2(nothing, stream);
  closefrom(RECORD_FILE + 1);
  examine(pool->assignment, submission, RECORD_FILE);
  _exit(EXIT_SUCCESS);
}

Pool *pool_new(const Assignment *assignment, Deliver *deliver, void *context) {
  (void)signal(SIGCHLD, SIG_DFL); // if it were ignored, no process's ending could be learnt
  Pool *pool = g_new(Pool, 1);
  *pool = (Pool){assignment, deliver, context, g_array_new(false, false, sizeof(Worker)),
                 deadline_now()};
  return pool;
}

bool pool_start(Pool *pool, const Submission *submission, void *task, Diag *diag) {
  int ends[2] = {-1, -1};
  pid_t parent = getpid();
  pid_t process = pipe2(ends, O_CLOEXEC) ? -1 : fork();
  if (!process)
    be_worker(pool, submission, parent, ends[1]);
  int error = errno;
  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    diag_fail(diag, DIAG_MEMORY_LIMIT, (Span){0}, "cannot start a process: %s", g_strerror(error));
    diag_help(diag, "try fewer --jobs; the results so far are kept");
    return false;
  }
  Worker worker = {.task = task, .process = process, .pipe = ends[0], .lines = g_string_new(NULL)};
  g_array_append_val(pool->workers, worker);
  return true;
}

uint32_t pool_count(const Pool *pool) {
  return pool->workers->len;
}

// ---- Ending -------------------------------------------------------------------------------------

static int reap(Worker *worker) {
  int status = 0;
  close(worker->pipe);
  while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
    continue;
  return status;
}

void pool_free(Pool *pool) {
  for (guint index = 0; index < pool->workers->len; index++) {
    Worker *worker = &g_array_index(pool->workers, Worker, index);
    kill(worker->process, SIGKILL);
    reap(worker);
    g_string_free(worker->lines, true);
  }
  g_array_unref(pool->workers);
  g_free(pool);
}

static json_t *last_record(const GString *lines) {
  const char *end = memrchr(lines->str, '\n', lines->len);
  const char *before = end ? memrchr(lines->str, '\n', (size_t)(end - lines->str)) : NULL;
  const char *begin = before ? before + 1 : lines->str;
  return end ? json_loadb(begin, (size_t)(end - begin), JSON_ALLOW_NUL, NULL) : NULL;
}

// Returns whether the submission is to blame, so that it would end the same way again.
static bool explain_ending(const Pool *pool, const Worker *worker, int status, Diag *cause) {
  int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (worker->is_too_large)
    return !diag_fail(cause, DIAG_MEMORY_LIMIT, (Span){0},
                      "examining it took more than %" PRIu64 " MB of memory", most_megabytes(pool));
  if (worker->is_too_old)
    return diag_fail(cause, DIAG_TIME_LIMIT, (Span){0}, "examining it hung for %g s",
                     most_age(pool));
  if (number == SIGXCPU)
    return !diag_fail(cause, DIAG_TIME_LIMIT, (Span){0},
                      "examining it went on past the limit of %g s", pool->assignment->seconds);
  if (!number || number == SIGSEGV || number == SIGBUS || number == SIGABRT || number == SIGILL ||
      number == SIGFPE || number == SIGTRAP)
    return !diag_fail(cause, DIAG_ABORT, (Span){0}, "darn itself crashed on it (%s)",
                      number ? g_strsignal(number) : "it exited early");
  return diag_fail(cause, DIAG_ABORT, (Span){0},
                   "its process was ended from outside (%s), perhaps for lack of memory",
                   g_strsignal(number));
}

static bool finish(Pool *pool, Worker worker) {
  int status = reap(&worker);
  json_t *record = last_record(worker.lines);
  g_string_free(worker.lines, true);
  Diag cause;
  bool has_ended_well = !status && record;
  bool is_final = has_ended_well ? class_record_status(record) != CLASS_UNFINISHED
                                 : explain_ending(pool, &worker, status, &cause);
  if (!record)
    record =
        examine_record_of(pool->assignment, is_final ? CLASS_STOPPED : CLASS_UNFINISHED, &cause);
  else if (!has_ended_well)
    class_record_cut_short(record, &cause);
  bool is_delivered = pool->deliver(pool->context, worker.task, record, is_final);
  json_decref(record);
  return is_delivered;
}

// Returns whether there may be more.
static bool take_lines(Worker *worker) {
  char chunk[64 * 1024];
  ssize_t size = read(worker->pipe, chunk, sizeof chunk);
  g_string_append_len(worker->lines, chunk, MAX(size, 0));
  return size > 0 || (size < 0 && errno == EINTR);
}

bool pool_tend(Pool *pool) {
  guint count = pool->workers->len;
  g_autofree struct pollfd *entries = g_new(struct pollfd, count);
  for (guint index = 0; index < count; index++)
    entries[index] = (struct pollfd){g_array_index(pool->workers, Worker, index).pipe, POLLIN, 0};
  poll(entries, count, TICK_MILLISECONDS);
  for (guint index = count; index-- > 0;) {
    Worker worker = g_array_index(pool->workers, Worker, index);
    if (!entries[index].revents || take_lines(&worker))
      continue;
    g_array_remove_index(pool->workers, index);
    if (!finish(pool, worker))
      return false;
  }
  enforce_caps(pool);
  return true;
}
