// Reading manipulations from JSON.
#include "report/fix_report.h"

#include <string.h>

// A number may stand for its text.
static const char *text_of(Arena *out, const json_t *json) {
  if (json_is_string(json))
    return arena_string(out, json_string_value(json));
  if (json_is_integer(json))
    return arena_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
  return json_is_real(json) ? arena_printf(out, "%.15g", json_real_value(json)) : NULL;
}

static const char *const *list_of(Arena *out, const json_t *json) {
  const char **list = ARENA_ARRAY(out, const char *, json_array_size(json) + 1);
  for (size_t index = 0; index < json_array_size(json); index++)
    if (!(list[index] = text_of(out, json_array_get(json, index))))
      return NULL;
  return !json || json_is_array(json) ? list : NULL;
}

// Returns what is wrong with it, or NULL.
static const char *read_one(Arena *out, json_t *json, Manipulation *manipulation) {
  json_t *arguments = NULL, *at = NULL, *visit = NULL, *set = NULL, *keep = NULL;
  Bytes input = bytes_of("");
  Bytes output = {0};
  json_error_t error;
  if (json_unpack_ex(json, &error, JSON_STRICT, "{s?s% s?o s?o s?o s?o s?o s?s%}", "stdin",
                     &input.data, &input.size, "arguments", &arguments, "at", &at, "visit", &visit,
                     "set", &set, "keep", &keep, "output", &output.data, &output.size))
    return arena_string(out, error.text);
  const char *const *kept = list_of(out, keep);
  Setting *settings = ARENA_ARRAY(out, Setting, json_object_size(set) + json_array_size(keep));
  *manipulation = (Manipulation){bytes_copy(out, input),
                                 list_of(out, arguments),
                                 text_of(out, at),
                                 text_of(out, visit),
                                 0,
                                 settings,
                                 output.data ? bytes_copy(out, output) : output};
  if (!kept || !manipulation->arguments || (set && !json_is_object(set)) ||
      (visit && !manipulation->visit))
    return "\"arguments\" and \"keep\" are lists of strings, \"set\" is an object, and \"visit\" "
           "is a number";
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(set, name, value) {
    settings[manipulation->setting_count] = (Setting){arena_string(out, name), text_of(out, value)};
    if (!settings[manipulation->setting_count++].value)
      return "each value in \"set\" is a number, or a string that holds C";
  }
  bool sets = manipulation->setting_count > 0;
  for (; *kept; kept++)
    settings[manipulation->setting_count++] = (Setting){*kept, NULL};
  return sets == (manipulation->at != NULL) && (sets || output.data)
             ? NULL
             : "it needs \"at\" with \"set\", or \"output\"";
}

bool report_read_manipulations(Arena *out, const char *path, Bytes text, GArray *manipulations,
                               Diag *diag) {
  json_error_t error;
  json_auto_t *json =
      json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
  if (!json)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "%s is not JSON in UTF-8: on line %d, %s", path,
                     error.line, error.text);
  json_t *list = json_object_get(json, "manipulations");
  if (json_number_value(json_object_get(json, "schema")) != 1 || !json_array_size(list))
    return diag_fail(diag, DIAG_FILE, (Span){0},
                     "%s should hold {\"schema\": 1, \"manipulations\": [...]}, with at least one",
                     path);
  for (size_t index = 0; index < json_array_size(list); index++) {
    Manipulation manipulation;
    const char *trouble = read_one(out, json_array_get(list, index), &manipulation);
    if (trouble)
      return diag_fail(diag, DIAG_FILE, (Span){0}, "manipulation %zu of %s: %s", index + 1, path,
                       trouble);
    g_array_append_val(manipulations, manipulation);
  }
  return true;
}
