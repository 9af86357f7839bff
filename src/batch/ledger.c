// A report's folder may hold the teacher's files too, and a CSV that was opened may be saved with
// marks in it. So darn lists each file that it writes, as "DIGEST NAME", and before the file is in
// place; it replaces or removes only one whose bytes are still as listed.
#include "batch/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char ledger_name[] = "written";

struct Ledger {
  const Store *store;
  GHashTable *earlier; // lines that are not among `placed`
  GString *placed;     // lines
  int journal;
  Diag failure; // the first
};

static bool stays_inside(const char *name) {
  return !g_str_has_prefix(name, "../") && !strstr(name, "/../");
}

Ledger *ledger_open(const Store *store) {
  Ledger *ledger = g_new0(Ledger, 1);
  ledger->store = store;
  ledger->earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  ledger->placed = g_string_new(NULL);
  g_autofree char *path = g_build_filename(store->folder, ledger_name, NULL);
  g_autofree char *text = NULL;
  char *rest = g_file_get_contents(path, &text, NULL, NULL) ? text : NULL;
  for (char *line; (line = strsep(&rest, "\n"));)
    if (strlen(line) > sizeof(BatchKey) && stays_inside(line + sizeof(BatchKey)))
      g_hash_table_add(ledger->earlier, g_strdup(line));
  ledger->journal = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  return ledger;
}

// The line that the file would have as it is now; NULL if it is no readable, regular file.
static char *line_of(const char *path, const char *name) {
  BatchKey key;
  return key_of_file(path, &key) ? g_strconcat(key.text, " ", name, NULL) : NULL;
}

// A power cut can leave a file empty, and nothing is lost by replacing that.
static bool is_free(const char *path) {
  struct stat status;
  return lstat(path, &status) || (S_ISREG(status.st_mode) && !status.st_size);
}

static bool make_room(Ledger *ledger, const char *path, const char *old, const char *line,
                      Diag *diag) {
  if (!is_free(path) && !(old && g_hash_table_contains(ledger->earlier, old))) {
    diag_fail(diag, DIAG_FILE, (Span){0}, "%s is not as darn wrote it, so it was left alone", path);
    diag_help(diag, "move it away, and run this again; the results are kept");
    return false;
  }
  g_autofree char *folder = g_path_get_dirname(path);
  // The first newline ends any line that a kill tore.
  return (!g_mkdir_with_parents(folder, 0777) && dprintf(ledger->journal, "\n%s\n", line) > 0) ||
         fail_writing(diag, path);
}

void ledger_place(Ledger *ledger, Draft *draft, const char *name) {
  g_autofree char *path = g_build_filename(ledger->store->report, name, NULL);
  g_autofree char *line = g_strconcat(g_checksum_get_string(draft->sum), " ", name, NULL);
  g_autofree char *old = line_of(path, name);
  Diag diag;
  bool is_same = !g_strcmp0(old, line);
  bool has_room = is_same || make_room(ledger, path, old, line, &diag);
  if (!draft_close(draft, has_room && !is_same ? path : NULL, &diag) || !has_room) {
    if (!ledger->failure.kind)
      ledger->failure = diag;
    return;
  }
  g_hash_table_remove(ledger->earlier, line);
  g_string_append_printf(ledger->placed, "%s\n", line);
}

static void remove_earlier(Ledger *ledger) {
  GHashTableIter lines;
  void *line = NULL;
  for (g_hash_table_iter_init(&lines, ledger->earlier);
       g_hash_table_iter_next(&lines, &line, NULL);) {
    const char *name = (const char *)line + sizeof(BatchKey);
    g_autofree char *path = g_build_filename(ledger->store->report, name, NULL);
    g_autofree char *now = line_of(path, name);
    if (g_strcmp0(now, line) != 0 || unlink(path) || !strchr(name, '/'))
      continue;
    g_autofree char *folder = g_path_get_dirname(path);
    rmdir(folder); // if that was its last file
  }
}

bool ledger_close(Ledger *ledger, bool is_whole, Diag *diag) {
  close(ledger->journal);
  if (is_whole && !ledger->failure.kind) {
    remove_earlier(ledger);
    store_write(ledger->store, ledger_name, (Bytes){ledger->placed->str, ledger->placed->len},
                &ledger->failure);
  }
  bool has_failed = ledger->failure.kind;
  if (has_failed)
    *diag = ledger->failure;
  g_hash_table_unref(ledger->earlier);
  g_string_free(ledger->placed, true);
  g_free(ledger);
  return !has_failed;
}
