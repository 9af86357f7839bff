// From what the program wanted to the edits that may give it that.
#include "input/propose.h"

#include <string.h>

// ---- Making proposals ---------------------------------------------------------------------------

static bool is_blank(char byte) {
  return byte == ' ' || byte == '\t';
}

static Range with_its_space(Bytes text, Range range) {
  if (range.begin == range.end || g_ascii_isspace(text.data[range.end - 1]) ||
      (range.end < text.size && !g_ascii_isspace(text.data[range.end])))
    return range;
  if (range.end < text.size && is_blank(text.data[range.end]))
    range.end++;
  else if (range.begin > 0 && is_blank(text.data[range.begin - 1]))
    range.begin--;
  return range;
}

static const char *reason_for(const Proposer *proposer, const char *advice) {
  const Outcome *outcome = proposer->outcome;
  Arena *out = proposer->out;
  const char *subject = outcome->line ? arena_printf(out, "line %u", outcome->line) : "the program";
  if (outcome->action && advice)
    return arena_printf(out, "%s %s, which %s", subject, outcome->action, advice);
  return arena_printf(out, "%s fails with \"%s\"%s%s", subject, outcome->message,
                      advice ? "; it " : "", advice ? advice : "");
}

InputChange make_edit(const Proposer *proposer, Range range, const char *text, const char *advice,
                      bool is_invented) {
  if (!*text)
    range = with_its_space(proposer->text, range);
  return (InputChange){range.begin, range.end, bytes_copy(proposer->out, bytes_of(text)),
                       reason_for(proposer, advice), is_invented && *text};
}

Proposal *propose_edits(Proposer *proposer, const InputChange *edits, uint32_t count,
                        uint32_t cost) {
  Proposal proposal = {.edits = arena_copy(proposer->out, edits, count * sizeof *edits),
                       .count = count,
                       .cost = cost};
  g_array_append_val(proposer->proposals, proposal);
  return &g_array_index(proposer->proposals, Proposal, proposer->proposals->len - 1);
}

Proposal *propose(Proposer *proposer, Range range, const char *text, uint32_t cost,
                  const char *advice) {
  InputChange edit = make_edit(proposer, range, text, advice, cost >= COST_INVENT);
  return propose_edits(proposer, &edit, 1, cost);
}

uint32_t suspect_lines(const Proposer *proposer, Range lines[MOST_SUSPECTS]) {
  Bytes text = proposer->text;
  size_t consumed = proposer->outcome->consumed;
  const char *source = proposer->outcome->source;
  // A statement that reads a line and then fails has failed on that line.
  bool is_last = source && strstr(source, "input(") && proposer->outcome->want != WANT_MORE;
  uint32_t most = is_last ? 1 : MOST_SUSPECTS;
  uint32_t count = 0;
  if (consumed == UNKNOWN)
    for (size_t at = 0; at < text.size && count < MOST_SUSPECTS; count++)
      at = line_after(text, lines[count] = line_at(text, at));
  else
    for (size_t at = consumed; at > 0 && count < most; count++)
      at = (lines[count] = line_at(text, at - 1)).begin;
  return count;
}

GPtrArray *likely_literals(const Proposer *proposer) {
  GPtrArray *words = g_ptr_array_new();
  if (proposer->outcome->source)
    literals_add(proposer->out, bytes_of(proposer->outcome->source), words);
  GPtrArray *others = proposer->literals->words;
  for (guint i = 0; i < others->len; i++)
    if (!g_ptr_array_find_with_equal_func(words, others->pdata[i], g_str_equal, NULL))
      g_ptr_array_add(words, others->pdata[i]);
  return words;
}

const char *repeat_text(Arena *out, const char *text, const char *separator, uint32_t count) {
  g_autoptr(GString) result = g_string_new(text);
  for (uint32_t i = 1; i < count; i++)
    g_string_append(g_string_append(result, separator), text);
  return arena_string(out, result->str);
}

// ---- The input ended ----------------------------------------------------------------------------

static void append_lines(Proposer *proposer, const char *line, uint32_t count, uint32_t cost) {
  Bytes text = proposer->text;
  const char *newline = proposer->newline;
  bool is_open = text.size && text.data[text.size - 1] != '\n';
  const char *lines = arena_printf(proposer->out, "%s%s%s", is_open ? newline : "",
                                   repeat_text(proposer->out, line, newline, count), newline);
  propose(proposer, (Range){text.size, text.size}, lines, cost, "needs more input than was given")
      ->is_sweeping = count > 1;
}

static void propose_more(Proposer *proposer) {
  enum { MOST_DOUBLINGS = 12, MOST_SENTINELS = 12 };
  Bytes text = proposer->text;
  uint32_t repeats = proposer->repeat_count;
  if (proposer->reads_lines)
    propose_layouts(proposer, 4);
  if (!proposer->reads_lines && text.size && !g_ascii_isspace(text.data[text.size - 1]))
    propose(proposer, (Range){text.size, text.size}, proposer->newline, 6,
            "needs the last line to be ended");
  // A loop that asks again wants either many values, so they double, or the one that ends it.
  if (repeats < MOST_DOUBLINGS)
    append_lines(proposer, "1", 1U << repeats, COST_INVENT + (repeats > 3 ? 2 * repeats : 0));
  if (repeats > 1)
    return;
  append_lines(proposer, "0", 1, COST_INVENT + 1);
  g_autoptr(GPtrArray) literals = likely_literals(proposer);
  for (guint i = 0; i < MIN(literals->len, MOST_SENTINELS); i++)
    append_lines(proposer, literals->pdata[i], 1, COST_INVENT + 6 + i);
  append_lines(proposer, "-1", 1, COST_INVENT + 10);
  append_lines(proposer, "", 1, COST_INVENT + 10);
}

// ---- A character of scanf's format --------------------------------------------------------------

static void propose_literal(Proposer *proposer) {
  Bytes text = proposer->text;
  const Outcome *outcome = proposer->outcome;
  const char *wanted = outcome->text.data;
  const char *advice = arena_printf(proposer->out, "needs `%s` here", wanted);
  Range gap = {outcome->offset, outcome->offset};
  while (gap.end < text.size && g_ascii_isspace(text.data[gap.end]))
    gap.end++;
  size_t mark = gap.end;
  propose(proposer, gap, text.data[mark] == *wanted ? "" : wanted, 3, advice);
  propose(proposer, (Range){mark, mark}, wanted, 4, advice);
  while (gap.end < text.size && !g_ascii_isalnum(text.data[gap.end]) &&
         !g_ascii_isspace(text.data[gap.end]))
    gap.end++;
  // A minus sign after a space belongs to the next number.
  if (gap.end > mark && text.data[mark] != *wanted)
    propose(proposer, gap, wanted, mark > gap.begin && text.data[mark] == '-' ? 5 : 2, advice);
  else if (g_ascii_isalpha(text.data[mark]))
    propose(proposer, (Range){gap.begin, mark + 1}, wanted, 2, advice);
}

// ---- A word too long for its array --------------------------------------------------------------

static void propose_shorter(Proposer *proposer) {
  Range word = word_at(proposer->text, proposer->outcome->offset);
  size_t size = proposer->outcome->room;
  const char *begin = proposer->text.data + word.begin;
  const char *advice =
      arena_printf(proposer->out, "has room for %zu bytes, so the rest is left out", size);
  while (size > 1 && (begin[size] & 0xc0) == 0x80) // not within a character
    size--;
  propose(proposer, word, bytes_copy(proposer->out, (Bytes){begin, size}).data, COST_LOSS, advice);
}

void propose_all(Proposer *proposer) {
  if (proposer->outcome->room)
    propose_shorter(proposer);
  switch (proposer->outcome->want) {
  case WANT_LITERAL:
    propose_literal(proposer);
    propose_numbers(proposer);
    break;
  case WANT_INTEGER:
  case WANT_REAL:
    propose_numbers(proposer);
    break;
  case WANT_MORE:
    propose_more(proposer);
    break;
  case WANT_FEWER_FIELDS:
  case WANT_MORE_FIELDS:
    propose_layouts(proposer, 1);
    propose_field_counts(proposer);
    break;
  case WANT_OTHER_PROGRAM:
    break;
  default:
    propose_layouts(proposer, 6);
    propose_all_readings(proposer, WANT_REAL, 4);
    propose_all_readings(proposer, WANT_INTEGER, 5);
    if (proposer->outcome->met_end)
      propose_more(proposer);
    propose_values(proposer);
  }
}
