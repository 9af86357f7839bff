#include "report/columns.h"

#include <inttypes.h>

enum { WIDEST_CODE = 48, DEEPEST_INDENT = 8 };

const char *columns_code(Arena *out, const Program *program, const Node *node) {
  const Node *parent = tree_parent(program, node);
  if (node->kind == NODE_BLOCK)
    return "}";
  if (node->kind == NODE_FOR)
    return "for (...)";
  const char *text = tree_quote(out, program, node);
  if (!node_is_expression(node) || parent->kind < NODE_IF || parent->kind > NODE_SWITCH ||
      parent->kind == NODE_FOR)
    return text;
  return arena_printf(out, "%s (%s)",
                      parent->kind == NODE_IF       ? "if"
                      : parent->kind == NODE_SWITCH ? "switch"
                                                    : "while",
                      text);
}

const char *columns_quote(Arena *out, Bytes bytes) {
  g_autoptr(GString) text = g_string_new(NULL);
  bytes_append_escaped(text, bytes, '"');
  return arena_printf(out, "\"%s\"", text->str);
}

// Lines of the first file go by their number alone.
static const char *line_name(Arena *out, const Sources *sources, Span span) {
  if (!span.file || trace_is_generated(sources, span))
    return span.file ? "call" : "";
  uint32_t line = sources_position(sources, span).line;
  if (span.file == 1)
    return arena_printf(out, "%u", line);
  return arena_printf(out, "%s:%u", sources_file(sources, span.file)->path, line);
}

static size_t width_of(const char *text) {
  return text_width(bytes_of(text), SHOW_SOURCE);
}

static size_t indent_of(const ColumnRow *row) {
  return 2 * (size_t)MIN(row->indent, DEEPEST_INDENT);
}

void columns_draw(Report *report, const ColumnRow *rows, size_t count) {
  g_autoptr(Arena) arena = arena_new();
  int step_width = 4;
  size_t line_width = 4;
  size_t code_width = 4;
  for (const ColumnRow *row = rows; row < rows + count; row++) {
    step_width = MAX(step_width, g_snprintf(NULL, 0, "%" PRIu64, row->step));
    line_width = MAX(line_width, width_of(line_name(arena, report->sources, row->span)));
    size_t width = row->code ? indent_of(row) + width_of(row->code) : 0;
    code_width = MAX(code_width, MIN(width, WIDEST_CODE));
  }
  report_print(report, STYLE_FAINT, "%*s  %*s  %-*s  what happens\n", step_width, "step",
               (int)line_width, "line", (int)code_width, "code");
  for (const ColumnRow *row = rows; row < rows + count; row++) {
    const char *line = line_name(arena, report->sources, row->span);
    report_print(report, STYLE_FAINT, "%*.0" PRIu64 "  %*s%s  %*s", step_width, row->step,
                 (int)(line_width - width_of(line)), "", line, (int)indent_of(row), "");
    if (row->code) {
      size_t width = indent_of(row) + width_of(row->code);
      report_print(report, STYLE_PLAIN, "%s", row->code);
      if (row->effect[0] || row->aside)
        text_repeat(report, STYLE_PLAIN, ' ', 2 + code_width - MIN(width, code_width));
    }
    report_print(report, row->code ? STYLE_STRONG : STYLE_NOTE, "%s", row->effect);
    if (row->aside)
      report_print(report, STYLE_FAINT, "%s(%s)", row->effect[0] ? "  " : "", row->aside);
    report_print(report, STYLE_PLAIN, "\n");
  }
}
