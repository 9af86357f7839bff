// The chain of events behind a value, a byte of output or an error.
#include "report/columns.h"

#include <inttypes.h>

enum { OUTPUT_REACH = 30, MOST_SOURCES = 6 };

// A static variable is set before the first step.
static uint64_t step_of(const Program *program, const Event *event) {
  return node_contains(program->initializer->body, event->node->id) ? 0 : event->step + 1;
}

static const Event *criterion_of(const Explanation *explanation) {
  return explanation->reasons[explanation->count - 1].event;
}

static const char *effect_of(Arena *out, const Program *program, const Reason *reason) {
  const Event *event = reason->event;
  switch (event->kind) {
  case EVENT_INPUT:
    return reason->input.size ? arena_printf(out, "reads %s", columns_quote(out, reason->input))
                              : "reads nothing";
  case EVENT_BRANCH:
    if (tree_parent(program, event->node)->kind == NODE_SWITCH)
      return "picks the case";
    return event->holds ? "true" : "false";
  case EVENT_RETURN:
    return reason->value ? arena_printf(out, "returns %s", reason->value) : "returns";
  default:
    return reason->name ? arena_printf(out, "%s = %s", reason->name, reason->value) : "";
  }
}

static bool is_only_potential(const Explanation *explanation, const Reason *reason) {
  bool is_potential = false;
  for (uint32_t index = 0; index < explanation->count; index++) {
    const Reason *effect = &explanation->reasons[index];
    for (const Cause *cause = effect->causes; cause < effect->causes + effect->cause_count;
         cause++) {
      if (&explanation->reasons[cause->event] != reason)
        continue;
      if (cause->kind != CAUSE_POTENTIAL)
        return false;
      is_potential = true;
    }
  }
  return is_potential;
}

// The earlier steps whose values it uses, and how often its like comes up.
static const char *aside_of(Arena *out, const Program *program, const Explanation *explanation,
                            const Reason *reason, bool is_first_of_many) {
  g_autoptr(GString) text = g_string_new(NULL);
  uint64_t last = 0;
  uint32_t count = 0;
  for (uint32_t index = 0; index < explanation->count && count < MOST_SOURCES; index++) {
    uint64_t step = step_of(program, explanation->reasons[index].event);
    for (const Cause *cause = reason->causes; cause < reason->causes + reason->cause_count; cause++)
      if (cause->event == index && cause->kind == CAUSE_DATA && step > last &&
          step != step_of(program, reason->event))
        g_string_append_printf(text, "%s%" PRIu64, count++ ? ", " : "", last = step);
  }
  if (count)
    g_string_prepend(text, count == 1 ? "from step " : "from steps ");
  if (is_only_potential(explanation, reason))
    g_string_append_printf(text, "%scould have changed it", count++ ? "; " : "");
  if (reason->event->is_merged)
    g_string_append_printf(text, "%sthe last of its early runs", count ? "; " : "");
  else if (is_first_of_many)
    g_string_append_printf(text, "%sone of %u", count ? "; " : "", reason->times);
  return text->len ? arena_string(out, text->str) : NULL;
}

static bool is_first_of_many(const Explanation *explanation, uint32_t index) {
  const Reason *reason = &explanation->reasons[index];
  uint32_t shown = 0;
  for (uint32_t other = 0; other + 1 < explanation->count; other++) {
    const Event *event = explanation->reasons[other].event;
    if (event->node != reason->event->node || event->kind != reason->event->kind)
      continue;
    if (other < index)
      return false;
    shown++;
  }
  return reason->times > shown && reason->event->kind != EVENT_CRITERION;
}

static void draw_output(Report *report, const Question *question, Span span) {
  Bytes output = question->ending->output;
  if (question->offset >= output.size) {
    report_print(report, STYLE_PLAIN, "The output ends after ");
    report_count(report, output.size, "byte");
    report_print(report, STYLE_PLAIN, ".\n");
    return;
  }
  Excerpt excerpt = text_excerpt(output, question->offset, OUTPUT_REACH);
  report_print(report, STYLE_PLAIN, "  ");
  text_append_excerpt(report, &excerpt, SHOW_LINE_ENDS);
  report_print(report, STYLE_PLAIN, "\n  ");
  text_repeat(report, STYLE_PLAIN, ' ', text_excerpt_indent(&excerpt, SHOW_LINE_ENDS));
  report_print(report, STYLE_NOTE, "^");
  report_print(report, STYLE_PLAIN, " byte %" PRIu64 " of the output, printed on ",
               question->offset + 1);
  report_line_name(report, span);
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_question(Report *report, const Question *question, Span span) {
  if (question->kind == SLICE_OF_FAULT) {
    report_diag(report, question->ending->fault);
  } else if (question->kind == SLICE_OF_OUTPUT) {
    draw_output(report, question, span);
  } else {
    report_print(report, STYLE_PLAIN, question->value_count ? "Just before " : "The run reaches ");
    report_line_name(report, span);
    if (question->visit)
      report_print(report, STYLE_PLAIN, " (visit %" PRIu64 ")", question->visit);
    for (uint32_t i = 0; i < question->value_count; i++) {
      report_print(report, STYLE_PLAIN, ", ");
      report_print(report, STYLE_STRONG, "%s = %s", question->values[i].name,
                   question->values[i].value);
    }
    report_print(report, STYLE_PLAIN, ".\n");
  }
}

static void draw_lines(Report *report, const Explanation *explanation) {
  const Sources *sources = report->sources;
  if (!explanation->line_count)
    return;
  report_print(report, STYLE_PLAIN, "\nLines behind it:");
  for (uint32_t i = 0; i < explanation->line_count; i++) {
    Span line = explanation->lines[i];
    report_print(report, STYLE_PLAIN, "%s ", i ? "," : "");
    if (line.file > 1)
      report_print(report, STYLE_PLAIN, "%s:", sources_file(sources, line.file)->path);
    report_print(report, STYLE_PLAIN, "%u", sources_position(sources, line).line);
  }
  report_print(report, STYLE_PLAIN, ".\n");
  if (explanation->omitted) {
    report_print(report, STYLE_PLAIN, "Left out, as repeats or as too far back: ");
    report_count(report, explanation->omitted, "event");
    report_print(report, STYLE_PLAIN, ".\n");
  }
}

void report_explanation(Report *report, const Program *program, const Question *question,
                        const Explanation *explanation) {
  g_autoptr(Arena) arena = arena_new();
  draw_question(report, question, trace_step_span(criterion_of(explanation)->node));
  if (explanation->count == 1) {
    report_print(report, STYLE_PLAIN, "\nNo earlier step has a part in that.\n");
    return;
  }
  report_print(report, STYLE_PLAIN, "\nThese steps lead to it:\n");
  ColumnRow *rows = ARENA_ARRAY(arena, ColumnRow, explanation->count);
  for (uint32_t i = 0; i < explanation->count; i++) {
    const Reason *reason = &explanation->reasons[i];
    const Node *node = reason->event->node;
    rows[i] = (ColumnRow){
        .step = step_of(program, reason->event),
        .span = trace_step_span(node),
        .code =
            columns_code(arena, program,
                         reason->event->kind == EVENT_ARGUMENT ? tree_parent(program, node) : node),
        .effect = i + 1 == explanation->count ? "<- here" : effect_of(arena, program, reason),
        .aside = aside_of(arena, program, explanation, reason, is_first_of_many(explanation, i))};
  }
  columns_draw(report, rows, explanation->count);
  draw_lines(report, explanation);
}

static json_t *reason_json(const Program *program, const Reason *reason) {
  static const char *const kinds[] = {"criterion", "write",  "argument", "return",
                                      "call",      "branch", "input"};
  static const char *const cause_kinds[] = {"data", "control", "potential"};
  const Event *event = reason->event;
  json_t *causes = json_array();
  for (const Cause *cause = reason->causes; cause < reason->causes + reason->cause_count; cause++)
    json_array_append_new(
        causes, json_pack("{si ss}", "event", cause->event, "kind", cause_kinds[cause->kind]));
  json_t *object =
      json_pack("{ss sI}", "kind", kinds[event->kind], "step", (json_int_t)step_of(program, event));
  json_object_update_new(object, report_json_span(program->sources, trace_step_span(event->node)));
  json_object_update_new(
      object, json_pack("{so* so* so* so* si so* so}", "name",
                        reason->name ? report_json_text(reason->name) : NULL, "value",
                        reason->value ? report_json_text(reason->value) : NULL, "holds",
                        event->kind == EVENT_BRANCH ? json_boolean(event->holds) : NULL, "input",
                        event->kind == EVENT_INPUT ? report_json_bytes(reason->input) : NULL,
                        "distance", event->distance, "merged",
                        event->is_merged ? json_true() : NULL, "causes", causes));
  return object;
}

json_t *report_json_explanation(const Program *program, const Question *question,
                                const Explanation *explanation) {
  static const char *const kinds[] = {"values", "output", "error"};
  const Sources *sources = program->sources;
  json_t *values = json_array();
  for (uint32_t i = 0; i < question->value_count; i++)
    json_array_append_new(values,
                          json_pack("{so so}", "name", report_json_text(question->values[i].name),
                                    "value", report_json_text(question->values[i].value)));
  json_t *events = json_array();
  for (uint32_t i = 0; i < explanation->count; i++)
    json_array_append_new(events, reason_json(program, &explanation->reasons[i]));
  json_t *lines = json_array();
  for (const Span *line = explanation->lines; line < explanation->lines + explanation->line_count;
       line++)
    json_array_append_new(lines,
                          json_pack("{so si}", "file",
                                    report_json_text(sources_file(sources, line->file)->path),
                                    "line", sources_position(sources, *line).line));
  bool is_output = question->kind == SLICE_OF_OUTPUT;
  return json_pack(
      "{ss ss so so* so* so si so}", "status", "explained", "about", kinds[question->kind],
      "values", values, "byte", is_output ? json_integer((json_int_t)question->offset + 1) : NULL,
      "error",
      question->kind == SLICE_OF_FAULT ? report_json_diag(sources, question->ending->fault) : NULL,
      "events", events, "omitted", explanation->omitted, "lines", lines);
}
