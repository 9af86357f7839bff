// Answers as SARIF 2.1.0 (OASIS), which editors and code-scanning services show beside the source.
#ifndef DARN_REPORT_SARIF_H
#define DARN_REPORT_SARIF_H

#include "locate/locate.h"
#include "report/fix_report.h"

// A log of one run of darn.
typedef struct Sarif Sarif;

// `sources` may be NULL while nothing added has a span.
Sarif *sarif_new(const Sources *sources);
// Appends the log and a newline, and frees it.
void sarif_dump(GString *out, Sarif *log, const char *version);

// An error for which darn could not do as asked. One in the program is a result all the same.
void sarif_add_refusal(Sarif *log, const Diag *diag);
void sarif_add_fault(Sarif *log, const Diag *diag);
void sarif_add_failed_tests(Sarif *log, const Results *results);
void sarif_add_suspects(Sarif *log, const LocateResult *result, uint64_t top);
void sarif_add_fix(Sarif *log, const FixResult *result, Hint hint);
// For what SARIF has no place. It takes `value`, whose strings must be Unicode.
void sarif_set_property(Sarif *log, const char *name, json_t *value);
// Likewise. Bytes that are not UTF-8 become U+FFFD, since many readers refuse a lone surrogate.
void sarif_set_text(Sarif *log, const char *name, Bytes text);

#endif
