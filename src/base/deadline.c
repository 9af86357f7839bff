#include "base/base.h"

#include <math.h>

static int64_t microseconds(double seconds) {
  const double longest = 1e9; // keeps the sum with the clock in range
  return (int64_t)(MIN(seconds, longest) * G_USEC_PER_SEC);
}

void deadline_start(Deadline *deadline, double seconds, const Deadline *parent) {
  deadline->end = g_get_monotonic_time() + microseconds(seconds);
  deadline->parent = parent;
}

void deadline_extend(Deadline *deadline, double seconds) {
  deadline->end += microseconds(seconds);
}

void deadline_cancel(Deadline *deadline) {
  deadline->end = INT64_MIN / 2; // so far back that no extension revives it
}

double deadline_remaining(const Deadline *deadline) {
  if (!deadline)
    return INFINITY;
  double own = (double)(deadline->end - g_get_monotonic_time()) / G_USEC_PER_SEC;
  double inherited = deadline_remaining(deadline->parent);
  return MAX(0, MIN(own, inherited));
}

bool deadline_passed(const Deadline *deadline) {
  return deadline_remaining(deadline) <= 0;
}

double deadline_now(void) {
  return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
