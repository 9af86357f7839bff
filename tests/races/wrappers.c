// GLib locks with futexes of its own, in code that ThreadSanitizer has not instrumented. The linker
// sends darn's calls here (`--wrap`), and each states the order that GLib's documentation promises.
// So no report is suppressed, and an access outside a lock is still reported.
#include <glib.h>
#include <sanitizer/tsan_interface.h>

// NOLINTBEGIN: the names are the linker's
#define WRAP(result, name, parameters) \
  result __real_##name parameters;     \
  result __wrap_##name parameters;     \
  result __wrap_##name parameters

WRAP(void, g_mutex_lock, (GMutex * mutex)) {
  __real_g_mutex_lock(mutex);
  __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, (GMutex * mutex)) {
  __tsan_release(mutex);
  __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, (GCond * condition, GMutex *mutex)) {
  __tsan_release(mutex);
  __real_g_cond_wait(condition, mutex);
  __tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, (GCond * condition, GMutex *mutex, gint64 end)) {
  __tsan_release(mutex);
  gboolean was_signalled = __real_g_cond_wait_until(condition, mutex, end);
  __tsan_acquire(mutex);
  return was_signalled;
}

// The queue's own links are GLib's business, so accesses within these two calls are not watched.
WRAP(void, g_async_queue_push, (GAsyncQueue * queue, void *item)) {
  __tsan_release(queue);
  __tsan_mutex_pre_signal(queue, 0);
  __real_g_async_queue_push(queue, item);
  __tsan_mutex_post_signal(queue, 0);
}

WRAP(void *, g_async_queue_pop, (GAsyncQueue * queue)) {
  __tsan_mutex_pre_signal(queue, 0);
  void *item = __real_g_async_queue_pop(queue);
  __tsan_mutex_post_signal(queue, 0);
  __tsan_acquire(queue);
  return item;
}

// Later callers of these two only load the same address atomically, in code that is instrumented.
WRAP(gboolean, g_once_init_enter, (volatile void *place)) {
  gboolean is_first = __real_g_once_init_enter(place);
  __tsan_acquire((void *)place);
  return is_first;
}

WRAP(void, g_once_init_leave, (volatile void *place, gsize result)) {
  __tsan_release((void *)place);
  __real_g_once_init_leave(place, result);
}

typedef struct {
  GOnce *once;
  GThreadFunc function;
  void *argument;
} OnceCall;

static void *call_and_release(void *data) {
  const OnceCall *call = data;
  void *result = call->function(call->argument);
  __tsan_release((void *)&call->once->status);
  return result;
}

WRAP(void *, g_once_impl, (GOnce * once, GThreadFunc function, void *argument)) {
  void *result = __real_g_once_impl(once, call_and_release, &(OnceCall){once, function, argument});
  __tsan_acquire((void *)&once->status);
  return result;
}

// ThreadSanitizer knows one table of descriptors, so the parser's thread goes without its own.
WRAP(int, close_range,
     (unsigned first G_GNUC_UNUSED, unsigned last G_GNUC_UNUSED, int flags G_GNUC_UNUSED)) {
  return -1;
}
// NOLINTEND
