#include "report/text.h"
#include "trace/trace.h"

#include <inttypes.h>
#include <string.h>

static const char *const style_codes[] = {
    [STYLE_STRONG] = "1",  [STYLE_FAINT] = "2",   [STYLE_BAD] = "1;31",
    [STYLE_GOOD] = "1;32", [STYLE_NOTE] = "1;36",
};

static void begin_style(Report *report, Style style) {
  if (report->has_colour && style != STYLE_PLAIN)
    g_string_append_printf(report->text, "\033[%sm", style_codes[style]);
}

static void end_style(Report *report, Style style) {
  if (report->has_colour && style != STYLE_PLAIN)
    g_string_append(report->text, "\033[0m");
}

// What stands for a white space character, or NULL.
static const char *stand_in(char byte, Showing showing) {
  switch (byte) {
  case ' ':
    return showing == SHOW_WHITE_SPACE ? "·" : " ";
  case '\t':
    return showing == SHOW_SOURCE ? "    " : "→";
  case '\n':
    return showing == SHOW_SOURCE ? "\\n" : "↵";
  case '\r':
    return "\\r";
  default:
    return NULL;
  }
}

// Draws the first character of `text`, and returns its size in bytes.
static size_t append_character(GString *out, Bytes text, Showing showing) {
  const char *replacement = stand_in(text.data[0], showing);
  if (replacement) {
    g_string_append(out, replacement);
    return 1;
  }
  gunichar character = g_utf8_get_char_validated(text.data, (gssize)text.size);
  if (!g_unichar_validate(character) || g_ascii_iscntrl(text.data[0])) {
    g_string_append_printf(out, "\\x%02x", (unsigned char)text.data[0]);
    return 1;
  }
  // In output, an odd space is just the difference that nobody can see.
  if (g_unichar_isprint(character) && (showing == SHOW_SOURCE || !g_unichar_isspace(character)))
    g_string_append_unichar(out, character);
  else
    g_string_append_printf(out, "\\u%04x", character);
  return (size_t)g_unichar_to_utf8(character, NULL);
}

static void append_escaped(GString *out, Bytes text, Showing showing) {
  for (size_t at = 0; at < text.size;)
    at += append_character(out, bytes_slice(text, at, text.size), showing);
}

void text_append(Report *report, Style style, Bytes text, Showing showing) {
  if (!text.size)
    return;
  begin_style(report, style);
  append_escaped(report->text, text, showing);
  end_style(report, style);
}

size_t text_width(Bytes text, Showing showing) {
  g_autoptr(GString) drawn = g_string_new(NULL);
  append_escaped(drawn, text, showing);
  size_t width = 0;
  for (const char *at = drawn->str; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (!g_unichar_iszerowidth(character))
      width += g_unichar_iswide(character) ? 2 : 1;
  }
  return width;
}

void text_repeat(Report *report, Style style, char character, size_t count) {
  begin_style(report, style);
  for (size_t i = 0; i < count; i++)
    g_string_append_c(report->text, character);
  end_style(report, style);
}

// Moves back to the first byte of the UTF-8 sequence that holds `offset`.
static size_t character_start(Bytes text, size_t offset) {
  for (size_t back = 0; back < 4 && back <= offset && offset < text.size; back++) {
    unsigned char byte = (unsigned char)text.data[offset - back];
    if ((byte & 0xc0) != 0x80)
      return byte >= 0xc0 ? offset - back : offset;
  }
  return offset;
}

Excerpt text_excerpt(Bytes line, size_t offset, size_t reach) {
  size_t middle = character_start(line, MIN(offset, line.size));
  size_t begin = character_start(line, middle - MIN(middle, reach));
  size_t end = character_start(line, MIN(line.size, middle + reach));
  return (Excerpt){.before = bytes_slice(line, begin, middle),
                   .after = bytes_slice(line, middle, end),
                   .is_cut_before = begin != 0,
                   .is_cut_after = end != line.size};
}

void text_append_excerpt(Report *report, const Excerpt *excerpt, Showing showing) {
  if (excerpt->is_cut_before)
    report_print(report, STYLE_FAINT, "…");
  text_append(report, STYLE_PLAIN, excerpt->before, showing);
  text_append(report, STYLE_PLAIN, excerpt->after, showing);
  if (excerpt->is_cut_after)
    report_print(report, STYLE_FAINT, "…");
}

size_t text_excerpt_indent(const Excerpt *excerpt, Showing showing) {
  return excerpt->is_cut_before + text_width(excerpt->before, showing);
}

void report_print(Report *report, Style style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  // Formatting a longer and longer prefix tells the format's own newlines from an argument's.
  size_t drawn = 0;
  for (const char *end = format; *end; end += *end == '\n') {
    end = strchrnul(end, '\n');
    g_autofree char *prefix = g_strndup(format, (size_t)(end - format));
    va_list copy;
    va_copy(copy, arguments);
    g_autofree char *text = g_strdup_vprintf(prefix, copy);
    va_end(copy);
    text_append(report, style, bytes_of(text + drawn), SHOW_SOURCE);
    drawn = strlen(text) + 1;
    if (*end)
      g_string_append_c(report->text, '\n');
  }
  va_end(arguments);
}

void report_source(Report *report, Style style, Bytes text) {
  text_append(report, style, text, SHOW_SOURCE);
}

bool report_names_files(const Report *report) {
  uint32_t count = sources_count(report->sources);
  return count - trace_is_generated(report->sources, (Span){.file = count}) > 1;
}

void report_line_name(Report *report, Span span) {
  report_print(report, STYLE_PLAIN, "line %u", sources_position(report->sources, span).line);
  if (span.file && report_names_files(report))
    report_print(report, STYLE_PLAIN, " of %s", sources_file(report->sources, span.file)->path);
}

void report_count(Report *report, uint64_t count, const char *noun) {
  report_print(report, STYLE_PLAIN, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}
