// Private to report: drawing the user's bytes, and measuring them in a terminal's columns.
#ifndef DARN_REPORT_TEXT_H
#define DARN_REPORT_TEXT_H

#include "report/report.h"

typedef enum {
  SHOW_SOURCE,      // tabs become spaces
  SHOW_LINE_ENDS,   // tabs and newlines become arrows
  SHOW_WHITE_SPACE, // and spaces become dots
} Showing;

void text_append(Report *report, Style style, Bytes text, Showing showing);
size_t text_width(Bytes text, Showing showing);
void text_repeat(Report *report, Style style, char character, size_t count);

// A long line is cut to the part around one offset.
typedef struct {
  Bytes before; // up to that offset
  Bytes after;
  bool is_cut_before;
  bool is_cut_after;
} Excerpt;

// Keeps at most `reach` bytes on each side, and splits no character.
Excerpt text_excerpt(Bytes line, size_t offset, size_t reach);
void text_append_excerpt(Report *report, const Excerpt *excerpt, Showing showing);
// The columns before the offset.
size_t text_excerpt_indent(const Excerpt *excerpt, Showing showing);

#endif
