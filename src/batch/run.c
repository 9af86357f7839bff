// The job: find what has no result yet, keep the pool busy with it, and store what comes back.
#include "batch/examine.h"
#include "batch/store.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
  const Assignment *assignment;
  const BatchRequest *request;
  Store *store;
  Pool *pool;
  GHashTable *started;    // keys, so that equal submissions are examined once
  GHashTable *unfinished; // keys to records
  ClassSummary *summary;
  Diag *diag;
} Job;

static Submission survey(Arena *out, const Job *job, const Member *member) {
  g_autofree char *path = g_build_filename(job->request->submissions, member->entry, NULL);
  return submission_survey(out, job->assignment, path);
}

static bool keep(Job *job, const Member *member, const json_t *record, bool is_final) {
  job->summary->examined_count++;
  if (is_final)
    return store_save(job->store, member->key.text, record, job->diag);
  job->summary->unfinished_count++;
  g_hash_table_insert(job->unfinished, (char *)member->key.text, json_deep_copy(record));
  return true;
}

static bool keep_cause(Job *job, const Member *member, ClassStatus status, const Diag *cause) {
  json_t *record = examine_record_of(job->assignment, status, cause);
  bool is_kept = keep(job, member, record, status != CLASS_UNFINISHED);
  json_decref(record);
  return is_kept;
}

// The process read the files for itself, so its record is of this key only if they are still the
// same.
static bool deliver(void *context, void *task, const json_t *record, bool is_final) {
  Job *job = context;
  const Member *member = task;
  g_autoptr(Arena) scratch = arena_new();
  BatchKey now = survey(scratch, job, member).key;
  if (key_equal(&now, &member->key))
    return keep(job, member, record, is_final);
  Diag cause;
  diag_fail(&cause, DIAG_FILE, (Span){0}, "it changed while it was being examined");
  return keep_cause(job, member, CLASS_UNFINISHED, &cause);
}

static bool take_up(Job *job, Member *member) {
  g_autoptr(Arena) scratch = arena_new();
  Submission submission = survey(scratch, job, member);
  member->key = submission.key;
  json_t *known = store_load(job->store, member->key.text);
  json_decref(known);
  if (known || !g_hash_table_add(job->started, member->key.text)) {
    job->summary->reused_count++;
    return true;
  }
  return submission.problem ? keep_cause(job, member, CLASS_REFUSED, submission.problem)
                            : pool_start(job->pool, &submission, member, job->diag);
}

static bool examine_all(Job *job, const Roster *roster) {
  const BatchRequest *request = job->request;
  ClassSummary *summary = job->summary;
  uint32_t stride = request->shard ? request->shard_count : 1;
  uint32_t next = request->shard ? request->shard - 1 : 0;
  summary->count = (roster->count + stride - 1 - next) / stride;
  while (next < roster->count || pool_count(job->pool)) {
    uint32_t done = summary->examined_count + summary->reused_count;
    if (deadline_passed(request->deadline)) {
      diag_fail(job->diag, DIAG_TIME_LIMIT, (Span){0}, "interrupted after %u of %u submissions",
                done, summary->count);
      diag_help(job->diag, "their results are kept, and the same command goes on from there");
      return false;
    }
    if (request->progress)
      request->progress(request->context, done, summary->count);
    bool has_room = next < roster->count && pool_count(job->pool) < request->jobs;
    if (!(has_room ? take_up(job, &roster->members[next]) : pool_tend(job->pool)))
      return false;
    next += has_room ? stride : 0;
  }
  return true;
}

static void release_record(void *record) {
  json_decref(record);
}

bool batch_run(Arena *out, const Assignment *assignment, const BatchRequest *request,
               ClassSummary *summary, Diag *diag) {
  Roster roster;
  g_auto(Store) store = {.lock = -1};
  if (!roster_list(out, assignment, request, &roster, diag) ||
      !store_open(out, request, &store, diag))
    return false;
  summary->passed_over = roster.passed_over;
  shard_forget(&store, request);
  g_autoptr(GHashTable) started = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) unfinished =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_record);
  Job job = {assignment, request, &store, NULL, started, unfinished, summary, diag};
  g_autoptr(Pool) pool = pool_new(assignment, deliver, &job);
  job.pool = pool;
  if (!examine_all(&job, &roster))
    return false;
  if (!request->shard)
    return publish(out, &store, &roster, request, unfinished, summary, diag);
  return summary->unfinished_count || shard_save(&store, assignment, &roster, request, diag);
}

// ---- One submission -----------------------------------------------------------------------------

static bool take_record(void *context, void *task G_GNUC_UNUSED, const json_t *record,
                        bool is_final G_GNUC_UNUSED) {
  *(json_t **)context = json_deep_copy(record);
  return true;
}

json_t *batch_examine_one(const Assignment *assignment, const char *path, const Deadline *deadline,
                          Diag *diag) {
  if (access(path, F_OK)) {
    diag_fail(diag, DIAG_FILE, (Span){0}, "cannot read %s: %s", path, g_strerror(errno));
    return NULL;
  }
  const char *secret =
      g_file_test(path, G_FILE_TEST_IS_DIR) ? path_find_inside(path, assignment->secrets) : NULL;
  if (secret) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "%s is inside the submission, which could include it",
              secret);
    return NULL;
  }
  g_autoptr(Arena) scratch = arena_new();
  Submission submission = submission_survey(scratch, assignment, path);
  if (submission.problem)
    return examine_record_of(assignment, CLASS_REFUSED, submission.problem);
  json_t *record = NULL;
  g_autoptr(Pool) pool = pool_new(assignment, take_record, &record);
  if (!pool_start(pool, &submission, NULL, diag))
    return NULL;
  while (!record && !deadline_passed(deadline))
    pool_tend(pool);
  diag_fail(diag, DIAG_TIME_LIMIT, (Span){0}, "interrupted");
  return record;
}
