// The result of a search for a patch.
#ifndef DARN_REPORT_FIX_REPORT_H
#define DARN_REPORT_FIX_REPORT_H

#include "fix/fix.h"
#include "report/report.h"

// How much of the answer is given away.
typedef enum { HINT_PLACE = 1, HINT_MISTAKE, HINT_PATCH } Hint;

// What is wrong: the failing test, or what the manipulations ask for.
void report_fix_failure(Report *report, const FixResult *result);
// The patches, or hints of the first, or why there is none.
void report_fix_answer(Report *report, const FixResult *result, Hint hint, double seconds);
// The lines that it removes and adds.
void report_fix_patch(Report *report, Patch patch);
// An input on which the best patch and its rival differ, and what each prints.
void report_fix_dilemma(Report *report, const Dilemma *dilemma);
// "passes 4 of 4 tests with no memory errors".
void report_fix_coverage(Report *report, const FixResult *result, const Fix *fix);
// Whether an earlier edit of the patch gives the same hint.
bool report_repeats_hint(const Sources *sources, const Fix *fix, uint32_t edit, Hint hint);
const char *report_fix_status(FixStatus status);
json_t *report_json_fix(const Sources *sources, const FixResult *result, Hint hint, double seconds);

// Appends the Manipulations in a file's text, which is followed by a NUL.
bool report_read_manipulations(Arena *out, const char *path, Bytes text, GArray *manipulations,
                               Diag *diag);

#endif
