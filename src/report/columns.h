// Private to report: the step, line and code columns that `trace` and `why` share.
#ifndef DARN_REPORT_COLUMNS_H
#define DARN_REPORT_COLUMNS_H

#include "report/text.h"

typedef struct {
  uint64_t step; // 0 for none
  Span span;
  const char *code; // NULL for a remark that takes the whole row
  uint32_t indent;
  const char *effect;
  const char *aside; // or NULL
} ColumnRow;

void columns_draw(Report *report, const ColumnRow *rows, size_t count);
// A step's text on one line; a test comes with its keyword, as in `while (n > 0)`.
const char *columns_code(Arena *out, const Program *program, const Node *node);
// As a string literal in C.
const char *columns_quote(Arena *out, Bytes bytes);

#endif
