// Private to batch: examining one submission, in a process of its own.
#ifndef DARN_BATCH_EXAMINE_H
#define DARN_BATCH_EXAMINE_H

#include "batch/submission.h"

// ---- Inside the process -------------------------------------------------------------------------

// Writes its record to `file` as a line of JSON, and a fuller one whenever it knows more. So a
// search that goes wrong cannot lose the marks. It frees nothing, as the process then ends.
void examine(const Assignment *assignment, const Submission *submission, int file);

// The process's one deadline, which now passes after this much processor time. So a busy machine
// fails no student.
const Deadline *allowance_start(double seconds);
// The processor time that the process has had.
double allowance_spent(void);

// What the visible tests share, and again the hidden ones.
double examine_test_steps(const Assignment *assignment);
// One story for each test.
const Story *examine_tests(Arena *out, Vm *vm, const Code *code, const Assignment *assignment);

// ---- Outside it ---------------------------------------------------------------------------------

// The record of one that gave none of its own.
json_t *examine_record_of(const Assignment *assignment, ClassStatus status, const Diag *cause);

typedef struct Pool Pool;

// The record is borrowed. It is not final if something other than the submission ended the process,
// so that another try may do better.
typedef bool Deliver(void *context, void *task, const json_t *record, bool is_final);

Pool *pool_new(const Assignment *assignment, Deliver *deliver, void *context);
// Kills what still runs.
void pool_free(Pool *pool);
bool pool_start(Pool *pool, const Submission *submission, void *task, Diag *diag);
uint32_t pool_count(const Pool *pool);
// Waits a moment, enforces the caps and delivers what has ended. False once a delivery is.
bool pool_tend(Pool *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

#endif
