// A deadline in processor time: the kernel's timer cancels an ordinary one, as Ctrl-C does.
#include "batch/examine.h"

#include <math.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>

// A signal handler has no other way to its state.
static Deadline allowance;

static void on_timer(int signal_number G_GNUC_UNUSED) {
  deadline_cancel(&allowance);
}

const Deadline *allowance_start(double seconds) {
  const double busiest = 100; // how many times longer the wall clock may take
  const double shortest = 1e-3;
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
  seconds = MAX(seconds, shortest);
  deadline_start(&allowance, busiest * seconds + 1, NULL);
  struct timeval left = {(time_t)seconds, (suseconds_t)(fmod(seconds, 1) * G_USEC_PER_SEC)};
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = left}, NULL);
  return &allowance;
}

double allowance_spent(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
