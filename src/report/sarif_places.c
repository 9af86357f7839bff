#include "report/sarif_places.h"
#include "trace/trace.h"

#include <stdlib.h>
#include <string.h>

#define BASE_ID "SRCROOT"

// ---- Files --------------------------------------------------------------------------------------

// With a slash at its end.
static char *current_folder(void) {
  g_autofree char *folder = g_get_current_dir();
  return g_strconcat(folder, g_str_has_suffix(folder, "/") ? "" : "/", NULL);
}

// A URI may hold no `..` (3.10.2), and to drop one with the name before it is wrong past a link.
static char *absolute_path(const char *path) {
  g_auto(GStrv) names = g_strsplit(path, "/", 0);
  g_autofree char *real =
      g_strv_contains((const char *const *)names, "..") ? realpath(path, NULL) : NULL;
  return g_canonicalize_filename(real ? real : path, NULL);
}

static json_t *uri(const char *scheme, const char *path) {
  g_autofree char *escaped = g_uri_escape_string(path, "/", false);
  return json_sprintf("%s%s", scheme, escaped);
}

static json_t *artifact_location(const Sources *sources, uint32_t file) {
  g_autofree char *folder = current_folder();
  g_autofree char *path = absolute_path(sources_file(sources, file)->path);
  return g_str_has_prefix(path, folder)
             ? json_pack("{so ss}", "uri", uri("", path + strlen(folder)), "uriBaseId", BASE_ID)
             : json_pack("{so}", "uri", uri("file://", path));
}

static bool is_utf8(Bytes text) {
  return !text.size || g_utf8_validate_len(text.data, text.size, NULL);
}

json_t *sarif_conventions(const Sources *sources) {
  bool are_utf8 = sources != NULL;
  for (uint32_t file = 1; are_utf8 && file <= sources_count(sources); file++)
    are_utf8 = is_utf8(sources_file(sources, file)->text);
  g_autofree char *folder = current_folder();
  return json_pack("{s{s{so}} ss* ss ss s[sss]}", "originalUriBaseIds", BASE_ID, "uri",
                   uri("file://", folder), "defaultEncoding", are_utf8 ? "UTF-8" : NULL,
                   "defaultSourceLanguage", "c", "columnKind", "utf16CodeUnits", "newlineSequences",
                   "\r\n", "\n", "\r");
}

// ---- Regions ------------------------------------------------------------------------------------

// A byte order mark is no part of the text (3.30.2).
static uint32_t text_start(const SourceFile *file) {
  return g_str_has_prefix(file->text.data, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

// A byte that is not UTF-8 counts as one, as it would in the likeliest other encodings.
static uint32_t column_in(const SourceFile *file, uint32_t line, uint32_t offset) {
  uint32_t column = 1;
  for (uint32_t at = MAX(file->line_starts[line - 1], text_start(file)); at < offset;) {
    gunichar character = g_utf8_get_char_validated(file->text.data + at, offset - at);
    bool is_valid = g_unichar_validate(character);
    column += is_valid && character > 0xffff ? 2 : 1;
    at += is_valid ? (uint32_t)g_unichar_to_utf8(character, NULL) : 1;
  }
  return column;
}

static Position position_of(const Sources *sources, uint32_t number, uint32_t offset) {
  const SourceFile *file = sources_file(sources, number);
  // No line follows a final newline, so the end of the file is a column past it (3.30.2).
  uint32_t inside = offset && offset == file->text.size ? offset - 1 : offset;
  uint32_t line = sources_position(sources, (Span){number, inside, inside}).line;
  return (Position){line, column_in(file, line, offset)};
}

static json_t *text_region(const Sources *sources, Span span) {
  Position begin = position_of(sources, span.file, span.begin);
  Position end = position_of(sources, span.file, span.end);
  return json_pack("{si si si si}", "startLine", begin.line, "startColumn", begin.column, "endLine",
                   end.line, "endColumn", end.column);
}

static json_t *location_in(const Sources *sources, uint32_t file, json_t *region) {
  return json_pack("{s{so so*}}", "physicalLocation", "artifactLocation",
                   artifact_location(sources, file), "region", region);
}

bool sarif_can_place(const Sources *sources, Span span) {
  return span.file && !trace_is_generated(sources, span);
}

json_t *sarif_location(const Sources *sources, Span span) {
  if (sarif_can_place(sources, span))
    return location_in(sources, span.file, text_region(sources, span));
  return sources && sources_count(sources) ? location_in(sources, 1, NULL) : json_object();
}

json_t *sarif_line_location(const Sources *sources, uint32_t file, uint32_t line) {
  return location_in(sources, file, json_pack("{si}", "startLine", line));
}

// ---- Changes ------------------------------------------------------------------------------------

// Whether text can say it: the file's encoding is known, and no character is split.
static bool is_textual(const SourceFile *file, const Replacement *replacement) {
  Span span = replacement->span;
  return span.begin >= text_start(file) && is_utf8(replacement->text) &&
         is_utf8(bytes_slice(file->text, 0, span.begin)) &&
         is_utf8(bytes_slice(file->text, span.begin, span.end)) &&
         is_utf8(bytes_slice(file->text, span.end, file->text.size));
}

static json_t *replacement_json(const Sources *sources, const Replacement *replacement) {
  Span span = replacement->span;
  Bytes text = replacement->text;
  if (is_textual(sources_file(sources, span.file), replacement))
    return json_pack("{so s{ss%}}", "deletedRegion", text_region(sources, span), "insertedContent",
                     "text", text.size ? text.data : "", text.size);
  g_autofree char *encoded = g_base64_encode((const guchar *)text.data, text.size);
  return json_pack("{s{si si} s{ss}}", "deletedRegion", "byteOffset", span.begin, "byteLength",
                   span.end - span.begin, "insertedContent", "binary", encoded);
}

json_t *sarif_changes(const Sources *sources, Patch patch) {
  json_t *changes = json_array();
  json_t *replacements = NULL;
  for (uint32_t index = 0; index < patch.count; index++) {
    const Replacement *replacement = &patch.replacements[index];
    if (!index || replacement[-1].span.file != replacement->span.file) {
      replacements = json_array();
      json_array_append_new(changes, json_pack("{so so}", "artifactLocation",
                                               artifact_location(sources, replacement->span.file),
                                               "replacements", replacements));
    }
    json_array_append_new(replacements, replacement_json(sources, replacement));
  }
  return changes;
}
