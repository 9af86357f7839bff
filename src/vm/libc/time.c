// Clocks and calendars. Time starts at a fixed moment in UTC and passes only with the program's
// steps and sleeps, so every run sees the same.
#include "vm/libc/libc.h"

#include <time.h>

enum {
  START = 1704067200, // the first second of 2024
  STEP_NANOSECONDS = 10,
  SECOND = 1000000000,
  CALENDAR_FIELDS = 9, // the ints of a struct tm, which has the host's layout
  DATE_FIELDS = 6,     // those up to the year
  DATE_TEXT_SIZE = 128,
};

// ---- Clocks -------------------------------------------------------------------------------------

static int64_t busy_nanoseconds(const LibraryCall *call) {
  return (int64_t)(vm_steps(call->vm) * STEP_NANOSECONDS);
}

static struct timespec now(LibraryCall *call) {
  uint64_t passed = (uint64_t)busy_nanoseconds(call) + libc_state(call)->slept;
  return (struct timespec){START + (time_t)(passed / SECOND), (long)(passed % SECOND)};
}

static bool store_time(LibraryCall *call, uint32_t index, struct timespec moment) {
  return libc_store(call, call->arguments[index], (Bytes){(const char *)&moment, sizeof moment}, 0);
}

static bool run_clock(LibraryCall *call) {
  return libc_return(call, busy_nanoseconds(call) / 1000);
}

static bool run_time(LibraryCall *call) {
  call->result = value_integer(now(call).tv_sec);
  return !call->arguments[0].bits ||
         guest_store(call, call->arguments[0], SCALAR_I64, call->result);
}

static bool run_timespec_get(LibraryCall *call) {
  return call->arguments[1].integer != TIME_UTC ||
         (store_time(call, 0, now(call)) && libc_return(call, TIME_UTC));
}

static bool run_clock_gettime(LibraryCall *call) {
  int64_t busy = busy_nanoseconds(call);
  if (call->arguments[0].integer == CLOCK_PROCESS_CPUTIME_ID)
    return store_time(call, 1, (struct timespec){busy / SECOND, busy % SECOND});
  return store_time(call, 1, now(call));
}

static bool run_gettimeofday(LibraryCall *call) {
  struct timespec moment = now(call);
  moment.tv_nsec /= 1000;
  return !call->arguments[0].bits || store_time(call, 0, moment);
}

static bool run_difftime(LibraryCall *call) {
  call->result.real = difftime(call->arguments[0].integer, call->arguments[1].integer);
  return true;
}

static bool run_sleep(LibraryCall *call) {
  libc_state(call)->slept += call->arguments[0].bits * SECOND;
  return true;
}

static bool run_usleep(LibraryCall *call) {
  libc_state(call)->slept += call->arguments[0].bits * 1000;
  return true;
}

static bool run_nanosleep(LibraryCall *call) {
  struct timespec length;
  const char *bytes = guest_read(call, call->arguments[0], sizeof length);
  if (!bytes)
    return false;
  memcpy(&length, bytes, sizeof length);
  if (length.tv_sec < 0 || length.tv_nsec < 0 || length.tv_nsec >= SECOND)
    return libc_fail(call, EINVAL, -1);
  libc_state(call)->slept += (uint64_t)length.tv_sec * SECOND + (uint64_t)length.tv_nsec;
  return true;
}

// ---- Calendars ----------------------------------------------------------------------------------

// The first `needed` fields must be set; others that are not count as 0.
static bool load_calendar(LibraryCall *call, Value pointer, int needed, struct tm *calendar) {
  int fields[CALENDAR_FIELDS] = {0};
  for (int index = 0; index < CALENDAR_FIELDS; index++) {
    Value field;
    if (!guest_load(call, guest_offset(pointer, index * (int64_t)sizeof(int)), SCALAR_I32,
                    &field) ||
        (index < needed && !guest_check(call, field, NULL)))
      return false;
    if (!value_is_uninitialised(field))
      fields[index] = (int)field.integer;
  }
  *calendar = (struct tm){.tm_zone = "UTC"};
  memcpy(calendar, fields, sizeof fields);
  calendar->tm_isdst = 0;
  return true;
}

// One hidden block holds the struct that gmtime returns, and then the zone's name.
static bool calendar_block(LibraryCall *call, Value *block) {
  return libc_static_block(call, &libc_state(call)->calendar_block,
                           sizeof(struct tm) + sizeof "UTC", block);
}

static bool store_calendar(LibraryCall *call, Value pointer, const struct tm *calendar) {
  Value block;
  if (!calendar_block(call, &block))
    return false;
  Value zone = guest_offset(block, sizeof *calendar);
  Bytes fields = {(const char *)calendar, CALENDAR_FIELDS * sizeof(int)};
  return libc_store(call, zone, bytes_of("UTC"), 1) &&
         libc_store(call, pointer, fields, (uint32_t)(sizeof *calendar - fields.size)) &&
         guest_store(call, guest_offset(pointer, offsetof(struct tm, tm_zone)), SCALAR_POINTER,
                     zone);
}

static bool run_mktime(LibraryCall *call) {
  struct tm calendar;
  if (!load_calendar(call, call->arguments[0], DATE_FIELDS, &calendar))
    return false;
  call->result = value_integer(timegm(&calendar));
  return store_calendar(call, call->arguments[0], &calendar);
}

static bool break_down(LibraryCall *call, Value target) {
  Value seconds;
  struct tm calendar;
  if (!libc_load(call, call->arguments[0], SCALAR_I64, &seconds))
    return false;
  if (!gmtime_r(&seconds.integer, &calendar))
    return libc_fail(call, EOVERFLOW, 0);
  call->result = target;
  return store_calendar(call, target, &calendar);
}

static bool run_gmtime(LibraryCall *call) {
  Value block;
  return calendar_block(call, &block) && break_down(call, block);
}

static bool run_gmtime_r(LibraryCall *call) {
  return break_down(call, call->arguments[1]);
}

static bool spell_date(LibraryCall *call, Value pointer) {
  struct tm calendar;
  char text[DATE_TEXT_SIZE];
  if (!load_calendar(call, pointer, DATE_FIELDS, &calendar))
    return false;
  Bytes date = {text, strftime(text, sizeof text, "%a %b %e %H:%M:%S %Y\n", &calendar)};
  return libc_static_block(call, &libc_state(call)->date_block, sizeof text, &call->result) &&
         libc_store(call, call->result, date, 1);
}

static bool run_asctime(LibraryCall *call) {
  return spell_date(call, call->arguments[0]);
}

static bool run_ctime(LibraryCall *call) {
  return run_gmtime(call) && (!call->result.bits || spell_date(call, call->result));
}

// The host would spell `%s` in its own time zone.
static const char *spell_seconds(LibraryCall *call, const char *format, struct tm calendar) {
  Buffer spelled;
  buffer_start(&spelled, call);
  for (const char *at = format; *at; at++) {
    if (at[0] == '%' && at[1] == 's') {
      spelled.size += (size_t)snprintf(buffer_reserve(&spelled, 24), 24, "%ld", timegm(&calendar));
      at++;
      continue;
    }
    if (at[0] == '%' && at[1])
      buffer_add(&spelled, *at++);
    buffer_add(&spelled, *at);
  }
  return arena_string(guest_arena(call), buffer_string(&spelled));
}

static bool run_strftime(LibraryCall *call) {
  enum { MOST_TEXT = 1 << 16 };
  uint64_t size = MIN(call->arguments[1].bits, MOST_TEXT);
  const char *format = libc_host_string(call, call->arguments[2]);
  struct tm calendar;
  if (!format || !load_calendar(call, call->arguments[3], 0, &calendar))
    return false;
  if (!size)
    return true;
  char *text = arena_allocate(guest_arena(call), size);
  size_t length = strftime(text, size, spell_seconds(call, format, calendar), &calendar);
  return libc_store(call, call->arguments[0], (Bytes){text, length}, 1) &&
         libc_return(call, (int64_t)length);
}

const LibraryFunction libc_time_functions[] = {
    {"time", "lp", run_time, NULL},
    {"clock", "l", run_clock, NULL},
    {"timespec_get", "ipi", run_timespec_get, NULL},
    {"clock_gettime", "iip", run_clock_gettime, NULL},
    {"gettimeofday", "ipp", run_gettimeofday, NULL},
    {"difftime", "dll", run_difftime, NULL},
    {"sleep", "uu", run_sleep, NULL},
    {"usleep", "iu", run_usleep, NULL},
    {"nanosleep", "ipp", run_nanosleep, NULL},
    {"mktime", "lp", run_mktime, NULL},
    {"timegm", "lp", run_mktime, NULL},
    {"gmtime", "pp", run_gmtime, NULL},
    {"localtime", "pp", run_gmtime, NULL},
    {"gmtime_r", "ppp", run_gmtime_r, NULL},
    {"localtime_r", "ppp", run_gmtime_r, NULL},
    {"asctime", "pp", run_asctime, NULL},
    {"ctime", "pp", run_ctime, NULL},
    {"strftime", "zpzpp", run_strftime, NULL},
    {0},
};
