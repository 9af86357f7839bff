// The results, each in a file named by its key: a line with a digest, and then JSON.
#include "batch/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { STORE_FORMAT = 1, MOST_STORED_SIZE = 1 << 30 };
static const char store_name[] = "darn-store";
static const char format_name[] = "darn-format";
static const char draft_prefix[] = "darn-draft-";

// ---- Drafts -------------------------------------------------------------------------------------

bool fail_writing(Diag *diag, const char *path) {
  return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot write %s: %s", path, g_strerror(errno));
}

Draft draft_open(const Store *store) {
  Draft draft = {.path = g_strdup_printf("%s/%sXXXXXX", store->folder, draft_prefix),
                 .sum = key_start()};
  draft.file = g_mkstemp_full(draft.path, O_WRONLY | O_CLOEXEC, 0666);
  draft.error = draft.file < 0 ? errno : 0;
  return draft;
}

void draft_write(Draft *draft, Bytes bytes) {
  g_checksum_update(draft->sum, (const guchar *)bytes.data, (gssize)bytes.size);
  for (size_t at = 0; at < bytes.size && !draft->error;) {
    ssize_t written = write(draft->file, bytes.data + at, bytes.size - at);
    if (written >= 0)
      at += (size_t)written;
    else if (errno != EINTR)
      draft->error = errno;
  }
}

bool draft_close(Draft *draft, const char *place, Diag *diag) {
  g_autofree char *path = draft->path;
  g_checksum_free(draft->sum);
  if (draft->file >= 0 && close(draft->file) && !draft->error)
    draft->error = errno;
  if (place && !draft->error && rename(path, place))
    draft->error = errno;
  if (draft->file >= 0 && (!place || draft->error))
    unlink(path);
  errno = draft->error;
  return !place || !draft->error || fail_writing(diag, place);
}

// ---- Stored values ------------------------------------------------------------------------------

static char *path_of(const Store *store, const char *name) {
  return g_build_filename(store->folder, name, NULL);
}

// With the name in it, so that one result cannot pass for another.
static BatchKey seal(const char *name, Bytes body) {
  GChecksum *sum = key_start();
  key_add(sum, bytes_of(name));
  key_add(sum, body);
  return key_finish(sum);
}

json_t *store_load(const Store *store, const char *name) {
  g_autoptr(Arena) arena = arena_new();
  g_autofree char *path = path_of(store, name);
  Bytes text;
  Diag ignored;
  if (!file_read(arena, path, MOST_STORED_SIZE, &text, &ignored) || text.size < sizeof(BatchKey))
    return NULL;
  Bytes body = bytes_slice(text, sizeof(BatchKey), text.size);
  BatchKey key = seal(name, body);
  return g_str_has_prefix(text.data, key.text)
             ? json_loadb(body.data, body.size, JSON_ALLOW_NUL, NULL)
             : NULL;
}

bool store_write(const Store *store, const char *name, Bytes bytes, Diag *diag) {
  g_autofree char *path = path_of(store, name);
  Draft draft = draft_open(store);
  draft_write(&draft, bytes);
  return draft_close(&draft, path, diag);
}

bool store_save(const Store *store, const char *name, const json_t *value, Diag *diag) {
  g_autofree char *body = json_dumps(value, JSON_COMPACT);
  BatchKey key = seal(name, bytes_of(body));
  g_autofree char *text = g_strconcat(key.text, "\n", body, NULL);
  return store_write(store, name, bytes_of(text), diag);
}

void store_remove(const Store *store, const char *name) {
  g_autofree char *path = path_of(store, name);
  unlink(path);
}

void store_prune(const Store *store, const Roster *roster) {
  g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t index = 0; index < roster->count; index++)
    g_hash_table_add(kept, roster->members[index].key.text);
  g_autoptr(GDir) folder = g_dir_open(store->folder, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    size_t digits = strspn(name, "0123456789abcdef");
    bool is_result = digits + 1 == sizeof(BatchKey) && !name[digits];
    if (is_result ? !g_hash_table_contains(kept, name) : g_str_has_prefix(name, draft_prefix))
      store_remove(store, name);
  }
}

// ---- Opening ------------------------------------------------------------------------------------

bool batch_is_report(const char *folder) {
  g_autofree char *path = g_build_filename(folder, store_name, format_name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool store_find(Arena *out, const char *report, Store *store, Diag *diag) {
  g_autofree char *folder = g_build_filename(report, store_name, NULL);
  *store = (Store){report, arena_string(out, folder), -1};
  g_autofree char *path = path_of(store, format_name);
  Bytes text;
  Diag ignored;
  guint64 format =
      file_read(out, path, 100, &text, &ignored) ? g_ascii_strtoull(text.data, NULL, 10) : 0;
  return format <= STORE_FORMAT || diag_fail(diag, DIAG_FILE, (Span){0},
                                             "%s is a report of format %" G_GUINT64_FORMAT
                                             ", from a newer darn; this one reads format %d",
                                             report, format, STORE_FORMAT);
}

// A file system that has no locks still has whole files, so the job goes on without one.
static bool take_turn(Store *store, const BatchRequest *request, Diag *diag) {
  g_autofree char *path = path_of(store, "lock");
  store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (store->lock < 0)
    return fail_writing(diag, path);
  int kind = (request->shard ? LOCK_SH : LOCK_EX) | LOCK_NB;
  for (bool is_first = true; flock(store->lock, kind) && errno == EWOULDBLOCK; is_first = false) {
    if (deadline_passed(request->deadline))
      return diag_fail(diag, DIAG_TIME_LIMIT, (Span){0}, "interrupted while waiting for its turn");
    if (is_first && request->waits)
      request->waits(request->context);
    g_usleep(50 * G_TIME_SPAN_MILLISECOND);
  }
  return true;
}

bool store_open(Arena *out, const BatchRequest *request, Store *store, Diag *diag) {
  if (!store_find(out, request->report, store, diag))
    return false;
  if (g_mkdir_with_parents(store->folder, 0777))
    return fail_writing(diag, request->report);
  return take_turn(store, request, diag) &&
         store_write(store, format_name, bytes_of(arena_printf(out, "%d\n", STORE_FORMAT)), diag);
}

void store_close(Store *store) {
  if (store->lock >= 0)
    close(store->lock);
  store->lock = -1;
}
