// A diagnostic, laid out as compilers do so that editors can follow it.
#include "report/text.h"

enum { SOURCE_REACH = 100 };

static void draw_source(Report *report, Span span, Style style) {
  static const char byte_order_mark[] = "\uFEFF";
  uint32_t number = sources_position(report->sources, span).line;
  Span line = sources_line(report->sources, span.file, number);
  if (!line.begin && g_str_has_prefix(sources_text(report->sources, line).data, byte_order_mark))
    line.begin = sizeof byte_order_mark - 1;
  size_t offset = MAX(span.begin, line.begin) - line.begin;
  Excerpt excerpt = text_excerpt(sources_text(report->sources, line), offset, SOURCE_REACH);
  Bytes marked = bytes_slice(excerpt.after, 0, MIN(span.end - span.begin, excerpt.after.size));

  int gutter = MAX(5, g_snprintf(NULL, 0, "%u", number));
  report_print(report, STYLE_FAINT, "%*u | ", gutter, number);
  text_append_excerpt(report, &excerpt, SHOW_SOURCE);
  report_print(report, STYLE_FAINT, "\n%*s | ", gutter, "");
  text_repeat(report, STYLE_PLAIN, ' ', text_excerpt_indent(&excerpt, SHOW_SOURCE));
  size_t width = text_width(marked, SHOW_SOURCE);
  text_repeat(report, style, '^', MAX(1, width));
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_position(Report *report, Span span) {
  Position position = sources_position(report->sources, span);
  report_print(report, STYLE_STRONG, "%s:%u:%u: ", sources_file(report->sources, span.file)->path,
               position.line, position.column);
}

static void draw_note(Report *report, const DiagNote *note) {
  if (note->span.file)
    draw_position(report, note->span);
  report_print(report, STYLE_NOTE, "note: ");
  report_print(report, STYLE_PLAIN, "%s\n", note->message);
  if (note->span.file)
    draw_source(report, note->span, STYLE_NOTE);
}

void report_diag(Report *report, const Diag *diag) {
  if (diag->span.file)
    draw_position(report, diag->span);
  else
    report_print(report, STYLE_STRONG, "darn: ");
  report_print(report, STYLE_BAD, "error: ");
  report_print(report, STYLE_STRONG, "%s", diag->message);
  if (diag_class(diag->kind) != DIAG_CLASS_INPUT)
    report_print(report, STYLE_FAINT, " [%s]", diag_kind_name(diag->kind));
  report_print(report, STYLE_PLAIN, "\n");
  if (diag->span.file)
    draw_source(report, diag->span, STYLE_BAD);
  for (uint32_t i = 0; i < diag->note_count; i++)
    draw_note(report, &diag->notes[i]);
  if (diag->help[0]) {
    report_print(report, STYLE_GOOD, "help: ");
    report_print(report, STYLE_PLAIN, "%s\n", diag->help);
  }
}
