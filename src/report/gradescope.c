// Gradescope's results.json, as its "Autograder Specifications" define it. Every text is declared
// plain, since its default for the whole submission's output is a kind of HTML.
#include "report/class_parts.h"

// `hidden_number` is 0 for a visible test. A hidden one's name may tell of its input.
static json_t *test_json(Arena *arena, const json_t *record, size_t index, uint32_t hidden_number,
                         Hint hint) {
  const json_t *test = json_array_get(json_object_get(record, "tests"), index);
  bool passes = g_str_equal(record_text(test, "verdict"), "passed");
  const char *name =
      hidden_number
          ? arena_printf(arena, "Hidden test %u", hidden_number)
          : arena_printf(arena, "Test %s", class_printable(arena, record_text(test, "name")));
  const char *story = class_plain(arena, feedback_story(record, index, hint));
  return json_pack("{ss si si ss ss ss*}", "name", name, "score", passes, "max_score", 1, "status",
                   passes ? "passed" : "failed", "visibility",
                   hidden_number ? "after_published" : "visible", "output", *story ? story : NULL);
}

// It is always visible, so it gives no count that has hidden tests in it.
static const char *overall_output(Arena *arena, const json_t *record, Hint hint) {
  Feedback feedback = feedback_of(arena, record, hint);
  ClassStatus status = class_record_status(record);
  if (status != CLASS_PASSED && status != CLASS_FAILED)
    return arena_printf(arena, "%s\n\n%s%s%s", feedback.score, feedback.problems,
                        *feedback.advice ? "\n" : "", feedback.advice);
  uint32_t count = record_number(record, "total") - record_number(record, "hidden_total");
  uint32_t passed_count = record_number(record, "passed") - record_number(record, "hidden_passed");
  if (!count)
    return "Every test is hidden.\n";
  // Where every visible test passes, any advice would tell that a hidden one fails.
  bool advises = passed_count < count && *feedback.advice;
  return arena_printf(arena, "Visible tests passed: %u of %u.\n%s%s", passed_count, count,
                      advises ? "\n" : "", advises ? feedback.advice : "");
}

void class_gradescope(GString *out, const json_t *record, Hint hint) {
  g_autoptr(Arena) arena = arena_new();
  json_t *tests = json_array();
  uint32_t hidden_count = 0;
  RECORD_EACH(test, record, "tests") {
    json_array_append_new(tests, test_json(arena, record, test_index,
                                           record_flag(test, "hidden") ? ++hidden_count : 0, hint));
  }
  json_t *results =
      json_pack("{si ss ss ss ss ss ss so}", "score", record_number(record, "passed"), "output",
                class_plain(arena, overall_output(arena, record, hint)), "output_format", "text",
                "test_output_format", "text", "test_name_format", "text", "visibility", "visible",
                "stdout_visibility", "hidden", "tests", tests);
  report_json_append(out, results, JSON_INDENT(2));
  g_string_append_c(out, '\n');
}
