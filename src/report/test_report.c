// The results of tests, and the story of each that failed.
#include "report/text.h"

#include <string.h>

enum {
  LABEL_WIDTH = 12,
  OUTPUT_REACH = 44,
  JSON_REACH = 1000,
  INLINE_INPUT_SIZE = 40,
  MOST_INPUT_LINES = 6,
  MOST_STORIES = 3,
  MOST_NAMES = 20,
};

static const char *const verdict_names[] = {
    [VERDICT_PASSED] = "passed",
    [VERDICT_WRONG_OUTPUT] = "wrong-output",
    [VERDICT_WRONG_STATUS] = "wrong-status",
    [VERDICT_FAULTED] = "faulted",
};

static size_t count_newlines(Bytes text, size_t end) {
  size_t count = 0;
  for (size_t at = 0; at < end; at++)
    count += text.data[at] == '\n';
  return count;
}

// The line that holds `offset`, with its newline.
static Bytes line_around(Bytes text, size_t offset) {
  size_t begin = offset;
  while (begin > 0 && text.data[begin - 1] != '\n')
    begin--;
  size_t end = offset;
  while (end < text.size && text.data[end++] != '\n')
    continue;
  return bytes_slice(text, begin, end);
}

static Excerpt excerpt_around(Bytes text, size_t offset, size_t reach) {
  Bytes line = line_around(text, offset);
  return text_excerpt(line, offset - (size_t)(line.data - text.data), reach);
}

static void draw_label(Report *report, const char *label) {
  report_print(report, STYLE_FAINT, "  %-*s", LABEL_WIDTH - 2, label);
}

// ---- The input ----------------------------------------------------------------------------------

static void draw_arguments(Report *report, const char *const *arguments) {
  report_print(report, STYLE_PLAIN, ", arguments `");
  for (size_t i = 0; arguments[i]; i++) {
    bool is_plain = arguments[i][0] && !strpbrk(arguments[i], " \t\n'\"\\$*?#;&|<>()`");
    g_autofree char *word = is_plain ? g_strdup(arguments[i]) : g_shell_quote(arguments[i]);
    report_print(report, STYLE_PLAIN, "%s%s", i ? " " : "", word);
  }
  report_print(report, STYLE_PLAIN, "`");
}

static void draw_input_lines(Report *report, Bytes input) {
  size_t at = 0;
  for (int shown = 0; at < input.size && shown < MOST_INPUT_LINES; shown++) {
    Bytes line = line_around(input, at);
    Excerpt excerpt = text_excerpt(line, 0, 2 * (size_t)OUTPUT_REACH);
    draw_label(report, shown ? "" : "input");
    text_append_excerpt(report, &excerpt, SHOW_LINE_ENDS);
    report_print(report, STYLE_PLAIN, "\n");
    at += line.size;
  }
  if (at == input.size)
    return;
  Bytes rest = bytes_slice(input, at, input.size);
  draw_label(report, "");
  report_print(report, STYLE_PLAIN, "… and ");
  report_count(report, count_newlines(rest, rest.size - 1) + 1, "more line");
  report_print(report, STYLE_PLAIN, "\n");
}

// Returns whether the input was short enough to be quoted.
static bool draw_name(Report *report, const Test *test) {
  report_print(report, STYLE_STRONG, "Test %s", test->name);
  if (test->arguments && test->arguments[0])
    draw_arguments(report, test->arguments);
  Bytes line = test->input;
  if (line.size && line.data[line.size - 1] == '\n')
    line.size--;
  bool is_short = line.size && line.size <= INLINE_INPUT_SIZE && !count_newlines(line, line.size);
  if (is_short) {
    report_print(report, STYLE_PLAIN, ", input `");
    text_append(report, STYLE_PLAIN, line, SHOW_LINE_ENDS);
    report_print(report, STYLE_PLAIN, "`");
  }
  report_print(report, STYLE_PLAIN, "%s:", test->input.size ? "" : ", no input");
  return is_short;
}

static void draw_heading(Report *report, const Test *test) {
  bool is_quoted = draw_name(report, test);
  report_print(report, STYLE_PLAIN, "\n");
  if (!is_quoted)
    draw_input_lines(report, test->input);
}

// ---- The difference -----------------------------------------------------------------------------

static void draw_origin(Report *report, const ByteOrigin *origin) {
  if (origin->ends_early)
    report_print(report, STYLE_PLAIN,
                 origin->call ? " the output ends here; it was last" : " the output ends here");
  if (!origin->call)
    return;
  report_print(report, STYLE_PLAIN, " printed on ");
  report_line_name(report, origin->call->span);
  if (origin->argument)
    report_print(report, STYLE_PLAIN, " from %s", origin->argument);
  if (origin->value)
    report_print(report, STYLE_PLAIN, " = %s", origin->value);
  if (origin->writer) {
    report_print(report, STYLE_PLAIN, ", %s on ", origin->was_passed ? "passed" : "set");
    report_line_name(report, origin->writer->span);
  }
}

static void draw_side(Report *report, const char *label, const Excerpt *excerpt, size_t indent,
                      Showing showing) {
  draw_label(report, label);
  text_repeat(report, STYLE_PLAIN, ' ', indent - text_excerpt_indent(excerpt, showing));
  text_append_excerpt(report, excerpt, showing);
  if (!excerpt->before.size && !excerpt->after.size)
    report_print(report, STYLE_FAINT, "(nothing)");
  report_print(report, STYLE_PLAIN, "\n");
}

static bool starts_with_space(Bytes text) {
  return text.size && g_ascii_isspace(text.data[0]);
}

static void draw_difference(Report *report, const Story *story) {
  const Verdict *verdict = &story->verdict;
  Excerpt expected = excerpt_around(story->test->expected, verdict->expected_offset, OUTPUT_REACH);
  Excerpt got = excerpt_around(story->output, verdict->output_offset, OUTPUT_REACH);
  // Dots make words harder to read, so they appear only where a space is at issue.
  Showing showing = starts_with_space(expected.after) || starts_with_space(got.after)
                        ? SHOW_WHITE_SPACE
                        : SHOW_LINE_ENDS;
  size_t matching_lines = count_newlines(story->output, verdict->output_offset);
  if (matching_lines) {
    report_print(report, STYLE_PLAIN, "  after ");
    report_count(report, matching_lines, "matching line");
    report_print(report, STYLE_PLAIN, ":\n");
  }
  size_t indent = MAX(text_excerpt_indent(&expected, showing), text_excerpt_indent(&got, showing));
  draw_side(report, "expected", &expected, indent, showing);
  draw_side(report, "got", &got, indent, showing);
  text_repeat(report, STYLE_PLAIN, ' ', LABEL_WIDTH + indent);
  report_print(report, STYLE_BAD, "^");
  draw_origin(report, &story->origin);
  report_print(report, STYLE_PLAIN, "\n");
}

// What an editor did to the input, where darn cannot know to undo it.
static void draw_input_help(Report *report, Bytes input) {
  const char *extra = NULL;
  Diag ignored;
  if (input.size >= 3 && !memcmp(input.data, BYTE_ORDER_MARK, 3))
    extra = "starts with a byte order mark";
  else if (!file_check_encoding("", input, &ignored))
    extra = "is in UTF-16 or UTF-32";
  else if (input.size && memmem(input.data, input.size, "\r\n", 2))
    extra = "has Windows line endings (\\r↵)";
  if (extra)
    report_print(report, STYLE_PLAIN, "  The input %s, and the program reads it as it is.\n",
                 extra);
}

// Whether both start with one accented letter, each in its own encoding.
static bool is_recoded(Bytes latin1, Bytes utf8) {
  return latin1.size && utf8.size && (guchar)latin1.data[0] > 0x7f &&
         g_utf8_get_char_validated(utf8.data, (gssize)utf8.size) == (guchar)latin1.data[0];
}

static void draw_encoding_help(Report *report, const Story *story) {
  Bytes got = bytes_slice(story->output, story->verdict.output_offset, story->output.size);
  Bytes expected = story->test->expected;
  expected = bytes_slice(expected, story->verdict.expected_offset, expected.size);
  if (is_recoded(got, expected))
    report_print(
        report, STYLE_PLAIN,
        "  The program prints Latin-1, but the test expects UTF-8. Save the source as UTF-8.\n");
  else if (is_recoded(expected, got))
    report_print(
        report, STYLE_PLAIN,
        "  The test expects Latin-1, but the program prints UTF-8. Save the test as UTF-8.\n");
}

void report_story(Report *report, const Story *story) {
  draw_heading(report, story->test);
  if (story->verdict.differs) {
    draw_difference(report, story);
    draw_encoding_help(report, story);
  }
  if (story->verdict.kind == VERDICT_WRONG_STATUS) {
    draw_label(report, "expected");
    report_print(report, STYLE_PLAIN, "exit status %d\n", story->test->status);
    draw_label(report, "got");
    report_print(report, STYLE_PLAIN, "exit status %d\n", story->verdict.status);
  }
  if (story->fault)
    report_diag(report, story->fault);
  draw_input_help(report, story->test->input);
}

void report_story_subject(Report *report, const Story *story) {
  draw_name(report, story->test);
  report_print(report, STYLE_PLAIN, " ");
}

static void quote_side(Report *report, Bytes text, size_t offset) {
  Excerpt excerpt = excerpt_around(text, offset, OUTPUT_REACH);
  if (!excerpt.before.size && !excerpt.after.size) {
    report_print(report, STYLE_PLAIN, "nothing");
    return;
  }
  report_print(report, STYLE_PLAIN, "`");
  text_append_excerpt(report, &excerpt, SHOW_LINE_ENDS);
  report_print(report, STYLE_PLAIN, "`");
}

void report_story_difference(Report *report, const Story *story) {
  const Verdict *verdict = &story->verdict;
  size_t matching_lines = count_newlines(story->output, verdict->output_offset);
  if (matching_lines) {
    report_print(report, STYLE_PLAIN, "after ");
    report_count(report, matching_lines, "matching line");
    report_print(report, STYLE_PLAIN, ", ");
  }
  report_print(report, STYLE_PLAIN, "expected ");
  quote_side(report, story->test->expected, verdict->expected_offset);
  report_print(report, STYLE_PLAIN, ", but got ");
  quote_side(report, story->output, verdict->output_offset);
  report_print(report, STYLE_PLAIN, story->origin.ends_early ? ";" : story->origin.call ? "," : "");
  draw_origin(report, &story->origin);
  report_print(report, STYLE_PLAIN, ".");
}

// ---- All the tests ------------------------------------------------------------------------------

void report_tally(Report *report, uint32_t failed_count, uint32_t count) {
  Style style = failed_count ? STYLE_BAD : STYLE_GOOD;
  if (count == 1)
    report_print(report, style, "The test %s.", failed_count ? "fails" : "passes");
  else if (failed_count)
    report_print(report, style, "%u of %u tests fail%s.", failed_count, count,
                 failed_count == 1 ? "s" : "");
  else
    report_print(report, style, "All %u tests pass.", count);
}

static void draw_other_failures(Report *report, const Results *results) {
  report_print(report, STYLE_PLAIN, "\nAlso failing:");
  uint32_t seen = 0;
  for (uint32_t i = 0; i < results->suite->count && seen < MOST_STORIES + MOST_NAMES; i++) {
    const Story *story = &results->stories[i];
    if (story->verdict.kind == VERDICT_PASSED || ++seen <= MOST_STORIES)
      continue;
    report_print(report, STYLE_PLAIN, "%s %s", seen > MOST_STORIES + 1 ? "," : "",
                 story->test->name);
    if (story->fault)
      report_print(report, STYLE_FAINT, " [%s]", diag_kind_name(story->fault->kind));
  }
  if (seen < results->failed_count)
    report_print(report, STYLE_PLAIN, " and %u more", results->failed_count - seen);
  report_print(report, STYLE_PLAIN, ". See one with --test NAME.\n");
}

static void draw_spacing_help(Report *report, const Results *results) {
  uint32_t count = 0;
  CompareMode mode = COMPARE_EXACT;
  for (uint32_t i = 0; i < results->suite->count; i++) {
    count += results->stories[i].accepted_by != COMPARE_EXACT;
    mode = MAX(mode, results->stories[i].accepted_by);
  }
  if (!count)
    return;
  report_print(report, STYLE_PLAIN, "\nIn ");
  report_count(report, count, "test");
  report_print(report, STYLE_PLAIN, " only white space differs, which --compare %s ignores.\n",
               mode == COMPARE_TRIM ? "trim" : "words");
}

void report_results(Report *report, const Results *results) {
  report_tally(report, results->failed_count, results->suite->count);
  report_print(report, STYLE_PLAIN, results->failed_count ? " " : "\n");
  uint32_t told = 0;
  uint32_t unchecked = 0;
  for (uint32_t i = 0; i < results->suite->count; i++) {
    const Story *story = &results->stories[i];
    if (story->verdict.kind == VERDICT_PASSED) {
      unchecked += !story->test->has_expected;
    } else if (told < MOST_STORIES) {
      if (told++)
        report_print(report, STYLE_PLAIN, "\n");
      report_story(report, story);
    }
  }
  if (told < results->failed_count)
    draw_other_failures(report, results);
  draw_spacing_help(report, results);
  if (unchecked) {
    report_count(report, unchecked, "test");
    report_print(report, STYLE_PLAIN, " had no expected output, and only had to finish cleanly.\n");
  }
}

void report_unpaired(Report *report, const Suite *suite) {
  if (!suite->unpaired_count)
    return;
  report_print(report, STYLE_STRONG, "darn: ");
  report_print(report, STYLE_NOTE, "warning: ");
  report_count(report, suite->unpaired_count, "file");
  report_print(report, STYLE_PLAIN, " left unpaired:");
  for (uint32_t i = 0; i < MIN(suite->unpaired_count, MOST_NAMES); i++)
    report_print(report, STYLE_PLAIN, "%s %s", i ? "," : "", suite->unpaired[i]);
  report_print(report, STYLE_PLAIN, "%s\n", suite->unpaired_count > MOST_NAMES ? ", …" : "");
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *side_json(Bytes text, size_t offset) {
  Excerpt excerpt = excerpt_around(text, offset, JSON_REACH);
  Bytes line = {excerpt.before.data, excerpt.before.size + excerpt.after.size};
  size_t column = offset - (size_t)(line_around(text, offset).data - text.data) + 1;
  return json_pack("{sI sI sI so}", "offset", (json_int_t)offset, "line",
                   (json_int_t)count_newlines(text, offset) + 1, "column", (json_int_t)column,
                   "text", report_json_bytes(line));
}

static json_t *difference_json(const Sources *sources, const Story *story) {
  const ByteOrigin *origin = &story->origin;
  return json_pack("{so so sb so* so* so* so*}", "expected",
                   side_json(story->test->expected, story->verdict.expected_offset), "got",
                   side_json(story->output, story->verdict.output_offset), "ends_early",
                   origin->ends_early, "printed",
                   origin->call ? report_json_span(sources, origin->call->span) : NULL, "argument",
                   origin->argument ? report_json_text(origin->argument) : NULL, "value",
                   origin->value ? report_json_text(origin->value) : NULL, "set",
                   origin->writer ? report_json_span(sources, origin->writer->span) : NULL);
}

json_t *report_json_story(const Sources *sources, const Story *story) {
  const Verdict *verdict = &story->verdict;
  json_t *object = json_pack("{so ss sI}", "name", report_json_text(story->test->name), "verdict",
                             verdict_names[verdict->kind], "steps", (json_int_t)verdict->steps);
  if (story->fault)
    json_object_set_new(object, "error", report_json_diag(sources, story->fault));
  else
    json_object_set_new(object, "exit_status", json_integer(verdict->status));
  if (story->test->has_status)
    json_object_set_new(object, "expected_status", json_integer(story->test->status));
  if (verdict->differs)
    json_object_set_new(object, "difference", difference_json(sources, story));
  return object;
}

json_t *report_json_results(const Sources *sources, const Results *results) {
  const Suite *suite = results->suite;
  json_t *tests = json_array();
  for (uint32_t i = 0; i < suite->count; i++)
    json_array_append_new(tests, report_json_story(sources, &results->stories[i]));
  json_t *unpaired = json_array();
  for (uint32_t i = 0; i < suite->unpaired_count; i++)
    json_array_append_new(unpaired, report_json_text(suite->unpaired[i]));
  return json_pack("{ss si si so so}", "status", results->failed_count ? "failed" : "passed",
                   "passed", suite->count - results->failed_count, "failed", results->failed_count,
                   "tests", tests, "unpaired", unpaired);
}
