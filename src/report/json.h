// Private to report: JSON that is not a command's whole answer.
#ifndef DARN_REPORT_JSON_H
#define DARN_REPORT_JSON_H

#include "report/report.h"

// Jansson refuses lone surrogates, so until the dump this noncharacter stands for "\udc". Where the
// user's text holds the character itself, its three bytes are spelled one by one.
#define REPORT_BYTE_MARK "\uFFFF"

// Appends `value` as Jansson's `flags` lay it out, and releases it.
void report_json_append(GString *out, json_t *value, size_t flags);

#endif
