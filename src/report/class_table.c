// results.csv and results.json, a member at a time.
#include "report/class_parts.h"

#include <csv.h>
#include <string.h>

// ---- Cells --------------------------------------------------------------------------------------

const char *class_mistakes(Arena *out, const json_t *record) {
  const char *text = "";
  RECORD_EACH(mistake, record, "mistakes") {
    text = arena_printf(out, "%s%s%s", text, *text ? "; " : "", record_text(mistake, "mistake"));
  }
  return text;
}

static const char *place_name(Arena *out, const json_t *place) {
  return arena_printf(out, "%s:%u", class_printable(out, record_text(place, "file")),
                      record_number(place, "line"));
}

// "prog.c:11; prog.c:14": the patch's lines, or else the likeliest one.
static const char *blamed_lines(Arena *out, const json_t *record) {
  const json_t *patch = json_object_get(record, "patch");
  const json_t *suspect = json_array_get(json_object_get(record, "suspects"), 0);
  if (!record_flag(patch, "whole"))
    return suspect ? place_name(out, suspect) : "";
  const char *text = "";
  RECORD_EACH(edit, patch, "edits") {
    if (!g_str_has_suffix(text, place_name(out, edit)))
      text = arena_printf(out, "%s%s%s", text, *text ? "; " : "", place_name(out, edit));
  }
  return text;
}

const char *class_cause(Arena *out, const json_t *record) {
  const json_t *error = json_object_get(record, "error");
  const char *message = class_printable(out, error ? record_text(error, "message")
                                                   : record_text(record, "cut_short"));
  return json_object_get(error, "file")
             ? arena_printf(out, "%s: %s", place_name(out, error), message)
             : message;
}

// ---- CSV ----------------------------------------------------------------------------------------

// A spreadsheet takes a cell that starts with one of these for a formula, quoted or not, unless an
// apostrophe comes first. One that splits at semicolons starts a cell after each of those too.
static void append_defused(GString *out, const char *text) {
  static const char signs[] = "=+-@＝＋－＠";
  bool starts_cell = true;
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (starts_cell && g_utf8_strchr(signs, -1, character))
      g_string_append_c(out, '\'');
    g_string_append_unichar(out, character);
    starts_cell =
        character == ';' || (starts_cell && (g_unichar_isspace(character) || character == '"'));
  }
}

// `text` is printable. Each cell is followed by a comma, which end_row takes back.
static void add_cell(GString *out, const char *text) {
  g_autoptr(GString) safe = g_string_new(NULL);
  append_defused(safe, text);
  size_t start = out->len;
  size_t size = csv_write(NULL, 0, safe->str, safe->len);
  g_string_set_size(out, start + size);
  csv_write(out->str + start, size, safe->str, safe->len);
  g_string_append_c(out, ',');
}

static void add_number(GString *out, uint32_t number) {
  g_string_append_printf(out, "%u,", number);
}

static void end_row(GString *out) {
  g_string_truncate(out, out->len - 1);
  g_string_append(out, "\r\n");
}

static void add_header(Arena *arena, GString *out, const json_t *record) {
  static const char *const names[] = {"submission",    "status",       "passed",  "total",
                                      "hidden_passed", "hidden_total", "patch",   "mistakes",
                                      "lines",         "cause",        "feedback"};
  g_string_append(out, "\uFEFF"); // without which Excel does not read UTF-8
  for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
    add_cell(out, names[index]);
  RECORD_EACH(test, record, "tests") {
    add_cell(out, arena_printf(arena, "%stest %s", record_flag(test, "hidden") ? "hidden " : "",
                               class_printable(arena, record_text(test, "name"))));
  }
  end_row(out);
}

void class_csv_row(GString *out, const ClassMember *member, bool is_first) {
  static const char *const counts[] = {"passed", "total", "hidden_passed", "hidden_total"};
  g_autoptr(Arena) arena = arena_new();
  const json_t *record = member->record;
  const json_t *patch = json_object_get(record, "patch");
  if (is_first)
    add_header(arena, out, record);
  add_cell(out, class_printable(arena, member->name));
  add_cell(out, record_text(record, "status"));
  for (size_t index = 0; index < G_N_ELEMENTS(counts); index++)
    add_number(out, record_number(record, counts[index]));
  add_cell(out, !patch ? "" : record_flag(patch, "whole") ? "whole" : "partial");
  add_cell(out, class_mistakes(arena, record));
  add_cell(out, blamed_lines(arena, record));
  add_cell(out, class_cause(arena, record));
  add_cell(out, member->page);
  RECORD_EACH(test, record, "tests") {
    add_number(out, g_str_equal(record_text(test, "verdict"), "passed"));
  }
  end_row(out);
}

// ---- JSON ---------------------------------------------------------------------------------------

json_t *class_json_record(const ClassMember *member) {
  json_t *json =
      json_pack("{so ss*}", "name", report_json_text(member->name), "page", member->page);
  json_object_update(json, (json_t *)member->record);
  json_object_del(json, "feedback");
  return json;
}

void class_json_member(GString *out, const ClassMember *member, bool is_first) {
  g_string_append(out, is_first ? "{\"schema\": 1, \"submissions\": [\n" : ",\n");
  report_json_append(out, class_json_record(member), 0);
}

void class_json_end(GString *out, const ClassTally *tally) {
  g_string_append(out, "\n],\n");
  report_json_append(out, class_tally_json(tally), JSON_EMBED);
  g_string_append(out, "}\n");
}
