// One ranking in progress. Private to locate.
#ifndef DARN_LOCATE_STUDY_H
#define DARN_LOCATE_STUDY_H

#include "locate/coverage.h"
#include "locate/locate.h"

// How many failing and passing tests are studied closely.
enum { MOST_TARGETS = 4, MOST_WITNESSES = 32 };

typedef struct {
  Suspect suspect;
  bool is_code;
  uint32_t failing; // tests that run it
  uint32_t passing;
  uint32_t reached; // failing tests that run it before they go wrong
  const char *mend_reason;
  double reason_strength; // the reason of the strongest evidence is the one given
} LineStudy;

typedef struct {
  Arena *out;
  const LocateRequest *request;
  const Program *program;
  Judging judging; // terse, and with the deadline of the analyses
  Covered *runs;   // by test, as far as the first wrong byte
  bool *passed;
  uint32_t failed_count;
  // Tests that stand for the rest: one for each path, before any second.
  uint32_t target_count;
  uint32_t targets[MOST_TARGETS];
  uint32_t witness_count;
  uint32_t witnesses[MOST_WITNESSES];
  uint32_t line_count;
  LineStudy *lines;      // of all the files
  uint32_t *first_lines; // by file
  uint32_t *node_lines;  // by node: 1 + the index of its line, or 0 if it is only a wrapper
  uint32_t *macro_lines; // likewise for the #define that it comes from
  const Probes *probes;
  GPtrArray *notes;
} Study;

// ---- study.c ------------------------------------------------------------------------------------

// Runs the tests, and counts which run each line.
void study_start(Study *study);
// NULL for a span that is nowhere.
LineStudy *study_line(const Study *study, Span span);
// Where a probe's value is written.
LineStudy *study_probe_line(const Study *study, uint32_t probe);
// Gives the line this reason, unless it has a stronger one.
void study_explain(const Study *study, LineStudy *line, double strength, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// "test 3", "tests 3 and 4", "tests 1, 2, 3 and 9 others".
const char *study_name_tests(const Study *study, const uint32_t *tests, uint32_t count);
// "if `mins` were 6 here"
const char *study_suppose(const Study *study, uint32_t probe, Value value);

// ---- probing.c ----------------------------------------------------------------------------------

// The best that changing one probe's value did for each target.
typedef struct {
  bool mends[MOST_TARGETS];
  uint32_t mended_count;
  uint32_t advanced_count; // mended, or right for longer
  bool is_alike;           // one change, made every time, mends all that are mended
  uint32_t broken_count;   // of the witnesses, by the mend that breaks the fewest
  const char *reason;      // if it mends any
} Probing;

// By probe. `sites` says which to try, or is NULL for all.
const Probing *probing_run(const Study *study, const bool *sites);

// ---- corrections.c and signals.c ----------------------------------------------------------------
// Each sets the score of every line that it suspects.

bool rank_by_corrections(Study *study, LogicCost *cost, Diag *diag);
void rank_by_signals(Study *study);
// Sets only SIGNAL_UNBLOCKED, and the roadblocks.
void signal_corrections(Study *study);

#endif
