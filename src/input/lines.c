// The right values in the wrong shape: stray spaces, other separators, wrong line breaks.
#include "input/propose.h"

#include <string.h>

// Where a line is split: at white space, at the marks of a list too, or at any mark.
typedef enum { LAYOUT_WORDS, LAYOUT_FIELDS, LAYOUT_PIECES } Layout;

static GPtrArray *fields_of(Arena *out, Bytes line, Layout layout) {
  static const char *const splits[] = {" \t\r\n", " \t\r\n,;|[](){}", " \t\r\n,;|[](){}.:/_-"};
  GPtrArray *fields = g_ptr_array_new();
  const char *separators = splits[layout];
  for (const char *at = bytes_copy(out, line).data; *(at += strspn(at, separators));) {
    Bytes field = {at, strcspn(at, separators)};
    g_ptr_array_add(fields, (void *)bytes_copy(out, field).data);
    at += field.size;
  }
  return fields;
}

static const char *join(Arena *out, const GPtrArray *fields, guint begin, guint end,
                        const char *separator) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = begin; i < MIN(end, fields->len); i++)
    g_string_append(g_string_append(text, i > begin ? separator : ""), fields->pdata[i]);
  return arena_string(out, text->str);
}

static InputChange laid_out(const Proposer *proposer, Range line, Layout layout,
                            const char *separator, guint *count) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GPtrArray) fields = fields_of(scratch, range_text(proposer->text, line), layout);
  const char *advice = separator == proposer->newline ? "needs each value on a line of its own"
                       : !*separator ? "needs the characters with nothing between them"
                       : !g_str_equal(separator, " ")
                           ? arena_printf(scratch, "needs `%s` between the values", separator)
                       : layout == LAYOUT_WORDS
                           ? "needs one space between values, and none around them"
                           : "needs spaces between the values, and nothing else";
  *count = fields->len;
  return make_edit(proposer, line, join(scratch, fields, 0, fields->len, separator), advice, false);
}

static bool changes_text(const Proposer *proposer, const InputChange *edit) {
  return edit->text.size &&
         !bytes_equal(edit->text, bytes_slice(proposer->text, edit->begin, edit->end));
}

// A layout that was needed before is a habit, and goes for every line that follows.
static void propose_layout(Proposer *proposer, Range line, Layout layout, const char *separator,
                           uint32_t cost) {
  guint count;
  InputChange edit = laid_out(proposer, line, layout, separator, &count);
  if (!changes_text(proposer, &edit))
    return;
  uint32_t expected = proposer->outcome->expected;
  if (expected && count != expected)
    cost += COST_LOSS;
  if (proposer->habits & HABIT_LAYOUT) {
    g_autoptr(GArray) edits = g_array_new(false, false, sizeof(InputChange));
    for (size_t at = line.begin; at < proposer->text.size;) {
      Range next = line_at(proposer->text, at);
      InputChange other = laid_out(proposer, next, layout, separator, &count);
      if (changes_text(proposer, &other))
        g_array_append_val(edits, other);
      at = line_after(proposer->text, next);
    }
    propose_edits(proposer, (InputChange *)edits->data, edits->len, cost++)->is_sweeping =
        edits->len > 1;
  }
  propose_edits(proposer, &edit, 1, cost)->habits = HABIT_LAYOUT;
}

// Pulls the following lines up until this one has `count` values.
static void propose_join(Proposer *proposer, Range line, size_t count, uint32_t cost) {
  Bytes text = proposer->text;
  Range joined = line;
  size_t words = count_words(range_text(text, line));
  for (size_t at; words < count && (at = line_after(text, joined)) < text.size;) {
    Range next = line_at(text, at);
    words += count_words(range_text(text, next));
    joined.end = next.end;
  }
  if (joined.end == line.end)
    return;
  g_autoptr(GPtrArray) fields = fields_of(proposer->out, range_text(text, joined), LAYOUT_WORDS);
  GPtrArray *delimiters = proposer->literals->delimiters;
  for (guint i = 0; i < delimiters->len; i++)
    propose(proposer, joined, join(proposer->out, fields, 0, fields->len, delimiters->pdata[i]),
            cost + i, "needs these values on one line");
}

static void propose_for_line(Proposer *proposer, Range line, uint32_t cost) {
  Bytes text = proposer->text;
  Want want = proposer->outcome->want;
  size_t words = count_words(range_text(text, line));
  if (!words) {
    propose(proposer, (Range){line.begin, line_after(text, line)}, "", cost + 1,
            "needs a value, not an empty line");
    return;
  }
  // An error from deep in the program's work says nothing about line breaks. Moving them then only
  // hides values from it, and is no better than a guess.
  bool is_guess = want >= WANT_KEY && proposer->outcome->line;
  if (line.end - line.begin > MOST_PHRASE_SIZE && (is_guess || !proposer->reads_lines) &&
      want >= WANT_KEY)
    return;
  uint32_t break_cost = want == WANT_MORE ? cost : cost + (is_guess ? COST_INVENT : 4);
  propose_layout(proposer, line, LAYOUT_WORDS, proposer->newline, break_cost);
  propose_layout(proposer, line, LAYOUT_FIELDS, proposer->newline, break_cost + 1);
  if (want == WANT_MORE)
    return;
  propose_layout(proposer, line, LAYOUT_WORDS, " ", cost);
  GPtrArray *delimiters = proposer->literals->delimiters;
  for (guint i = 0; i < delimiters->len; i++) {
    propose_layout(proposer, line, LAYOUT_FIELDS, delimiters->pdata[i], cost + 1 + i);
    propose_layout(proposer, line, LAYOUT_WORDS, delimiters->pdata[i], cost + 2 + i);
    if (i + 1 < delimiters->len) // the last is the space that every program gets
      propose_layout(proposer, line, LAYOUT_PIECES, delimiters->pdata[i], cost + 5 + i);
  }
  // A line that is not split at all is unpacked by its characters.
  if (want == WANT_FEWER_FIELDS && !proposer->literals->splits)
    propose_layout(proposer, line, LAYOUT_FIELDS, "", cost + 2);
  if (proposer->outcome->expected > words) {
    propose_join(proposer, line, proposer->outcome->expected, cost + 3);
  } else if (want >= WANT_INDEX) {
    cost += is_guess && want != WANT_INDEX ? COST_INVENT : 0;
    propose_join(proposer, line, words + 1, cost + 3);
    propose_join(proposer, line, SIZE_MAX, cost + 4);
  }
}

void propose_layouts(Proposer *proposer, uint32_t cost) {
  Range lines[MOST_SUSPECTS];
  uint32_t count = suspect_lines(proposer, lines);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t doubt = proposer->outcome->consumed == UNKNOWN ? 0 : MIN(2 * i, 6);
    propose_for_line(proposer, lines[i], cost + doubt);
  }
}

static void propose_field_count(Proposer *proposer, Range line, uint32_t doubt) {
  Arena *out = proposer->out;
  uint32_t expected = proposer->outcome->expected;
  const char *delimiter = proposer->literals->delimiters->pdata[0];
  const char *advice = arena_printf(out, "needs %u value%s", expected, expected == 1 ? "" : "s");
  g_autoptr(GPtrArray) fields = fields_of(out, range_text(proposer->text, line),
                                          *delimiter == ' ' ? LAYOUT_WORDS : LAYOUT_FIELDS);
  if (fields->len > expected) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < fields->len; i += expected)
      g_ptr_array_add(rows, (void *)join(out, fields, i, i + expected, delimiter));
    propose(proposer, line, join(out, rows, 0, rows->len, proposer->newline), 6 + doubt,
            arena_printf(out, "%s on a line", advice));
    propose(proposer, line, rows->pdata[0], COST_LOSS + doubt,
            arena_printf(out, "%s, so the rest is left out", advice));
  } else if (fields->len < expected) {
    const char *filler = repeat_text(out, "1", delimiter, expected - fields->len);
    propose(proposer, (Range){line.end, line.end},
            arena_printf(out, "%s%s", fields->len ? delimiter : "", filler), COST_INVENT + doubt,
            advice);
  }
}

void propose_field_counts(Proposer *proposer) {
  Range lines[MOST_SUSPECTS] = {0};
  uint32_t count = MAX(1, suspect_lines(proposer, lines));
  for (uint32_t i = 0; i < count && proposer->outcome->expected; i++)
    propose_field_count(proposer, lines[i], i);
  propose_all_readings(proposer, WANT_REAL, 4);
}
