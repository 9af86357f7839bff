// Private to batch: the files of a report. Each is written aside and then renamed, so that whenever
// darn is killed, it is either whole or as it was.
#ifndef DARN_BATCH_STORE_H
#define DARN_BATCH_STORE_H

#include "batch/submission.h"

// ---- darn's own folder in the report ------------------------------------------------------------

typedef struct {
  const char *report;
  const char *folder;
  int lock; // or -1
} Store;

// Of a report that exists; it is not changed. Fails on a newer format.
bool store_find(Arena *out, const char *report, Store *store, Diag *diag);
// Makes it if need be, and waits for its turn. Shards share it; whoever writes the report does not.
bool store_open(Arena *out, const BatchRequest *request, Store *store, Diag *diag);
void store_close(Store *store);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Store, store_close)

// NULL if it is missing or damaged.
json_t *store_load(const Store *store, const char *name);
bool store_save(const Store *store, const char *name, const json_t *value, Diag *diag);
bool store_write(const Store *store, const char *name, Bytes bytes, Diag *diag);
void store_remove(const Store *store, const char *name);
// Removes the results that no member has, and what a killed run left half written.
void store_prune(const Store *store, const Roster *roster);

// A file that is being written.
typedef struct {
  char *path;
  int file;
  int error; // the first
  GChecksum *sum;
} Draft;

Draft draft_open(const Store *store);
void draft_write(Draft *draft, Bytes bytes);
// Ends it, and gives it its place unless that is NULL.
bool draft_close(Draft *draft, const char *place, Diag *diag);
// After errno.
bool fail_writing(Diag *diag, const char *path);

// ---- The files that people read -----------------------------------------------------------------

// Which of them darn wrote, and what it wrote. It replaces and removes no other.
typedef struct Ledger Ledger;

Ledger *ledger_open(const Store *store);
// Closes the draft. `name` starts inside the report. A failure is kept for ledger_close.
void ledger_place(Ledger *ledger, Draft *draft, const char *name);
// If the report is whole, removes what darn wrote earlier and has not placed again.
bool ledger_close(Ledger *ledger, bool is_whole, Diag *diag);

// ---- Writing the report -------------------------------------------------------------------------

// `unfinished` has, by key, the records that were not stored; it may be NULL.
bool publish(Arena *out, const Store *store, const Roster *roster, const BatchRequest *request,
             GHashTable *unfinished, ClassSummary *summary, Diag *diag);

// ---- Shards -------------------------------------------------------------------------------------

// Removes the note that this shard is done, and those of any other way of splitting. With no shard
// in the request, it removes them all.
void shard_forget(const Store *store, const BatchRequest *request);
// Notes that it is done, and which results are its own.
bool shard_save(const Store *store, const Assignment *assignment, const Roster *roster,
                const BatchRequest *request, Diag *diag);

#endif
