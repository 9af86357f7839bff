// The ranked lines, as text or JSON.
#ifndef DARN_REPORT_LOCATE_REPORT_H
#define DARN_REPORT_LOCATE_REPORT_H

#include "locate/locate.h"
#include "report/report.h"

// How many of the first `top` lines are worth showing.
uint32_t report_likely_suspects(const LocateResult *result, uint64_t top);
// Shows at most `top` lines. `explains` adds the roadblocks.
void report_locate(Report *report, const LocateResult *result, uint64_t top, bool explains);
// Every line. `explains` adds the roadblocks and the signals.
json_t *report_json_locate(const Sources *sources, const LocateResult *result, bool explains,
                           double seconds);

json_t *report_json_cost(LogicCost cost);

#endif
