// Numbers in brackets are sections of the standard.
#include "report/sarif.h"
#include "report/locate_report.h"
#include "report/sarif_places.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define SCHEMA_URI \
  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

struct Sarif {
  const Sources *sources;
  Report draft; // of the next message; drawing it as a report makes any bytes Unicode
  json_t *rules;
  json_t *results;
  json_t *notifications;
  json_t *properties;
  bool was_refused;
};

typedef struct {
  const char *id;
  const char *level;
  const char *description;
} Rule;

// Each kind of diagnostic is a rule too.
static const Rule wrong_output = {"wrong-output", "error", "A test's output is wrong."};
static const Rule wrong_status = {"wrong-status", "error", "A test's exit status is wrong."};
static const Rule unmet_demand = {"unmet-demand", "error", "A run does not do as was asked."};
static const Rule mistake = {"mistake", "warning", "The best patch changes this line."};
static const Rule suspect_line = {"suspect", "note", "A line may be to blame for failing tests."};

Sarif *sarif_new(const Sources *sources) {
  Sarif *log = g_new(Sarif, 1);
  *log = (Sarif){.sources = sources,
                 .draft = {.text = g_string_new(NULL), .sources = sources},
                 .rules = json_array(),
                 .results = json_array(),
                 .notifications = json_array(),
                 .properties = json_object()};
  return log;
}

void sarif_set_property(Sarif *log, const char *name, json_t *value) {
  json_object_set_new(log->properties, name, value);
}

void sarif_set_text(Sarif *log, const char *name, Bytes text) {
  g_autofree char *valid = g_utf8_make_valid(text.data, (gssize)text.size);
  sarif_set_property(log, name, json_string(valid));
}

void sarif_dump(GString *out, Sarif *log, const char *version) {
  json_t *run =
      json_pack("{s{s{ss ss so}} s[{sb so}]}", "tool", "driver", "name", "darn", "semanticVersion",
                version, "rules", log->rules, "invocations", "executionSuccessful",
                !log->was_refused, "toolExecutionNotifications", log->notifications);
  json_object_update_new(run, sarif_conventions(log->sources));
  // An empty list would say that the program was examined, and found sound (3.14.23).
  if (!log->was_refused || json_array_size(log->results))
    json_object_set(run, "results", log->results);
  json_object_set_new(run, "properties", log->properties);
  json_t *whole = json_pack("{ss ss s[o]}", "$schema", SCHEMA_URI, "version", "2.1.0", "runs", run);
  // Not as other answers are dumped, where U+FFFF stands for a stray byte.
  char *text = json_dumps(whole, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
  g_assert(text);
  g_string_append(out, text);
  g_string_append_c(out, '\n');
  free(text);
  json_decref(whole);
  json_decref(log->results);
  g_string_free(log->draft.text, true);
  g_free(log);
}

// ---- Messages and results -----------------------------------------------------------------------

#define SAY(log, ...) report_print(&(log)->draft, STYLE_PLAIN, __VA_ARGS__)

// Braces mark placeholders (3.11.5). Brackets need escapes only where they would make a link, as in
// `calls[1](2)` (3.11.6), and elsewhere readers would show the backslashes.
static json_t *take_message(Sarif *log) {
  const char *plain = g_strstrip(log->draft.text->str);
  bool seems_to_link = strstr(plain, "](") != NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  for (; *plain; plain++) {
    if (strchr("{}", *plain))
      g_string_append_c(text, *plain);
    else if (seems_to_link && strchr("[]\\", *plain))
      g_string_append_c(text, '\\');
    g_string_append_c(text, *plain);
  }
  g_string_truncate(log->draft.text, 0);
  return json_pack("{ss}", "text", text->str);
}

static size_t rule_index(Sarif *log, const Rule *rule) {
  size_t index = 0;
  json_t *known = NULL;
  json_array_foreach(log->rules, index, known) {
    if (g_str_equal(json_string_value(json_object_get(known, "id")), rule->id))
      return index;
  }
  json_array_append_new(log->rules,
                        json_pack("{ss s{ss} s{ss}}", "id", rule->id, "shortDescription", "text",
                                  rule->description, "defaultConfiguration", "level", rule->level));
  return index;
}

// Takes the draft and `location`. The result stays the log's.
static json_t *add_result(Sarif *log, const Rule *rule, json_t *location) {
  json_t *result = json_pack("{ss sI ss so s[o]}", "ruleId", rule->id, "ruleIndex",
                             (json_int_t)rule_index(log, rule), "level", rule->level, "message",
                             take_message(log), "locations", location);
  json_array_append_new(log->results, result);
  return result;
}

static void add_notification(Sarif *log, const char *level, const char *id) {
  json_array_append_new(log->notifications,
                        json_pack("{ss so so*}", "level", level, "message", take_message(log),
                                  "descriptor", id ? json_pack("{ss}", "id", id) : NULL));
}

static json_t *with_message(Sarif *log, json_t *location) {
  json_object_set_new(location, "message", take_message(log));
  return location;
}

// The ids keep two that are alike distinct, as they must be (3.27.22).
static void relate(json_t *result, json_t *location) {
  if (!json_object_get(result, "relatedLocations"))
    json_object_set_new(result, "relatedLocations", json_array());
  json_t *related = json_object_get(result, "relatedLocations");
  json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(related)));
  json_array_append_new(related, location);
}

// ---- Diagnostics --------------------------------------------------------------------------------

static void say_diag(Sarif *log, const Diag *diag) {
  SAY(log, "%s", diag->message);
  for (const DiagNote *note = diag->notes; note < diag->notes + diag->note_count; note++)
    if (!sarif_can_place(log->sources, note->span) && !note->is_call)
      SAY(log, "\nNote: %s", note->message);
  if (diag->help[0])
    SAY(log, "\nHelp: %s", diag->help);
}

static void add_notes(Sarif *log, json_t *result, const Diag *diag) {
  json_t *frames = json_pack("[{so}]", "location", sarif_location(log->sources, diag->span));
  for (const DiagNote *note = diag->notes; note < diag->notes + diag->note_count; note++) {
    if (!sarif_can_place(log->sources, note->span))
      continue;
    SAY(log, "%s", note->message);
    json_t *location = with_message(log, sarif_location(log->sources, note->span));
    if (note->is_call)
      json_array_append_new(frames, json_pack("{so}", "location", json_deep_copy(location)));
    relate(result, location);
  }
  if (json_array_size(frames) > 1)
    json_object_set_new(result, "stacks", json_pack("[{sO}]", "frames", frames));
  json_decref(frames);
}

void sarif_add_fault(Sarif *log, const Diag *diag) {
  static const char *const classes[] = {[DIAG_CLASS_NONE] = "An error",
                                        [DIAG_CLASS_INPUT] = "The program cannot be built",
                                        [DIAG_CLASS_UNSUPPORTED] = "darn lacks this part of C",
                                        [DIAG_CLASS_UNDEFINED] = "The running program has a bug",
                                        [DIAG_CLASS_LIMIT] = "A limit was reached"};
  const char *id = diag_kind_name(diag->kind);
  g_autofree char *description = g_strdup_printf("%s (%s).", classes[diag_class(diag->kind)], id);
  say_diag(log, diag);
  add_notes(
      log,
      add_result(log, &(Rule){id, "error", description}, sarif_location(log->sources, diag->span)),
      diag);
}

void sarif_add_refusal(Sarif *log, const Diag *diag) {
  log->was_refused = true;
  if (sarif_can_place(log->sources, diag->span) || diag->kind == DIAG_LINK) {
    sarif_add_fault(log, diag);
  } else {
    say_diag(log, diag);
    add_notification(log, "error", diag_kind_name(diag->kind));
  }
}

// ---- Tests --------------------------------------------------------------------------------------

static void add_difference(Sarif *log, const Story *story) {
  const ByteOrigin *origin = &story->origin;
  report_story_difference(&log->draft, story);
  json_t *result =
      add_result(log, &wrong_output,
                 sarif_location(log->sources, origin->call ? origin->call->span : (Span){0}));
  if (origin->writer && sarif_can_place(log->sources, origin->writer->span)) {
    SAY(log, "the value was %s here", origin->was_passed ? "passed" : "set");
    relate(result, with_message(log, sarif_location(log->sources, origin->writer->span)));
  }
}

// Output may be wrong before a fault, and then both are told.
static void add_story(Sarif *log, const Story *story) {
  if (!story)
    return;
  if (story->verdict.differs) {
    report_story_subject(&log->draft, story);
    add_difference(log, story);
  }
  if (story->fault) {
    report_story_subject(&log->draft, story);
    sarif_add_fault(log, story->fault);
  } else if (story->verdict.kind == VERDICT_WRONG_STATUS) {
    report_story_subject(&log->draft, story);
    SAY(log, "expected exit status %d, but got %d.", story->test->status, story->verdict.status);
    add_result(log, &wrong_status, sarif_location(log->sources, (Span){0}));
  }
}

static void set_tally(Sarif *log, uint32_t failed_count, uint32_t count) {
  sarif_set_property(log, "tests", json_integer(count));
  sarif_set_property(log, "failed", json_integer(failed_count));
}

void sarif_add_failed_tests(Sarif *log, const Results *results) {
  set_tally(log, results->failed_count, results->suite->count);
  for (uint32_t index = 0; index < results->suite->count; index++)
    if (results->stories[index].verdict.kind != VERDICT_PASSED)
      add_story(log, &results->stories[index]);
}

void sarif_add_suspects(Sarif *log, const LocateResult *result, uint64_t top) {
  set_tally(log, result->failed_count, result->test_count);
  add_story(log, result->story);
  uint32_t count = report_likely_suspects(result, top);
  for (uint32_t index = 0; index < count; index++) {
    const Suspect *suspect = &result->suspects[index];
    SAY(log, "Suspect %u: %s", index + 1, suspect->reason);
    json_t *line = sarif_line_location(log->sources, suspect->file, suspect->line);
    json_object_set_new(add_result(log, &suspect_line, line), "rank",
                        json_real(round(suspect->score * 1e5) / 1e3));
  }
  for (const char *const *note = result->notes; *note; note++) {
    SAY(log, "%s", *note);
    add_notification(log, "note", NULL);
  }
}

// ---- Patches ------------------------------------------------------------------------------------

static void add_wish(Sarif *log, const WishReport *wish) {
  if (wish->holds)
    return;
  if (wish->line.file)
    SAY(log, "At visit %" PRIu64 ", ", wish->visit);
  else
    SAY(log, "On this input, ");
  SAY(log, "%s.", wish->asked[0] ? wish->asked : "the run should get there");
  add_result(log, &unmet_demand, sarif_location(log->sources, wish->line));
  if (wish->fault)
    sarif_add_fault(log, wish->fault);
}

static json_t *fix_json(Sarif *log, const FixResult *result, uint32_t index) {
  const Fix *fix = &result->fixes[index];
  if (result->status == FIX_PARTIAL)
    SAY(log, "A partial patch, which ");
  else
    SAY(log, "Patch %u, which ", index + 1);
  report_fix_coverage(&log->draft, result, fix);
  SAY(log, ".");
  for (uint32_t edit = 0; edit < fix->edit_count; edit++)
    if (fix->edits[edit].why)
      SAY(log, " %s", fix->edits[edit].why);
  return json_pack("{so so s{ss}}", "description", take_message(log), "artifactChanges",
                   sarif_changes(log->sources, fix->patch), "properties", "id", fix->id);
}

// An edit's place is a point, which an editor would not show.
static json_t *line_of(const Sarif *log, const FixEdit *edit) {
  return sarif_line_location(log->sources, edit->place.file,
                             sources_position(log->sources, edit->place).line);
}

// One result, so that a patch of several edits is applied whole or not at all.
static void add_patches(Sarif *log, const FixResult *result) {
  const Fix *best = result->fixes;
  SAY(log, "Here %s.", edit_kind_mistake(best->edits[0].kind));
  json_t *added = add_result(log, &mistake, line_of(log, best->edits));
  for (const FixEdit *edit = best->edits + 1; edit < best->edits + best->edit_count; edit++) {
    SAY(log, "and here %s", edit_kind_mistake(edit->kind));
    relate(added, with_message(log, line_of(log, edit)));
  }
  json_t *fixes = json_array();
  for (uint32_t index = 0; index < result->fix_count; index++)
    json_array_append_new(fixes, fix_json(log, result, index));
  json_object_set_new(added, "fixes", fixes);
}

static void add_hints(Sarif *log, const Fix *fix, Hint hint) {
  for (uint32_t index = 0; index < fix->edit_count; index++) {
    if (report_repeats_hint(log->sources, fix, index, hint))
      continue;
    SAY(log, "Look at this line");
    if (hint == HINT_MISTAKE)
      SAY(log, ", where %s", edit_kind_mistake(fix->edits[index].kind));
    SAY(log, ".");
    add_result(log, &mistake, line_of(log, &fix->edits[index]));
  }
}

void sarif_add_fix(Sarif *log, const FixResult *result, Hint hint) {
  sarif_set_property(log, "status", json_string(report_fix_status(result->status)));
  sarif_set_property(log, "timedOut", json_boolean(result->ran_out_of_time));
  set_tally(log, result->failed_count, result->test_count);
  if (result->compile_error)
    sarif_add_fault(log, result->compile_error);
  add_story(log, result->story);
  for (uint32_t index = 0; index < result->wish_count; index++)
    add_wish(log, &result->wishes[index]);
  if (!result->fix_count) {
    report_fix_answer(&log->draft, result, hint, 0);
    add_notification(log, "note", NULL);
  } else if (hint == HINT_PATCH) {
    add_patches(log, result);
  } else {
    add_hints(log, result->fixes, hint);
  }
}
