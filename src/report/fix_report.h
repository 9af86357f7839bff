// The result of a search for a patch.
#ifndef DARN_REPORT_FIX_REPORT_H
#define DARN_REPORT_FIX_REPORT_H

#include "fix/fix.h"
#include "report/report.h"

void report_fix(Report *report, const FixResult *result, double seconds);
json_t *report_json_fix(const Sources *sources, const FixResult *result, double seconds);

#endif
