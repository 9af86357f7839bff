#include "report/fix_report.h"
#include "report/text.h"

#include <inttypes.h>
#include <math.h>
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

void report_fix_patch(Report *report, Patch patch) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) hunks = g_array_new(false, false, sizeof(Hunk));
  patch_hunks(scratch, report->sources, patch, hunks);
  for (guint index = 0; index < hunks->len; index++) {
    const Hunk *hunk = &g_array_index(hunks, Hunk, index);
    if (report_names_files(report) && (!index || hunk[-1].file != hunk->file))
      report_print(report, STYLE_STRONG, "  %s\n", sources_file(report->sources, hunk->file)->path);
    draw_lines(report, hunk->old_line, false, hunk->removed);
    draw_lines(report, hunk->new_line, true, hunk->added);
  }
}

void report_fix_coverage(Report *report, const FixResult *result, const Fix *fix) {
  if (result->status == FIX_PARTIAL && result->wish_count) {
    report_print(report, STYLE_PLAIN, "meets %u of %u demands", fix->passed_count,
                 result->test_count + result->wish_count);
    return;
  }
  if (result->wish_count)
    report_print(report, STYLE_PLAIN, "does as asked%s", result->test_count ? " and " : "");
  else if (!result->test_count)
    report_print(report, STYLE_PLAIN, "compiles");
  if (!result->test_count)
    return;
  report_print(report, STYLE_PLAIN, "passes %u of ", MIN(fix->passed_count, result->test_count));
  report_count(report, result->test_count, "test");
  if (result->status == FIX_FIXED)
    report_print(report, STYLE_PLAIN, " with no memory errors");
}

static void draw_fix(Report *report, const FixResult *result, uint32_t index, double seconds) {
  static const char *const numbers[FIX_MOST_EDITS + 1] = {"no",   "one", "two",   "three", "four",
                                                          "five", "six", "seven", "eight"};
  const Fix *fix = &result->fixes[index];
  if (result->status == FIX_PARTIAL)
    report_print(report, STYLE_STRONG, "\nPartial patch:");
  else
    report_print(report, STYLE_STRONG, "\nPatch %u:", index + 1);
  report_print(report, STYLE_PLAIN, " %s edit%s; ", numbers[fix->edit_count],
               fix->edit_count == 1 ? "" : "s");
  report_fix_coverage(report, result, fix);
  if (!index)
    report_print(report, STYLE_FAINT, " (%.2f s)", seconds);
  report_print(report, STYLE_PLAIN, "\n");
  report_fix_patch(report, fix->patch);
  for (uint32_t edit = 0; edit < fix->edit_count; edit++)
    if (fix->edits[edit].why)
      report_print(report, STYLE_PLAIN, "  %s\n", fix->edits[edit].why);
  if (result->wish_count && result->status == FIX_FIXED)
    report_print(report, STYLE_FAINT, "  Distance: syntactic %.1f, semantic %" PRIu64 ". Id %s.\n",
                 fix->cost, fix->distance, fix->id);
  else if (result->fix_count > 1)
    report_print(report, STYLE_FAINT, "  Cost %.1f. Id %s.\n", fix->cost, fix->id);
}

static void draw_no_fix(Report *report, const FixResult *result) {
  if (result->ran_out_of_time && !result->candidates) {
    report_print(report, STYLE_PLAIN,
                 "\nThe time ran out before any edit was tried; give a longer --timeout.\n");
    return;
  }
  if (!result->line_count && !result->wish_count) {
    report_print(
        report, STYLE_PLAIN,
        "\nNo edit helps. Only lines that run are edited, within any --lines, and with the "
        "kinds of edit that the --method has.");
    return;
  }
  report_print(report, STYLE_PLAIN, "\nNo small change %s%s. ",
               result->wish_count ? "does all that was asked" : "makes every test pass",
               result->ran_out_of_time ? ", of those that there was time to try" : "");
  report_print(report, STYLE_PLAIN, "Edits were tried on ");
  report_count(report, result->line_count, "line");
  report_print(report, STYLE_PLAIN, ", alone and together.\n");
  if (result->wish_count)
    report_print(report, STYLE_PLAIN,
                 "It may help to edit the first value that goes wrong, to keep fewer variables, or "
                 "to allow more lines");
  else
    report_print(report, STYLE_PLAIN, "The program may need more than a small change");
  report_print(report, STYLE_PLAIN, "%s.\n",
               result->ran_out_of_time ? "; a longer --timeout searches further" : "");
}

static void draw_wish(Report *report, const WishReport *wish) {
  if (wish->line.file) {
    report_print(report, STYLE_PLAIN, "At ");
    report_line_name(report, wish->line);
    report_print(report, STYLE_PLAIN, ", visit %" PRIu64 ": ", wish->visit);
  } else {
    report_print(report, STYLE_PLAIN, "On this input, ");
  }
  report_print(report, STYLE_PLAIN, "%s.%s\n",
               wish->asked[0] ? wish->asked : "the run should get there",
               wish->holds ? " That holds already." : "");
  if (wish->fault) {
    report_print(report, STYLE_PLAIN, "The run stops before that visit:\n");
    report_diag(report, wish->fault);
  }
}

void report_fix_failure(Report *report, const FixResult *result) {
  if (result->compile_error) {
    report_diag(report, result->compile_error);
    if (!result->failed_count)
      return;
    report_print(report, STYLE_PLAIN, "Once it compiles: ");
  }
  if (result->test_count) {
    report_tally(report, result->failed_count, result->test_count);
    report_print(report, STYLE_PLAIN, result->story ? " " : "\n");
  }
  if (result->story_is_generated)
    report_print(report, STYLE_PLAIN, "But the reference disagrees on another input. ");
  if (result->story)
    report_story(report, result->story);
  for (uint32_t index = 0; index < result->wish_count; index++)
    draw_wish(report, &result->wishes[index]);
}

bool report_repeats_hint(const Sources *sources, const Fix *fix, uint32_t edit, Hint hint) {
  const FixEdit *own = &fix->edits[edit];
  for (const FixEdit *other = fix->edits; other < own; other++)
    if (other->place.file == own->place.file && (hint == HINT_PLACE || other->kind == own->kind) &&
        sources_position(sources, other->place).line == sources_position(sources, own->place).line)
      return true;
  return false;
}

static void draw_hints(Report *report, const Fix *fix, Hint hint) {
  report_print(report, STYLE_PLAIN, "\n");
  for (uint32_t edit = 0; edit < fix->edit_count; edit++) {
    if (report_repeats_hint(report->sources, fix, edit, hint))
      continue;
    report_print(report, STYLE_STRONG, "Hint: ");
    report_print(report, STYLE_PLAIN, "look at ");
    report_line_name(report, fix->edits[edit].place);
    if (hint == HINT_MISTAKE)
      report_print(report, STYLE_PLAIN, ", where %s", edit_kind_mistake(fix->edits[edit].kind));
    report_print(report, STYLE_PLAIN, ".\n");
  }
}

void report_fix_answer(Report *report, const FixResult *result, Hint hint, double seconds) {
  if (result->status == FIX_NOTHING_TO_FIX)
    report_print(report, STYLE_PLAIN, "There is nothing to fix.\n");
  else if (result->status != FIX_FIXED)
    draw_no_fix(report, result);
  if (hint < HINT_PATCH && result->fix_count)
    draw_hints(report, result->fixes, hint);
  for (uint32_t index = 0; hint == HINT_PATCH && index < result->fix_count; index++)
    draw_fix(report, result, index, seconds);
  if (result->ignored_reference)
    report_print(report, STYLE_NOTE,
                 "The reference passes none of the tests, so its outputs were not used.\n");
  if (result->generated_count && result->status == FIX_NOTHING_TO_FIX)
    report_print(report, STYLE_PLAIN, "It also agrees with the reference on %u generated inputs.\n",
                 result->generated_count);
  else if (result->generated_count && result->status == FIX_FIXED && hint == HINT_PATCH)
    report_print(report, STYLE_PLAIN,
                 "Patch 1 agrees with the reference on %u of %u generated inputs.\n",
                 result->agreed_count, result->generated_count);
}

static void draw_sample(Report *report, const char *label, Bytes text) {
  const size_t most = 200;
  report_print(report, STYLE_FAINT, "  %-10s", label);
  text_append(report, STYLE_PLAIN, text_excerpt(text, 0, most).after, SHOW_LINE_ENDS);
  report_print(report, STYLE_PLAIN, "%s\n", text.size > most ? "…" : "");
}

void report_fix_dilemma(Report *report, const Dilemma *dilemma) {
  report_print(report, STYLE_PLAIN,
               "\nAnother patch is nearly as likely, and the tests do not tell the two apart:\n");
  g_autofree char *words =
      dilemma->test.arguments ? g_strjoinv(" ", (char **)dilemma->test.arguments) : NULL;
  if (words && words[0])
    draw_sample(report, "arguments", bytes_of(words));
  if (dilemma->test.input.size)
    draw_sample(report, "input", dilemma->test.input);
  draw_sample(report, "output 1", dilemma->outputs[0]);
  draw_sample(report, "output 2", dilemma->outputs[1]);
}

// ---- JSON ---------------------------------------------------------------------------------------

static double rounded(double number) {
  return round(number * 1000) / 1000;
}

static json_t *edits_json(const Sources *sources, const Fix *fix, Hint hint) {
  json_t *edits = json_array();
  for (uint32_t index = 0; index < fix->edit_count; index++) {
    const FixEdit *edit = &fix->edits[index];
    bool names_kind = hint >= HINT_MISTAKE;
    if (hint == HINT_PATCH || !report_repeats_hint(sources, fix, index, hint))
      json_array_append_new(
          edits, json_pack("{so si ss* ss* so*}", "file",
                           report_json_text(sources_file(sources, edit->place.file)->path), "line",
                           sources_position(sources, edit->place).line, "kind",
                           names_kind ? edit_kind_name(edit->kind) : NULL, "mistake",
                           names_kind ? edit_kind_mistake(edit->kind) : NULL, "why",
                           hint == HINT_PATCH && edit->why ? report_json_text(edit->why) : NULL));
  }
  return edits;
}

static json_t *fix_json(const Sources *sources, const Fix *fix) {
  g_autoptr(Arena) scratch = arena_new();
  return json_pack("{so ss sf sI sf si so}", "diff",
                   report_json_bytes(patch_diff(scratch, sources, fix->patch)), "id", fix->id,
                   "cost", rounded(fix->cost), "distance", (json_int_t)fix->distance, "score",
                   rounded(fix->score), "passes", fix->passed_count, "edits",
                   edits_json(sources, fix, HINT_PATCH));
}

static json_t *dilemma_json(const Sources *sources, const Dilemma *dilemma) {
  json_t *arguments = json_array();
  for (const char *const *word = dilemma->test.arguments; word && *word; word++)
    json_array_append_new(arguments, report_json_text(*word));
  return json_pack("{so so s[oo] so}", "input", report_json_bytes(dilemma->test.input), "arguments",
                   arguments, "outputs", report_json_bytes(dilemma->outputs[0]),
                   report_json_bytes(dilemma->outputs[1]), "rival",
                   fix_json(sources, &dilemma->rival));
}

static json_t *wishes_json(const Sources *sources, const FixResult *result) {
  json_t *wishes = json_array();
  for (uint32_t index = 0; index < result->wish_count; index++) {
    const WishReport *wish = &result->wishes[index];
    json_array_append_new(
        wishes, json_pack("{so* so* so sb so*}", "at",
                          wish->line.file ? report_json_span(sources, wish->line) : NULL, "visit",
                          wish->line.file ? json_integer((json_int_t)wish->visit) : NULL, "asked",
                          report_json_text(wish->asked), "holds", wish->holds, "error",
                          wish->fault ? report_json_diag(sources, wish->fault) : NULL));
  }
  return wishes;
}

const char *report_fix_status(FixStatus status) {
  static const char *const statuses[] = {[FIX_FIXED] = "fixed",
                                         [FIX_PARTIAL] = "partial",
                                         [FIX_NOT_FOUND] = "not-found",
                                         [FIX_NOTHING_TO_FIX] = "nothing-to-fix"};
  return statuses[status];
}

json_t *report_json_fix(const Sources *sources, const FixResult *result, Hint hint,
                        double seconds) {
  bool shows_all = hint == HINT_PATCH;
  json_t *patches = json_array();
  for (uint32_t index = 0; shows_all && index < result->fix_count; index++)
    json_array_append_new(patches, fix_json(sources, &result->fixes[index]));
  json_t *reference = result->generated_count
                          ? json_pack("{si si}", "generated", result->generated_count, "agreed",
                                      result->agreed_count)
                          : NULL;
  return json_pack(
      "{ss so* so so* si si so* so* so* so* sI sb sf}", "status", report_fix_status(result->status),
      "compile_error",
      result->compile_error ? report_json_diag(sources, result->compile_error) : NULL, "patches",
      patches, "hints",
      !shows_all && result->fix_count ? edits_json(sources, result->fixes, hint) : NULL, "tests",
      result->test_count, "failed", result->failed_count, "failure",
      result->story ? report_json_story(sources, result->story) : NULL, "manipulations",
      result->wish_count ? wishes_json(sources, result) : NULL, "dilemma",
      shows_all && result->dilemma ? dilemma_json(sources, result->dilemma) : NULL, "reference",
      reference, "candidates", (json_int_t)result->candidates, "timed_out", result->ran_out_of_time,
      "seconds", rounded(seconds));
}
