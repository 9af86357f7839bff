// Everything of darn's own stops at the deadline by itself. libclang cannot be told to, and a few
// lines of macros can keep it busy for ever, so a second thread ends the process if need be.
#include "cli/cli.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static const gint64 poll_microseconds = 50 * G_TIME_SPAN_MILLISECOND;
static const double winding_up_seconds = 3;
// Less than this is the work of a read or a write, which a flood of them must pay for.
static const double shortest_wait_seconds = 0.02;
// Parsing the densest source takes about half of this for each byte.
enum { PARSING_BYTES_PER_BYTE = 256 };
static const char parsing_help[] =
    "a macro, an #include or an initializer may expand to far more than it seems";

struct Watchdog {
  Cli *cli;
  GThread *thread;
  long first_peak; // the peak survives exec, so at first it is that of whatever started darn
  GMutex mutex;    // guards the rest
  GCond wake;
  bool is_done;
  bool is_parsing;
  bool is_paused;
  double pause_time;
};

// A signal handler has no other way to its state.
static Deadline *_Atomic interruptible;
static atomic_bool was_interrupted;

static void on_interrupt(int signal_number G_GNUC_UNUSED) {
  was_interrupted = true;
  deadline_cancel(interruptible);
}

bool watchdog_was_interrupted(void) {
  return was_interrupted;
}

// The main thread is still at work, so this touches nothing that it may change.
G_GNUC_NORETURN static void end_process(const Cli *cli, const Diag *diag) {
  Cli own = {.command = cli->command,
             .options.format = cli->options.format,
             .errors = g_array_new(false, false, sizeof(Diag)),
             .pending_output = g_string_new(NULL)};
  g_array_append_vals(own.errors, diag, 1);
  int status = cli_refuse(&own);
  if (was_interrupted)
    _exit(STATUS_INTERRUPTED);
  _exit(status == STATUS_CANNOT_START ? STATUS_LIMIT : status);
}

G_GNUC_NORETURN static void end_for_time(const Watchdog *watchdog) {
  const char *stage = watchdog->is_parsing ? " while reading the program" : "";
  Diag diag;
  if (was_interrupted)
    diag_fail(&diag, DIAG_TIME_LIMIT, (Span){0}, "interrupted%s", stage);
  else
    diag_fail(&diag, DIAG_TIME_LIMIT, (Span){0}, "the limit of %g s (--timeout) ran out%s",
              watchdog->cli->options.timeout, stage);
  if (watchdog->is_parsing && !was_interrupted)
    diag_help(&diag, "%s", parsing_help);
  end_process(watchdog->cli, &diag);
}

static long peak_megabytes(void) {
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) ? 0 : usage.ru_maxrss / 1024;
}

static void check_parsing_memory(const Watchdog *watchdog) {
  uint64_t source = MAX(watchdog->cli->options.most_source_size, FRONT_DEFAULT_SOURCE_SIZE);
  long most = (long)(source * PARSING_BYTES_PER_BYTE >> 20);
  if (peak_megabytes() - watchdog->first_peak <= most)
    return;
  Diag diag;
  diag_fail(&diag, DIAG_MEMORY_LIMIT, (Span){0}, "reading the program takes more than %ld MB",
            most);
  diag_help(&diag, "%s", parsing_help);
  end_process(watchdog->cli, &diag);
}

static void *watch(void *context) {
  Watchdog *watchdog = context;
  double last_on_time = deadline_now();
  g_mutex_lock(&watchdog->mutex);
  while (!watchdog->is_done) {
    if (watchdog->is_paused || !deadline_passed(&watchdog->cli->deadline))
      last_on_time = deadline_now();
    else if (watchdog->is_parsing || deadline_now() - last_on_time > winding_up_seconds)
      end_for_time(watchdog);
    if (watchdog->is_parsing)
      check_parsing_memory(watchdog);
    g_cond_wait_until(&watchdog->wake, &watchdog->mutex,
                      g_get_monotonic_time() + poll_microseconds);
  }
  g_mutex_unlock(&watchdog->mutex);
  return NULL;
}

Watchdog *watchdog_new(Cli *cli) {
  Watchdog *watchdog = g_new0(Watchdog, 1);
  watchdog->cli = cli;
  watchdog->first_peak = peak_megabytes();
  g_mutex_init(&watchdog->mutex);
  g_cond_init(&watchdog->wake);
  deadline_start(&cli->deadline, cli->options.timeout, NULL);
  interruptible = &cli->deadline;
  // Without SA_RESTART, Ctrl-C also ends a wait for input. A second one kills.
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND},
            NULL);

  // The signal must reach the thread that waits, so the new one starts with it blocked.
  sigset_t interrupt;
  sigset_t before;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, &before);
  watchdog->thread = g_thread_new("watchdog", watch, watchdog);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return watchdog;
}

void watchdog_free(Watchdog *watchdog) {
  (void)signal(SIGINT, SIG_DFL);
  g_mutex_lock(&watchdog->mutex);
  watchdog->is_done = true;
  g_cond_signal(&watchdog->wake);
  g_mutex_unlock(&watchdog->mutex);
  g_thread_join(watchdog->thread);
  g_cond_clear(&watchdog->wake);
  g_mutex_clear(&watchdog->mutex);
  g_free(watchdog);
}

void watchdog_set_parsing(Watchdog *watchdog, bool is_parsing) {
  g_mutex_lock(&watchdog->mutex);
  watchdog->is_parsing = is_parsing;
  g_mutex_unlock(&watchdog->mutex);
}

void watchdog_pause(Watchdog *watchdog) {
  if (!watchdog)
    return;
  g_mutex_lock(&watchdog->mutex);
  watchdog->is_paused = true;
  watchdog->pause_time = deadline_now();
  g_mutex_unlock(&watchdog->mutex);
}

void watchdog_resume(Watchdog *watchdog) {
  if (!watchdog)
    return;
  g_mutex_lock(&watchdog->mutex);
  double waited = deadline_now() - watchdog->pause_time;
  if (waited > shortest_wait_seconds)
    deadline_extend(&watchdog->cli->deadline, waited);
  watchdog->is_paused = false;
  g_mutex_unlock(&watchdog->mutex);
}
