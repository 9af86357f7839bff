// From what was found in a submission to its record. "feedback" has the drawn texts, which are for
// the student; docs/class.md lists the other fields.
#include "report/class_parts.h"
#include "report/locate_report.h"

#include <string.h>

enum { MOST_STORIES = 50, MOST_CHOSEN = 3, MOST_SUSPECTS = 5, MOST_LISTED_SIZE = 128 << 10 };

// ---- Statuses and fields ------------------------------------------------------------------------

#define AS_ROW(status, name, one, several) {name, one, several},
static const struct {
  const char *name;
  const char *one;
  const char *several;
} statuses[] = {CLASS_STATUSES(AS_ROW)};

const char *class_status_name(ClassStatus status) {
  return statuses[status].name;
}

const char *class_status_phrase(ClassStatus status, uint32_t count) {
  return count == 1 ? statuses[status].one : statuses[status].several;
}

ClassStatus class_record_status(const json_t *record) {
  ClassStatus status = 0;
  while (status < CLASS_UNFINISHED &&
         !g_str_equal(statuses[status].name, record_text(record, "status")))
    status++;
  return status;
}

const char *record_text(const json_t *object, const char *field) {
  const char *text = json_string_value(json_object_get(object, field));
  return text ? text : "";
}

uint32_t record_number(const json_t *object, const char *field) {
  return (uint32_t)json_integer_value(json_object_get(object, field));
}

bool record_flag(const json_t *object, const char *field) {
  return json_is_true(json_object_get(object, field));
}

// ---- The mistakes -------------------------------------------------------------------------------

static const char *const fault_mistakes[DIAG_KIND_COUNT] = {
    [DIAG_FILE] = "what was handed in cannot be read as one C program",
    [DIAG_UNSUPPORTED] = "the program uses C that darn lacks",
    [DIAG_OUT_OF_BOUNDS] = "an array is used past its end",
    [DIAG_USE_AFTER_FREE] = "memory is used after it is freed",
    [DIAG_NULL_POINTER] = "a null pointer is followed",
    [DIAG_UNINITIALISED] = "a value is used before it is set",
    [DIAG_OVERFLOW] = "an integer overflows",
    [DIAG_DIVISION_BY_ZERO] = "a number is divided by zero",
    [DIAG_BAD_FORMAT] = "printf or scanf is given the wrong kind of argument",
    [DIAG_STACK_OVERFLOW] = "the stack overflows",
    [DIAG_STEP_LIMIT] = "the program runs too long, perhaps for ever",
    [DIAG_MEMORY_LIMIT] = "the program takes too much memory",
    [DIAG_OUTPUT_LIMIT] = "the program prints without end",
    [DIAG_DEPTH_LIMIT] = "calls go too deep",
    [DIAG_SOURCE_LIMIT] = "the source is too large, or its macros make it so",
    [DIAG_NESTING_LIMIT] = "the code is nested too deeply",
};

static void add_mistake(json_t *mistakes, const char *kind, const char *sentence) {
  for (size_t index = 0; index < json_array_size(mistakes); index++)
    if (g_str_equal(record_text(json_array_get(mistakes, index), "kind"), kind))
      return;
  json_array_append_new(mistakes, json_pack("{ss ss}", "kind", kind, "mistake", sentence));
}

static void add_fault(json_t *mistakes, DiagKind kind) {
  // Which limit ends a loop depends on what the loop does.
  kind = kind == DIAG_TIME_LIMIT ? DIAG_STEP_LIMIT : kind;
  g_autofree char *plain = g_strdup_printf("the program is stopped: %s", diag_kind_name(kind));
  if (kind == DIAG_COMPILE || kind == DIAG_LINK)
    add_mistake(mistakes, edit_kind_name(EDIT_SYNTAX), edit_kind_mistake(EDIT_SYNTAX));
  else
    add_mistake(mistakes, diag_kind_name(kind),
                fault_mistakes[kind] ? fault_mistakes[kind] : plain);
}

// Of the visible tests or of the hidden ones: the first that faults, or else that fails; or NULL.
static const Story *worst_story(const Examination *found, bool is_hidden) {
  const Story *worst = NULL;
  for (uint32_t index = 0; found->stories && index < found->suite->count; index++) {
    const Story *story = &found->stories[index];
    if (found->is_hidden[index] == is_hidden && story->verdict.kind != VERDICT_PASSED &&
        (!worst || (story->fault && !worst->fault)))
      worst = story;
  }
  return worst;
}

// A whole patch names the mistakes best. A partial one may be chasing the output, so it names none.
static json_t *mistakes_json(const Examination *found) {
  json_t *mistakes = json_array();
  const Fix *fix = found->fix && found->fix->status == FIX_FIXED ? found->fix->fixes : NULL;
  for (uint32_t index = 0; fix && index < fix->edit_count; index++)
    add_mistake(mistakes, edit_kind_name(fix->edits[index].kind),
                edit_kind_mistake(fix->edits[index].kind));
  if (fix || found->status == CLASS_PASSED || found->status == CLASS_UNFINISHED)
    return mistakes;
  const Story *visible = worst_story(found, false);
  const Story *story = visible ? visible : worst_story(found, true);
  const Diag *fault = story ? story->fault : found->error;
  if (found->status == CLASS_STOPPED && !found->sources)
    add_mistake(mistakes, "stopped", "examining the program had to be stopped");
  else if (fault)
    add_fault(mistakes, fault->kind);
  else if (visible)
    add_mistake(mistakes, "unexplained", "the result is wrong, and no small change mends it");
  else
    add_mistake(mistakes, "hidden-only", "only hidden tests fail, and no cause was found");
  return mistakes;
}

// ---- For the student ----------------------------------------------------------------------------

static Report start_drawing(const Examination *found) {
  return (Report){.text = g_string_new(NULL), .sources = found->sources, .has_colour = true};
}

static json_t *end_drawing(Report *report) {
  json_t *text = json_string(report->text->str);
  g_string_free(report->text, true);
  return text;
}

// A diagnostic's help often spells out the patch, and a limit's names options that are not the
// student's to give. So each text is drawn without it, and then with any that may be shown.
static json_t *draw_twice(const Examination *found, const Story *story, const Diag *diag) {
  json_t *texts = json_array();
  bool has_help = diag && diag->help[0] && diag_class(diag->kind) != DIAG_CLASS_LIMIT;
  for (int helps = 0; helps <= has_help; helps++) {
    Diag shown = diag ? *diag : (Diag){0};
    if (!helps)
      shown.help[0] = '\0';
    Report report = start_drawing(found);
    if (story) {
      Story told = *story;
      told.fault = diag ? &shown : NULL;
      report_story(&report, &told);
    } else {
      report_diag(&report, &shown);
    }
    json_array_append_new(texts, end_drawing(&report));
  }
  return texts;
}

static json_t *stories_json(const Examination *found) {
  json_t *stories = json_array();
  for (uint32_t index = 0, told = 0; found->stories && index < found->suite->count; index++) {
    const Story *story = &found->stories[index];
    bool tells =
        !found->is_hidden[index] && story->verdict.kind != VERDICT_PASSED && told++ < MOST_STORIES;
    json_array_append_new(stories, tells ? draw_twice(found, story, story->fault) : json_null());
  }
  return stories;
}

static bool fail_alike(const Story *left, const Story *right) {
  if (left->fault && right->fault)
    return left->fault->kind == right->fault->kind &&
           span_contains(left->fault->span, right->fault->span);
  return !left->fault && !right->fault && left->verdict.kind == right->verdict.kind &&
         left->origin.call == right->origin.call;
}

// The indices of the first few tests that fail in different ways. More would bury the hint.
static json_t *chosen_json(const Examination *found, const json_t *stories) {
  json_t *indices = json_array();
  const Story *chosen[MOST_CHOSEN];
  for (uint32_t index = 0, count = 0; index < json_array_size(stories) && count < MOST_CHOSEN;
       index++) {
    bool is_new = json_is_array(json_array_get(stories, index));
    for (uint32_t other = 0; other < count; other++)
      is_new = is_new && !fail_alike(chosen[other], &found->stories[index]);
    if (is_new) {
      chosen[count++] = &found->stories[index];
      json_array_append_new(indices, json_integer(index));
    }
  }
  return indices;
}

static json_t *draw_patch(const Examination *found) {
  Report report = start_drawing(found);
  report_fix_patch(&report, found->fix->fixes[0].patch);
  return end_drawing(&report);
}

// The student's own files, which alone have relative paths.
static json_t *listings_json(const Examination *found) {
  json_t *files = json_array();
  size_t size = 0;
  for (uint32_t number = 1; found->sources && number <= sources_count(found->sources); number++) {
    const SourceFile *file = sources_file(found->sources, number);
    if (g_path_is_absolute(file->path) || size + file->text.size > MOST_LISTED_SIZE)
      continue;
    size += file->text.size;
    Report report = start_drawing(found);
    for (uint32_t line = 1; line <= file->line_count; line++) {
      Span span = sources_line(found->sources, number, line);
      if (line == 1 && g_str_has_prefix(file->text.data, "\uFEFF"))
        span.begin += strlen("\uFEFF");
      report_source(&report, STYLE_PLAIN, sources_text(found->sources, span));
      if (span.end < file->text.size)
        g_string_append_c(report.text, '\n');
    }
    json_array_append_new(files, json_pack("{so so}", "file", report_json_text(file->path), "text",
                                           end_drawing(&report)));
  }
  return files;
}

// ---- The record ---------------------------------------------------------------------------------

static json_t *tests_json(const Examination *found, uint32_t passed[2], uint32_t counts[2]) {
  json_t *tests = json_array();
  for (uint32_t index = 0; index < found->suite->count; index++) {
    const Story *story = found->stories ? &found->stories[index] : NULL;
    bool is_hidden = found->is_hidden[index];
    counts[is_hidden]++;
    passed[is_hidden] += story && story->verdict.kind == VERDICT_PASSED;
    json_t *told = story ? report_json_story(found->sources, story) : NULL;
    json_array_append_new(
        tests,
        json_pack("{so sb ss ss*}", "name", report_json_text(found->suite->tests[index].name),
                  "hidden", is_hidden, "verdict", story ? record_text(told, "verdict") : "not-run",
                  "fault", story && story->fault ? diag_kind_name(story->fault->kind) : NULL));
    json_decref(told);
  }
  return tests;
}

static json_t *patch_json(const Examination *found, bool has_hidden) {
  const FixResult *result = found->fix;
  json_t *answer = report_json_fix(found->sources, result, HINT_PATCH, 0);
  const json_t *first = json_array_get(json_object_get(answer, "patches"), 0);
  json_t *patch = json_pack(
      "{sb sO sO so*}", "whole", result->status == FIX_FIXED, "diff",
      json_object_get(first, "diff"), "edits", json_object_get(first, "edits"), "passes_hidden",
      has_hidden && result->status == FIX_FIXED ? json_boolean(found->patch_passes_hidden) : NULL);
  json_decref(answer);
  // These would quote a generated input, which may happen to be a hidden test's.
  const json_t *edits = json_object_get(patch, "edits");
  for (size_t index = 0; !result->failed_count && index < json_array_size(edits); index++)
    json_object_del(json_array_get(edits, index), "why");
  return patch;
}

static json_t *suspects_json(const Examination *found) {
  if (!found->ranking)
    return json_array();
  LocateResult first = *found->ranking;
  first.count = MIN(first.count, MOST_SUSPECTS);
  json_t *answer = report_json_locate(found->sources, &first, false, 0);
  json_t *suspects = json_incref(json_object_get(answer, "suspects"));
  json_decref(answer);
  return suspects;
}

static bool ran_out_of_time(const Examination *found) {
  bool did = found->ran_out_of_time || (found->error && found->error->kind == DIAG_TIME_LIMIT);
  for (uint32_t index = 0; found->stories && index < found->suite->count; index++)
    did |= found->stories[index].fault && found->stories[index].fault->kind == DIAG_TIME_LIMIT;
  return did;
}

json_t *class_record(const Examination *found) {
  uint32_t passed[2] = {0}; // by whether they are hidden
  uint32_t counts[2] = {0};
  json_t *tests = tests_json(found, passed, counts);
  const Story *worst = worst_story(found, false);
  const Diag *error = worst ? worst->fault : found->error;
  bool has_patch = found->fix && found->fix->fix_count;
  json_t *stories = stories_json(found);
  json_t *feedback =
      json_pack("{so* so so so* so}", "error", found->error ? draw_twice(found, NULL, error) : NULL,
                "stories", stories, "chosen", chosen_json(found, stories), "patch",
                has_patch ? draw_patch(found) : NULL, "files", listings_json(found));
  return json_pack(
      "{ss si si si si so so* so* so sb so so}", "status", class_status_name(found->status),
      "passed", passed[0] + passed[1], "total", found->suite->count, "hidden_passed", passed[1],
      "hidden_total", counts[1], "mistakes", mistakes_json(found), "error",
      error ? report_json_diag(found->sources, error) : NULL, "patch",
      has_patch ? patch_json(found, counts[1]) : NULL, "suspects", suspects_json(found),
      "timed_out", ran_out_of_time(found), "tests", tests, "feedback", feedback);
}

void class_record_cut_short(json_t *record, const Diag *cause) {
  json_object_set_new(record, "cut_short", report_json_text(cause->message));
  if (cause->kind == DIAG_TIME_LIMIT)
    json_object_set_new(record, "timed_out", json_true());
}
