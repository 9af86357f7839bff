// A class's results. What was found in a submission becomes a record, which can be stored, and
// every page and table is drawn from records.
#ifndef DARN_REPORT_CLASS_REPORT_H
#define DARN_REPORT_CLASS_REPORT_H

#include "locate/locate.h"
#include "report/fix_report.h"

// So that nobody hands out solutions by accident.
#define CLASS_DEFAULT_HINT HINT_MISTAKE

// ---- Records ------------------------------------------------------------------------------------

#define CLASS_STATUSES(X) /* status, name, what one such does, what several do */ \
  X(PASSED, "passed", "passes every test", "pass every test")                     \
  X(FAILED, "failed", "fails tests", "fail tests")                                \
  X(NOT_COMPILED, "not-compiled", "does not compile", "do not compile")           \
  X(REFUSED, "refused", "cannot be read", "cannot be read")                       \
  X(STOPPED, "stopped", "hit a limit", "hit a limit")                             \
  X(UNFINISHED, "unfinished", "has no result yet", "have no result yet")

#define AS_CLASS_STATUS(status, name, one, several) CLASS_##status,
typedef enum { CLASS_STATUSES(AS_CLASS_STATUS) CLASS_STATUS_COUNT } ClassStatus;
#undef AS_CLASS_STATUS

// Each pointer after `is_hidden` may be NULL.
typedef struct {
  ClassStatus status;
  const Suite *suite;
  const bool *is_hidden; // for each test
  const Sources *sources;
  const Diag *error;    // why no test was run
  const Story *stories; // one for each test
  const FixResult *fix;
  const LocateResult *ranking;
  bool patch_passes_hidden;
  bool ran_out_of_time;
} Examination;

// A new reference. It holds every level of hint, and of a hidden test only its name and verdict.
json_t *class_record(const Examination *found);
// Notes that a search ended early.
void class_record_cut_short(json_t *record, const Diag *cause);
ClassStatus class_record_status(const json_t *record);

// ---- For one student ----------------------------------------------------------------------------

typedef struct {
  const char *name;
  const char *page; // its feedback, from the report's folder
  const json_t *record;
} ClassMember;

// Each of these appends.
void class_feedback_page(GString *out, const ClassMember *member, Hint hint);
void class_feedback_text(Report *report, const json_t *record, Hint hint);
void class_gradescope(GString *out, const json_t *record, Hint hint);

// ---- For the teacher ----------------------------------------------------------------------------

// A few words on each member, gathered one record at a time.
typedef struct ClassTally ClassTally;

ClassTally *class_tally_new(void);
void class_tally_free(ClassTally *tally);
// The member's strings are borrowed for as long as the tally lives.
void class_tally_add(ClassTally *tally, const ClassMember *member);
// After the last: puts the commonest mistake first.
void class_tally_sort(ClassTally *tally);

// The first row comes with the header, and the first member with the document's start.
void class_csv_row(GString *out, const ClassMember *member, bool is_first);
void class_json_member(GString *out, const ClassMember *member, bool is_first);
void class_json_end(GString *out, const ClassTally *tally);
// One member's part of that document, as a new reference.
json_t *class_json_record(const ClassMember *member);
void class_overview_page(GString *out, const ClassTally *tally);

// What a run, a shard or a merge did.
typedef struct {
  const char *report;
  uint32_t count;
  uint32_t examined_count;
  uint32_t reused_count;
  uint32_t unfinished_count; // among the examined
  uint32_t shard;            // or 0
  uint32_t shard_count;      // with no `shard`, those merged
  // The teacher's own entries among the submissions. Ends with NULL, or is NULL.
  const char *const *passed_over;
  Hint hint;
  ClassTally *tally; // NULL for a shard
} ClassSummary;

void class_summary_text(Report *report, const ClassSummary *summary, double seconds);
json_t *class_summary_json(const ClassSummary *summary, double seconds);

typedef struct {
  uint32_t count; // of submissions
  uint32_t task_count;
  const char *array; // the jobs' ids
  const char *merge;
  const char *logs; // the folder
} SlurmJobs;

void class_slurm_text(Report *report, const SlurmJobs *jobs);
json_t *class_slurm_json(const SlurmJobs *jobs);

#endif
