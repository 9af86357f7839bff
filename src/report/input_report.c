// A mended input, as text and as JSON.
#include "report/text.h"

#include <string.h>

enum { MOST_HUNKS = 10, MOST_HUNK_LINES = 12, REACH = 60 };

static size_t line_start(Bytes text, size_t offset) {
  while (offset > 0 && text.data[offset - 1] != '\n')
    offset--;
  return offset;
}

static size_t line_end(Bytes text, size_t offset) {
  const char *newline = memchr(text.data + offset, '\n', text.size - offset);
  return newline ? (size_t)(newline - text.data) + 1 : text.size;
}

static uint32_t count_newlines(Bytes text, size_t begin, size_t end) {
  uint32_t count = 0;
  for (size_t i = begin; i < end; i++)
    count += text.data[i] == '\n';
  return count;
}

// ---- Text ---------------------------------------------------------------------------------------

// The changes that touch the same lines, and those lines before and after.
typedef struct {
  const InputChange *changes;
  uint32_t count;
  size_t begin;
  size_t end;
  size_t new_begin;
  size_t new_end;
} Hunk;

static bool is_at_line_start(Bytes text, size_t offset) {
  return offset == 0 || text.data[offset - 1] == '\n';
}

// `growth` is that of the text by the changes before the hunk, and then by its own too.
static Hunk hunk_at(const InputRepair *repair, uint32_t index, ptrdiff_t *growth) {
  Hunk hunk = {.changes = &repair->changes[index]};
  hunk.begin = line_start(repair->original, hunk.changes->begin);
  hunk.new_begin = (size_t)((ptrdiff_t)hunk.begin + *growth);
  do {
    const InputChange *change = &hunk.changes[hunk.count++];
    *growth += (ptrdiff_t)change->text.size - (ptrdiff_t)(change->end - change->begin);
    bool is_whole = is_at_line_start(repair->original, change->end) &&
                    is_at_line_start(repair->input, (size_t)((ptrdiff_t)change->end + *growth));
    hunk.end = is_whole ? change->end : line_end(repair->original, change->end);
  } while (index + hunk.count < repair->change_count &&
           (hunk.changes[hunk.count].begin < hunk.end || hunk.end == repair->original.size));
  hunk.new_end = (size_t)((ptrdiff_t)hunk.end + *growth);
  return hunk;
}

// Where change `index` of the hunk lies in the new text.
static size_t new_offset(const Hunk *hunk, uint32_t index) {
  size_t offset = hunk->new_begin + hunk->changes[index].begin - hunk->begin;
  for (const InputChange *change = hunk->changes; change < hunk->changes + index; change++)
    offset = offset + change->text.size - (change->end - change->begin);
  return offset;
}

static void mark_invented(Report *report, const Hunk *hunk, Bytes text, size_t begin, size_t end) {
  g_autoptr(GString) values = g_string_new(NULL);
  for (uint32_t i = 0; i < hunk->count && values->len < REACH; i++) {
    if (!hunk->changes[i].is_invented)
      continue;
    size_t offset = new_offset(hunk, i);
    size_t from = MAX(offset, begin);
    size_t to = MIN(offset + hunk->changes[i].text.size, end);
    g_autofree char *part = g_strndup(text.data + from, to > from ? MIN(to - from, REACH) : 0);
    if (*g_strstrip(part))
      g_string_append_printf(values, "%s%s", values->len ? ", " : "", part);
  }
  if (values->len)
    report_print(report, STYLE_NOTE, "    (invented: %s)", values->str);
}

static void draw_side(Report *report, const InputRepair *repair, const Hunk *hunk, bool is_new) {
  Bytes text = is_new ? repair->input : repair->original;
  size_t at = is_new ? hunk->new_begin : hunk->begin;
  size_t end = is_new ? hunk->new_end : hunk->end;
  size_t focus = hunk->changes->begin - hunk->begin;
  uint32_t number = 1 + count_newlines(text, 0, at);
  for (int shown = 0; at < end && shown < MOST_HUNK_LINES; shown++, focus = 0) {
    size_t next = line_end(text, at);
    Bytes line = bytes_slice(text, at, next);
    line.size -= line.data[line.size - 1] == '\n';
    line.size -= line.size && line.data[line.size - 1] == '\r';
    bool has_stray_space = line.size && (line.data[0] == ' ' || line.data[line.size - 1] == ' ');
    report_print(report, is_new ? STYLE_GOOD : STYLE_BAD, "%4u %c%s", number++, is_new ? '+' : '-',
                 line.size ? " " : "");
    Excerpt excerpt = text_excerpt(line, focus, REACH);
    text_append_excerpt(report, &excerpt, has_stray_space ? SHOW_WHITE_SPACE : SHOW_LINE_ENDS);
    if (is_new)
      mark_invented(report, hunk, text, at, next);
    report_print(report, STYLE_PLAIN, "\n");
    at = next;
  }
  if (at < end)
    report_print(report, STYLE_FAINT, "       and %u more\n",
                 count_newlines(text, at, end - 1) + 1);
}

static void draw_changes(Report *report, const InputRepair *repair) {
  g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
  ptrdiff_t growth = 0;
  uint32_t index = 0;
  for (int shown = 0; index < repair->change_count && shown < MOST_HUNKS; shown++) {
    Hunk hunk = hunk_at(repair, index, &growth);
    for (uint32_t i = 0; i < hunk.count; i++) {
      const char *reason = hunk.changes[i].reason;
      if (g_hash_table_add(told, (void *)reason))
        report_print(report, STYLE_STRONG, "%c%s.\n", g_ascii_toupper(*reason), reason + 1);
    }
    draw_side(report, repair, &hunk, false);
    draw_side(report, repair, &hunk, true);
    index += hunk.count;
  }
  if (index < repair->change_count) {
    report_print(report, STYLE_PLAIN, "And ");
    report_count(report, repair->change_count - index, "more change");
    report_print(report, STYLE_PLAIN, "; --format json has them all.\n");
  }
}

static void draw_alternative(Report *report, const InputRepair *repair) {
  Bytes other = repair->alternative;
  size_t at = 0;
  while (at < MIN(other.size, repair->input.size) && other.data[at] == repair->input.data[at])
    at++;
  size_t begin = line_start(other, at);
  size_t end = line_end(other, at);
  Excerpt excerpt =
      text_excerpt(bytes_slice(other, begin, end - (end > begin && other.data[end - 1] == '\n')),
                   at - begin, REACH);
  report_print(report, STYLE_NOTE, "It can be read another way, which also works:\n");
  report_print(report, STYLE_NOTE, "%4u ? ", 1 + count_newlines(other, 0, begin));
  text_append_excerpt(report, &excerpt, SHOW_LINE_ENDS);
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_error(Report *report, const InputRepair *repair) {
  report_print(report, STYLE_PLAIN, "  ");
  if (repair->error_line)
    report_print(report, STYLE_PLAIN, "%s:%u: ", repair->error_file, repair->error_line);
  report_print(report, STYLE_BAD, "%s\n", repair->error);
}

static void draw_effort(Report *report, const InputRepair *repair, double seconds) {
  report_count(report, repair->probes, "run");
  report_print(report, STYLE_FAINT, " (%.2f s)", seconds);
  report_print(report, STYLE_PLAIN, ".\n");
}

void report_input(Report *report, const InputRepair *repair, double seconds) {
  switch (repair->status) {
  case INPUT_WORKS:
    report_print(report, STYLE_GOOD, "The input already works: there is nothing to mend.\n");
    break;
  case INPUT_NOT_THE_CAUSE:
    report_print(report, STYLE_STRONG,
                 "The input is not the cause. The program itself has to be mended:\n");
    draw_error(report, repair);
    break;
  case INPUT_NOT_FOUND:
    report_print(report, STYLE_STRONG, "No input that works was found in ");
    draw_effort(report, repair, seconds);
    draw_error(report, repair);
    if (repair->always_fails_alike)
      report_print(report, STYLE_PLAIN,
                   "Every run failed in this way, so the input is probably not the cause.\n");
    else
      report_print(report, STYLE_PLAIN, "A higher %s allows a longer search.\n",
                   repair->ran_out_of_time ? "--timeout" : "--probes");
    break;
  case INPUT_FIXED:
    draw_changes(report, repair);
    if (repair->alternative.data)
      draw_alternative(report, repair);
    if (repair->suspects_program)
      report_print(
          report, STYLE_NOTE,
          "That error looks like a bug in the program, which the new input only avoids.\n");
    report_print(report, STYLE_PLAIN, "\nThis input works; finding it took ");
    draw_effort(report, repair, seconds);
  }
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *changes_json(const InputRepair *repair) {
  json_t *changes = json_array();
  uint32_t line = 1;
  size_t at = 0;
  for (uint32_t i = 0; i < repair->change_count; i++) {
    const InputChange *change = &repair->changes[i];
    line += count_newlines(repair->original, at, change->begin);
    at = change->begin;
    json_array_append_new(
        changes, json_pack("{si sI sI so so sb so}", "line", (int)line, "begin",
                           (json_int_t)change->begin, "end", (json_int_t)change->end, "old",
                           report_json_bytes(bytes_slice(repair->original, at, change->end)), "new",
                           report_json_bytes(change->text), "invented", change->is_invented,
                           "reason", report_json_text(change->reason)));
  }
  return changes;
}

static json_t *failure_json(const InputRepair *repair) {
  if (!repair->error)
    return NULL;
  bool has_offset = repair->error_offset != SIZE_MAX;
  return json_pack("{so sb so* so* so*}", "message", report_json_text(repair->error), "likely_bug",
                   repair->suspects_program, "file",
                   repair->error_line ? report_json_text(repair->error_file) : NULL, "line",
                   repair->error_line ? json_integer(repair->error_line) : NULL, "offset",
                   has_offset ? json_integer((json_int_t)repair->error_offset) : NULL);
}

json_t *report_json_input(const InputRepair *repair, double seconds) {
#define AS_NAME(status, name) name,
  static const char *const names[] = {INPUT_STATUSES(AS_NAME)};
#undef AS_NAME
  json_t *coverage = repair->statements ? json_pack("{si si}", "covered", (int)repair->covered,
                                                    "statements", (int)repair->statements)
                                        : NULL;
  return json_pack("{ss so sI so so* so* so* so* sf}", "status", names[repair->status], "input",
                   report_json_bytes(repair->input), "probes", (json_int_t)repair->probes,
                   "changes", changes_json(repair), "alternative",
                   repair->alternative.data ? report_json_bytes(repair->alternative) : NULL,
                   "failure", failure_json(repair), "always_fails_alike",
                   repair->always_fails_alike ? json_true() : NULL, "coverage", coverage, "seconds",
                   seconds);
}
