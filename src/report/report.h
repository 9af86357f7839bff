// A result as text for people, or as JSON.
#ifndef DARN_REPORT_H
#define DARN_REPORT_H

#include "input/input.h"
#include "invariants/invariants.h"
#include "laws/laws.h"
#include "suite/suite.h"
#include "trace/trace.h"

#include <jansson.h>

// ---- Text ---------------------------------------------------------------------------------------

typedef struct {
  GString *text;
  const Sources *sources; // may be NULL while nothing drawn has a span
  bool has_colour;
} Report;

typedef enum { STYLE_PLAIN, STYLE_STRONG, STYLE_FAINT, STYLE_BAD, STYLE_GOOD, STYLE_NOTE } Style;

// Appends text in which control characters, other than newlines in `format` itself, are escaped.
// So the arguments may be the user's.
void report_print(Report *report, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Appends a piece of the user's source, with tabs expanded and control characters escaped.
void report_source(Report *report, Style style, Bytes text);
// Whether the program has several files of the user's.
bool report_names_files(const Report *report);
// "line 14", or "line 14 of list.c" where the program has several files.
void report_line_name(Report *report, Span span);
// "1 test", "2 tests".
void report_count(Report *report, uint64_t count, const char *noun);

void report_diag(Report *report, const Diag *diag);
void report_laws(Report *report, const Laws *laws);
// "2 of 4 tests fail." or "All 4 tests pass.", with no newline.
void report_tally(Report *report, uint32_t failed_count, uint32_t count);
// A failed test, from "Test 3, input `4000`:" on.
void report_story(Report *report, const Story *story);
// The same on one line, for where text has no columns: "Test 3, input `4000`: ", and then
// "expected `01:06:40↵`, but got `01:66:40↵`, printed on line 14."
void report_story_subject(Report *report, const Story *story);
void report_story_difference(Report *report, const Story *story);
void report_results(Report *report, const Results *results);
void report_invariants(Report *report, const Invariants *invariants);
void report_invariant_assertions(Report *report, const Invariants *invariants);
// For Graphviz. Returns how many machines there are.
uint32_t report_invariant_machines(Report *report, const Invariants *invariants);
void report_table(Report *report, const Program *program, const StepTable *table);
void report_state(Report *report, const Program *program, const StepState *state);
void report_explanation(Report *report, const Program *program, const Question *question,
                        const Explanation *explanation);
// Warns of files that belong to no test.
void report_unpaired(Report *report, const Suite *suite);
void report_input(Report *report, const InputRepair *repair, double seconds);

// ---- JSON ---------------------------------------------------------------------------------------
// Each returns a new reference.

// For all text that comes from the user. Once dumped, a byte that is not part of valid UTF-8 reads
// \udc80 to \udcff, as in Python's "surrogateescape".
json_t *report_json_bytes(Bytes bytes);
json_t *report_json_text(const char *text);
// {"file", "line", "column", "end_line", "end_column"}; empty for a span that is nowhere.
json_t *report_json_span(const Sources *sources, Span span);
json_t *report_json_diag(const Sources *sources, const Diag *diag);
json_t *report_json_diags(const Sources *sources, const GArray *diags);
json_t *report_json_laws(const Laws *laws);
json_t *report_json_invariants(const Sources *sources, const Invariants *invariants);
json_t *report_json_story(const Sources *sources, const Story *story);
json_t *report_json_results(const Sources *sources, const Results *results);
json_t *report_json_input(const InputRepair *repair, double seconds);
json_t *report_json_table(const Program *program, const StepTable *table);
json_t *report_json_state(const Program *program, const StepState *state);
json_t *report_json_explanation(const Program *program, const Question *question,
                                const Explanation *explanation);
// Appends `answer` with its "schema" and a newline, and releases it.
void report_json_dump(GString *out, json_t *answer);

#endif
