#include "report/json.h"

enum { SCHEMA = 1 };

enum { ESCAPE_CHARACTER = 0xffff }; // that of REPORT_BYTE_MARK

json_t *report_json_bytes(Bytes bytes) {
  g_autoptr(GString) text = g_string_sized_new(bytes.size);
  for (size_t at = 0; at < bytes.size;) {
    unsigned char byte = (unsigned char)bytes.data[at];
    gunichar character =
        byte < 0x80 ? byte : g_utf8_get_char_validated(bytes.data + at, (gssize)(bytes.size - at));
    if (g_unichar_validate(character) && character != ESCAPE_CHARACTER) {
      g_string_append_unichar(text, character);
      at += (size_t)g_unichar_to_utf8(character, NULL);
    } else {
      static const char digits[] = "0123456789abcdef";
      g_string_append(text, REPORT_BYTE_MARK);
      g_string_append_c(text, digits[byte / 16]);
      g_string_append_c(text, digits[byte % 16]);
      at++;
    }
  }
  return json_stringn(text->str, text->len);
}

json_t *report_json_text(const char *text) {
  return text ? report_json_bytes(bytes_of(text)) : json_null();
}

void report_json_append(GString *out, json_t *value, size_t flags) {
  char *text = json_dumps(value, flags | JSON_REAL_PRECISION(15));
  g_assert(text);
  const char *rest = text;
  for (const char *mark; (mark = strstr(rest, REPORT_BYTE_MARK));
       rest = mark + strlen(REPORT_BYTE_MARK)) {
    g_string_append_len(out, rest, mark - rest);
    g_string_append(out, "\\udc");
  }
  g_string_append(out, rest);
  free(text);
  json_decref(value);
}

void report_json_dump(GString *out, json_t *answer) {
  json_t *whole = json_pack("{si}", "schema", SCHEMA);
  json_object_update_new(whole, answer);
  report_json_append(out, whole, JSON_INDENT(2));
  g_string_append_c(out, '\n');
}

json_t *report_json_span(const Sources *sources, Span span) {
  if (!span.file)
    return json_object();
  Position begin = sources_position(sources, span);
  Position end = sources_position(sources, (Span){span.file, span.end, span.end});
  return json_pack("{so si si si si}", "file",
                   report_json_text(sources_file(sources, span.file)->path), "line", begin.line,
                   "column", begin.column, "end_line", end.line, "end_column", end.column);
}

static json_t *message_at(const Sources *sources, Span span, const char *message) {
  json_t *object = json_pack("{so}", "message", report_json_text(message));
  json_object_update_new(object, report_json_span(sources, span));
  return object;
}

json_t *report_json_diag(const Sources *sources, const Diag *diag) {
  json_t *object = json_pack("{ss}", "kind", diag_kind_name(diag->kind));
  json_object_update_new(object, message_at(sources, diag->span, diag->message));
  json_t *notes = json_array();
  for (uint32_t i = 0; i < diag->note_count; i++)
    json_array_append_new(notes, message_at(sources, diag->notes[i].span, diag->notes[i].message));
  json_object_set_new(object, "notes", notes);
  if (diag->help[0])
    json_object_set_new(object, "help", report_json_text(diag->help));
  return object;
}

json_t *report_json_diags(const Sources *sources, const GArray *diags) {
  json_t *array = json_array();
  for (guint i = 0; i < diags->len; i++)
    json_array_append_new(array, report_json_diag(sources, &g_array_index(diags, Diag, i)));
  return array;
}
