#include "report/fix_report.h"

#include <string.h>

// ---- Text ---------------------------------------------------------------------------------------

static void draw_lines(Report *report, uint32_t number, bool is_added, Bytes text) {
  Style style = is_added ? STYLE_GOOD : STYLE_BAD;
  for (size_t at = 0; at < text.size; number++) {
    const char *newline = memchr(text.data + at, '\n', text.size - at);
    size_t end = newline ? (size_t)(newline - text.data) : text.size;
    report_print(report, STYLE_FAINT, "%4u ", number);
    report_print(report, style, is_added ? "+ " : "- ");
    report_source(report, style,
                  bytes_slice(text, at, end - (end > at && text.data[end - 1] == '\r')));
    report_print(report, STYLE_PLAIN, "\n");
    at = end + 1;
  }
}

static void draw_patch(Report *report, Patch patch) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) hunks = g_array_new(false, false, sizeof(Hunk));
  patch_hunks(scratch, report->sources, patch, hunks);
  for (guint index = 0; index < hunks->len; index++) {
    const Hunk *hunk = &g_array_index(hunks, Hunk, index);
    if (sources_count(report->sources) > 1 && (!index || hunk[-1].file != hunk->file))
      report_print(report, STYLE_STRONG, "  %s\n", sources_file(report->sources, hunk->file)->path);
    draw_lines(report, hunk->old_line, false, hunk->removed);
    draw_lines(report, hunk->new_line, true, hunk->added);
  }
}

static void draw_heading(Report *report, const FixResult *result, uint32_t index, double seconds) {
  static const char *const numbers[FIX_MOST_EDITS + 1] = {"no",   "one", "two",   "three", "four",
                                                          "five", "six", "seven", "eight"};
  const Fix *fix = &result->fixes[index];
  if (result->status == FIX_PARTIAL)
    report_print(report, STYLE_STRONG, "\nPartial patch:");
  else
    report_print(report, STYLE_STRONG, "\nPatch %u:", index + 1);
  report_print(report, STYLE_PLAIN, " %s edit%s; passes %u of ", numbers[fix->edit_count],
               fix->edit_count == 1 ? "" : "s", fix->passed_count);
  report_count(report, result->test_count, "test");
  if (result->status == FIX_FIXED)
    report_print(report, STYLE_PLAIN, " with no memory errors");
  if (!index)
    report_print(report, STYLE_FAINT, " (%.2f s)", seconds);
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_no_fix(Report *report, const FixResult *result) {
  report_print(report, STYLE_PLAIN, "\nNo small change makes every test pass%s.\n",
               result->ran_out_of_time ? ", of those that there was time to try" : "");
  report_print(report, STYLE_PLAIN, "The program may need more than a small change%s.\n",
               result->ran_out_of_time ? "; a longer --timeout searches further" : "");
}

void report_fix(Report *report, const FixResult *result, double seconds) {
  report_tally(report, result->failed_count, result->test_count);
  if (result->status == FIX_NOTHING_TO_FIX) {
    report_print(report, STYLE_PLAIN, " There is nothing to fix.\n");
    return;
  }
  report_print(report, STYLE_PLAIN, " ");
  report_story(report, result->story);
  if (result->status != FIX_FIXED)
    draw_no_fix(report, result);
  for (uint32_t index = 0; index < result->fix_count; index++) {
    draw_heading(report, result, index, seconds);
    draw_patch(report, result->fixes[index].patch);
  }
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *fix_json(const Sources *sources, const Fix *fix) {
  g_autoptr(Arena) scratch = arena_new();
  json_t *edits = json_array();
  for (uint32_t index = 0; index < fix->edit_count; index++) {
    const FixEdit *edit = &fix->edits[index];
    json_array_append_new(edits,
                          json_pack("{ss so si}", "kind", edit_kind_name(edit->kind), "file",
                                    report_json_text(sources_file(sources, edit->place.file)->path),
                                    "line", sources_position(sources, edit->place).line));
  }
  return json_pack(
      "{so sf si so}", "diff", report_json_bytes(patch_diff(scratch, sources, fix->patch)), "cost",
      (double)(int)(fix->cost * 100) / 100, "passes", fix->passed_count, "edits", edits);
}

json_t *report_json_fix(const Sources *sources, const FixResult *result, double seconds) {
  static const char *const statuses[] = {[FIX_FIXED] = "fixed",
                                         [FIX_PARTIAL] = "partial",
                                         [FIX_NOT_FOUND] = "not-found",
                                         [FIX_NOTHING_TO_FIX] = "nothing-to-fix"};
  json_t *patches = json_array();
  for (uint32_t index = 0; index < result->fix_count; index++)
    json_array_append_new(patches, fix_json(sources, &result->fixes[index]));
  return json_pack("{ss so si si so* sI sb sf}", "status", statuses[result->status], "patches",
                   patches, "tests", result->test_count, "failed", result->failed_count, "failure",
                   result->story ? report_json_story(sources, result->story) : NULL, "candidates",
                   (json_int_t)result->candidates, "timed_out", result->ran_out_of_time, "seconds",
                   (double)(int)(seconds * 1000) / 1000);
}
