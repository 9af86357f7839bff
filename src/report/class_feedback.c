// What a student is told, at each level of hint. The page, the text and Gradescope's output all
// show this and nothing else of a record but its counts.
#include "report/class_parts.h"

enum { MOST_SUSPECTS_TOLD = 3 };

static const char *take_text(Arena *out, Report *report) {
  const char *text = arena_string(out, report->text->str);
  g_string_truncate(report->text, 0);
  return text;
}

const char *class_printable(Arena *out, const char *text) {
  g_autoptr(GString) marked = g_string_new(text);
  g_string_replace(marked, REPORT_BYTE_MARK, "\\x", 0);
  g_autoptr(GString) drawn = g_string_new(NULL);
  report_source(&(Report){.text = drawn}, STYLE_PLAIN, bytes_of(marked->str));
  return arena_string(out, drawn->str);
}

const char *class_plain(Arena *out, const char *styled) {
  char *plain = arena_string(out, styled);
  char *end = plain;
  for (bool is_code = false; *styled; styled++) {
    if (!is_code && *styled != '\033')
      *end++ = *styled;
    is_code = is_code ? *styled != 'm' : *styled == '\033';
  }
  *end = '\0';
  return plain;
}

// The last of the two drawings has the help, which only the last level gets.
static const char *drawing_at(const json_t *drawings, Hint hint) {
  const char *text = json_string_value(
      json_array_get(drawings, hint == HINT_PATCH ? json_array_size(drawings) - 1 : 0));
  return text ? text : "";
}

const char *feedback_story(const json_t *record, size_t test, Hint hint) {
  const json_t *stories = json_object_get(json_object_get(record, "feedback"), "stories");
  return drawing_at(json_array_get(stories, test), hint);
}

// ---- The marks ----------------------------------------------------------------------------------

static void draw_score(Report *report, const json_t *record) {
  ClassStatus status = class_record_status(record);
  uint32_t count = record_number(record, "total");
  if (status == CLASS_PASSED || status == CLASS_FAILED)
    report_tally(report, count - record_number(record, "passed"), count);
  else
    report_print(report, STYLE_BAD, "The submission %s, so it passes no test.",
                 class_status_phrase(status, 1));
}

static void draw_hidden(Report *report, const json_t *record) {
  uint32_t count = record_number(record, "hidden_total");
  uint32_t failed_count = count - record_number(record, "hidden_passed");
  if (!count || class_record_status(record) != CLASS_FAILED)
    return;
  if (count == 1)
    report_print(report, STYLE_PLAIN, "One test is hidden, and it %s.",
                 failed_count ? "fails" : "passes");
  else if (failed_count)
    report_print(report, STYLE_PLAIN, "%u tests are hidden, and %u of them fail%s.", count,
                 failed_count, failed_count == 1 ? "s" : "");
  else
    report_print(report, STYLE_PLAIN, "%u tests are hidden, and they pass.", count);
}

static void draw_problems(Arena *out, Report *report, const json_t *record, Hint hint) {
  const json_t *drawn = json_object_get(record, "feedback");
  g_string_append(report->text, drawing_at(json_object_get(drawn, "error"), hint));
  const json_t *chosen = json_object_get(drawn, "chosen");
  g_autoptr(GString) others = g_string_new(NULL);
  size_t told = 0;
  RECORD_EACH(test, record, "tests") {
    if (class_record_status(record) != CLASS_FAILED || record_flag(test, "hidden") ||
        g_str_equal(record_text(test, "verdict"), "passed"))
      continue;
    const json_t *next = json_array_get(chosen, told);
    if (next && (size_t)json_integer_value(next) == test_index)
      g_string_append_printf(report->text, "%s%s", told++ ? "\n" : "",
                             feedback_story(record, test_index, hint));
    else
      g_string_append_printf(others, "%s%s", others->len ? ", " : "",
                             class_printable(out, record_text(test, "name")));
  }
  if (others->len)
    report_print(report, STYLE_PLAIN, "\nAlso failing: %s.\n", others->str);
}

// ---- The advice ---------------------------------------------------------------------------------

static const char *line_name(Arena *out, const json_t *record, const json_t *place) {
  const json_t *files = json_object_get(json_object_get(record, "feedback"), "files");
  const char *file = record_text(place, "file");
  bool is_only = json_array_size(files) == 1 &&
                 g_str_equal(record_text(json_array_get(files, 0), "file"), file);
  return arena_printf(out, "line %u%s%s", record_number(place, "line"), is_only ? "" : " of ",
                      is_only ? "" : class_printable(out, file));
}

static void draw_hints(Arena *out, Report *report, const json_t *record, Hint hint) {
  g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
  RECORD_EACH(edit, json_object_get(record, "patch"), "edits") {
    bool names_kind = hint == HINT_MISTAKE;
    char *sentence =
        arena_printf(out, "Look at %s%s%s.", line_name(out, record, edit),
                     names_kind ? ", where " : "", names_kind ? record_text(edit, "mistake") : "");
    if (g_hash_table_add(said, sentence))
      report_print(report, STYLE_PLAIN, "%s\n", sentence);
  }
}

static void draw_patch(Arena *out, Report *report, const json_t *record) {
  g_string_append(report->text, record_text(json_object_get(record, "feedback"), "patch"));
  RECORD_EACH(edit, json_object_get(record, "patch"), "edits") {
    if (*record_text(edit, "why"))
      report_print(report, STYLE_PLAIN, "%s\n", class_printable(out, record_text(edit, "why")));
  }
}

// A suspect's reason may say what the line should do, so it waits for the last level.
static void draw_suspects(Arena *out, Report *report, const json_t *record, Hint hint) {
  report_print(report, STYLE_PLAIN,
               "No small change was found that passes the tests. The likeliest lines to blame:\n");
  RECORD_EACH(suspect, record, "suspects") {
    if (suspect_index < MOST_SUSPECTS_TOLD)
      report_print(report, STYLE_PLAIN, "  %s%s%s\n", line_name(out, record, suspect),
                   hint == HINT_PATCH ? ": " : "",
                   hint == HINT_PATCH ? class_printable(out, record_text(suspect, "reason")) : "");
  }
}

static void advise(Arena *out, Report *report, const json_t *record, Hint hint,
                   Feedback *feedback) {
  const json_t *patch = json_object_get(record, "patch");
  const json_t *suspects = json_object_get(record, "suspects");
  bool is_whole = record_flag(patch, "whole");
  // A partial patch is worth telling only where it makes the program compile.
  if (is_whole || (patch && class_record_status(record) == CLASS_NOT_COMPILED)) {
    if (hint == HINT_PATCH)
      draw_patch(out, report, record);
    else
      draw_hints(out, report, record, hint);
    if (!is_whole)
      report_print(report, STYLE_PLAIN, "That makes it compile, but there is more to mend.\n");
    feedback->places = json_object_get(patch, "edits");
    feedback->place_count = json_array_size(feedback->places);
  } else if (json_array_size(suspects)) {
    draw_suspects(out, report, record, hint);
    feedback->places = suspects;
    feedback->place_count = MIN(json_array_size(suspects), MOST_SUSPECTS_TOLD);
  }
  feedback->advice = take_text(out, report);
}

Feedback feedback_of(Arena *out, const json_t *record, Hint hint) {
  g_autoptr(GString) text = g_string_new(NULL);
  Report report = {.text = text, .has_colour = true};
  Feedback feedback = {0};
  draw_score(&report, record);
  feedback.score = take_text(out, &report);
  draw_hidden(&report, record);
  feedback.hidden = take_text(out, &report);
  draw_problems(out, &report, record, hint);
  feedback.problems = take_text(out, &report);
  advise(out, &report, record, hint, &feedback);
  return feedback;
}

void class_feedback_text(Report *report, const json_t *record, Hint hint) {
  g_autoptr(Arena) arena = arena_new();
  Feedback feedback = feedback_of(arena, record, hint);
  const char *text =
      arena_printf(arena, "%s%s%s\n%s%s%s%s", feedback.score, *feedback.hidden ? " " : "",
                   feedback.hidden, *feedback.problems ? "\n" : "", feedback.problems,
                   *feedback.advice ? "\n" : "", feedback.advice);
  g_string_append(report->text, report->has_colour ? text : class_plain(arena, text));
}
