#include "report/locate_report.h"

#define AS_NAME(signal, name, weight) name,
static const char *const signal_names[] = {LOCATE_SIGNALS(AS_NAME)};
#undef AS_NAME

// ---- Text ---------------------------------------------------------------------------------------

static Bytes without_indent(Bytes line) {
  size_t begin = 0;
  while (begin < line.size && g_ascii_isspace(line.data[begin]))
    begin++;
  return bytes_slice(line, begin, line.size);
}

static void draw_explanation(Report *report, const LocateResult *result, const Suspect *suspect) {
  for (uint32_t index = 0; index < suspect->roadblock_count; index++) {
    const Roadblock *roadblock = &suspect->roadblocks[index];
    report_print(report, STYLE_FAINT, "       test %s needs ", roadblock->test->name);
    report_print(report, STYLE_PLAIN, "%s\n", roadblock->kept);
    if (roadblock->given) {
      report_print(report, STYLE_FAINT, "         whenever ");
      report_print(report, STYLE_PLAIN, "%s\n", roadblock->given);
    }
  }
  if (result->method != LOCATE_AUTO)
    return;
  const char *separator = "       ";
  for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
    if (suspect->signals[signal] > 0) {
      report_print(report, STYLE_FAINT, "%s%s %.2g", separator, signal_names[signal],
                   suspect->signals[signal]);
      separator = ", ";
    }
  }
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_suspect(Report *report, const Suspect *suspect) {
  const Sources *sources = report->sources;
  if (sources_count(sources) > 1)
    report_print(report, STYLE_STRONG, "  %s\n", sources_file(sources, suspect->file)->path);
  report_print(report, STYLE_FAINT, "%4u | ", suspect->line);
  report_source(
      report, STYLE_STRONG,
      without_indent(sources_text(sources, sources_line(sources, suspect->file, suspect->line))));
  report_print(report, STYLE_FAINT, "  (%.2f)\n", suspect->score);
  report_print(report, STYLE_PLAIN, "       %s\n", suspect->reason);
}

// A line with less than a hundredth of the first one's score is not worth a look.
uint32_t report_likely_suspects(const LocateResult *result, uint64_t top) {
  uint32_t count = 0;
  while (count < MIN(result->count, top) &&
         result->suspects[count].score > result->suspects[0].score / 100)
    count++;
  return count;
}

void report_locate(Report *report, const LocateResult *result, uint64_t top, bool explains) {
  report_tally(report, result->failed_count, result->test_count);
  if (!result->failed_count) {
    report_print(report, STYLE_PLAIN, " With no failing test, there is no line to blame.\n");
    return;
  }
  report_print(report, STYLE_PLAIN, " ");
  report_story(report, result->story);
  report_print(report, STYLE_STRONG,
               result->count ? "\nLikeliest lines first:\n" : "\nThe failing tests run no line.\n");
  uint32_t shown = explains ? MIN(result->count, top) : report_likely_suspects(result, top);
  for (uint32_t index = 0; index < shown; index++) {
    draw_suspect(report, &result->suspects[index]);
    if (explains)
      draw_explanation(report, result, &result->suspects[index]);
  }
  uint32_t tied = 0;
  while (shown + tied < result->count &&
         result->suspects[shown + tied].score == result->suspects[shown - 1].score)
    tied++;
  if (tied) {
    report_print(report, STYLE_PLAIN, "The last is tied with ");
    report_count(report, tied, "more line");
    report_print(report, STYLE_PLAIN, "; --top %u shows them all.\n", shown + tied);
  }
  for (const char *const *note = result->notes; *note; note++)
    report_print(report, STYLE_NOTE, "%s\n", *note);
}

// ---- JSON ---------------------------------------------------------------------------------------

static void add_explanation(json_t *json, const LocateResult *result, const Suspect *suspect) {
  json_t *roadblocks = json_array();
  for (uint32_t index = 0; index < suspect->roadblock_count; index++) {
    const Roadblock *roadblock = &suspect->roadblocks[index];
    json_array_append_new(roadblocks,
                          json_pack("{so so so*}", "test", report_json_text(roadblock->test->name),
                                    "needs", report_json_text(roadblock->kept), "whenever",
                                    roadblock->given ? report_json_text(roadblock->given) : NULL));
  }
  json_object_set_new(json, "roadblocks", roadblocks);
  if (result->method != LOCATE_AUTO)
    return;
  json_t *signals = json_object();
  for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
    json_object_set_new(signals, signal_names[signal], json_real(suspect->signals[signal]));
  json_object_set_new(json, "signals", signals);
}

json_t *report_json_cost(LogicCost cost) {
  return json_pack("{sI si sf}", "terms", (json_int_t)cost.terms, "checks", cost.checks, "seconds",
                   cost.seconds);
}

json_t *report_json_locate(const Sources *sources, const LocateResult *result, bool explains,
                           double seconds) {
  static const char *const methods[] = {[LOCATE_AUTO] = "auto",
                                        [LOCATE_SPECTRUM] = "spectrum",
                                        [LOCATE_MAXSAT] = "maxsat",
                                        [LOCATE_REGRESSION] = "regression"};
  json_t *suspects = json_array();
  for (uint32_t index = 0; index < result->count; index++) {
    const Suspect *suspect = &result->suspects[index];
    json_t *json = json_pack("{so si sf so}", "file",
                             report_json_text(sources_file(sources, suspect->file)->path), "line",
                             suspect->line, "score", suspect->score, "reason",
                             report_json_text(suspect->reason));
    if (explains)
      add_explanation(json, result, suspect);
    json_array_append_new(suspects, json);
  }
  json_t *notes = json_array();
  for (const char *const *note = result->notes; *note; note++)
    json_array_append_new(notes, json_string(*note));
  return json_pack("{ss so so si si so* so* sf}", "method", methods[result->method], "suspects",
                   suspects, "notes", notes, "tests", result->test_count, "failed",
                   result->failed_count, "failure",
                   result->story ? report_json_story(sources, result->story) : NULL, "solver",
                   result->cost.checks ? report_json_cost(result->cost) : NULL, "seconds",
                   (double)(int)(seconds * 1000) / 1000);
}
