// One job over many submissions: examining each in a process of its own, keeping the results, and
// writing the report. docs/class.md has the method and the formats.
#ifndef DARN_BATCH_H
#define DARN_BATCH_H

#include "report/class_report.h"

// A SHA-256 digest in hexadecimal.
typedef struct {
  char text[65];
} BatchKey;

// ---- The assignment -----------------------------------------------------------------------------

// All that a submission's result depends on, but for its own files.
typedef struct {
  const char *version; // darn's
  const Suite *suite;
  const char *const *hidden; // patterns of tests' names; ends with NULL, or is NULL
  const Code *reference;     // or NULL
  FrontOptions front;
  Limits limits;
  Judging judging;
  double seconds; // of processor time, for each submission
  uint64_t seed;
  // The tests, the reference and the report, which no submission may reach. Ends with NULL.
  const char *const *secrets;
  // batch_prepare sets these.
  const bool *is_hidden;       // for each test
  const Test *reference_fails; // the first such test, or NULL
  bool is_short_of_time;       // the reference needs over half of the steps that a submission gets
  BatchKey key;
} Assignment;

// Marks the hidden tests, and gives those with no expected output the reference's.
bool batch_prepare(Arena *out, Vm *vm, Assignment *assignment, Diag *diag);

// ---- Examining ----------------------------------------------------------------------------------

typedef struct {
  const char *submissions; // the folder
  const char *report;      // likewise
  uint32_t jobs;
  uint32_t shard; // from 1; or 0 for the whole class
  uint32_t shard_count;
  Hint hint; // 0 for the default
  bool has_gradescope;
  const Deadline *deadline; // cancelled to interrupt the job
  // Each may be NULL.
  void (*progress)(void *context, uint32_t done, uint32_t count);
  void (*waits)(void *context); // for another run on the same report
  void *context;
} BatchRequest;

// Examines what has no result yet, and writes the report or the shard. `summary` is filled in as
// far as the job got, and its tally is the caller's to free.
bool batch_run(Arena *out, const Assignment *assignment, const BatchRequest *request,
               ClassSummary *summary, Diag *diag);
// The record of one file or folder, which is not stored.
json_t *batch_examine_one(const Assignment *assignment, const char *path, const Deadline *deadline,
                          Diag *diag);

// ---- Past one machine ---------------------------------------------------------------------------

bool batch_is_report(const char *folder);
// Writes the report from the shards in it and in `others`, which ends with NULL. Given an
// assignment, it also checks that they are of the submissions as these are now.
bool batch_merge(Arena *out, const Assignment *assignment, const BatchRequest *request,
                 const char *const *others, ClassSummary *summary, Diag *diag);

// Submits a job array with one task for each of the request's shards, or for some fifty submissions
// if it has none, and a merge that waits for it. Each runs `darn class WORDS`.
bool batch_submit(Arena *out, const Assignment *assignment, const BatchRequest *request,
                  const char *const *words, const char *const *sbatch_options, SlurmJobs *jobs,
                  Diag *diag);

#endif
