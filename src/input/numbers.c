// The program wanted a number: find the text that it choked on, and propose its readings.
#include "input/propose.h"

#include <string.h>

enum { MOST_PHRASE_WORDS = 8, MOST_UNREADABLE = 16 * 1024 };

static const char *replace_spaces(Arena *out, const char *text, const char *separator) {
  g_autoptr(GString) result = g_string_new(text);
  g_string_replace(result, " ", separator, 0);
  return arena_string(out, result->str);
}

// A word with no digit may go with those after it, as in `n = 4` and `twenty one`.
static Range phrase_from(Bytes text, Range word) {
  Range phrase = word;
  size_t at = word.end;
  for (int i = 0; i < MOST_PHRASE_WORDS && !has_digit(range_text(text, word)); i++) {
    if (!next_word(text, &at, &word) || memchr(text.data + phrase.end, '\n', at - phrase.end))
      break;
    phrase.end = word.end;
  }
  return phrase;
}

// Undoes the same slips in every word from `from` on, so that a habit takes one run, not one each.
static void propose_sweep(Proposer *proposer, size_t from, Want want, uint32_t kinds,
                          const char *separator, uint32_t cost) {
  Bytes text = proposer->text;
  g_autoptr(GArray) edits = g_array_new(false, false, sizeof(InputChange));
  g_autoptr(Arena) scratch = arena_new();
  size_t done = 0;
  size_t unreadable = 0; // bytes; where there are many, this is no list of numbers
  Range word;
  for (size_t at = from; next_word(text, &at, &word) && unreadable < MOST_UNREADABLE &&
                         !deadline_passed(proposer->deadline);) {
    Reading readings[MOST_READINGS];
    arena_clear(scratch);
    if ((want == WANT_INTEGER ? is_integer : is_real)(range_text(text, word)))
      continue;
    if (!readings_of(scratch, range_text(text, word), want, kinds, true, readings)) {
      word = phrase_from(text, word);
      if (!readings_of(scratch, range_text(text, word), want, kinds, true, readings)) {
        unreadable += word.end - word.begin;
        continue;
      }
      at = word.end;
    }
    InputChange edit =
        make_edit(proposer, word, replace_spaces(scratch, readings->numbers, separator),
                  readings->advice, readings->is_invented);
    edit.begin = MAX(edit.begin, done);
    done = edit.end;
    g_array_append_val(edits, edit);
  }
  if (edits->len < 2)
    return;
  Proposal *proposal = propose_edits(proposer, (InputChange *)edits->data, edits->len, cost);
  proposal->habits = kinds;
  proposal->is_sweeping = true;
}

static bool is_last_line(const Proposer *proposer, Range range) {
  Bytes text = proposer->text;
  return proposer->reads_lines && line_at(text, range.begin).begin == range.begin &&
         word_at(text, range.end).begin == text.size;
}

static void propose_reading(Proposer *proposer, Range phrase, const Reading *reading,
                            const char *separator, uint32_t cost) {
  const char *advice = reading->advice;
  if (separator == proposer->newline && strchr(reading->numbers, ' '))
    advice = "needs each number on a line of its own";
  if (!advice)
    advice = arena_printf(proposer->out, "needs `%s` between the numbers", separator);
  const char *numbers = replace_spaces(proposer->out, reading->numbers, separator);
  Range line = line_at(proposer->text, phrase.begin);
  // With nothing to take its place, leaving out a line that was asked for cannot help.
  if (!*numbers && is_last_line(proposer, phrase))
    return;
  if (!*numbers && line.begin == phrase.begin && line.end == phrase.end)
    phrase.end = line_after(proposer->text, line);
  InputChange edit = make_edit(proposer, phrase, numbers, advice, reading->is_invented);
  propose_edits(proposer, &edit, 1, cost + reading->cost)->habits = reading->kinds;
}

// Where one reading holds several numbers, what goes between them depends on how lines are read.
static void propose_separated(Proposer *proposer, Range phrase, const Reading *reading,
                              uint32_t cost) {
  if (!proposer->reads_lines || !strchr(reading->numbers, ' ')) {
    propose_reading(proposer, phrase, reading, " ", cost);
    return;
  }
  const Outcome *outcome = proposer->outcome;
  bool splits = !outcome->text.data || proposer->literals->splits;
  if (outcome->source && strstr(outcome->source, "input()"))
    splits = strstr(outcome->source, "split");
  GPtrArray *delimiters = proposer->literals->delimiters;
  propose_reading(proposer, phrase, reading, proposer->newline, cost + splits);
  for (guint i = 0; i < delimiters->len; i++)
    propose_reading(proposer, phrase, reading, delimiters->pdata[i], cost + (splits ? i : 3 + i));
}

static void propose_readings(Proposer *proposer, Range phrase, Want want, uint32_t cost) {
  Reading readings[MOST_READINGS];
  uint32_t count = readings_of(proposer->out, range_text(proposer->text, phrase), want,
                               proposer->habits, false, readings);
  // Without a position, a second slip of a kind fails just as the first did, so waiting is no use.
  bool is_blind = !proposer->outcome->text.data && proposer->outcome->offset == UNKNOWN;
  for (uint32_t i = 0; i < count; i++) {
    const Reading *reading = &readings[i];
    // Unless the program is known to want a number, text is not thrown away to make one.
    if (proposer->outcome->want > WANT_LITERAL && reading->cost >= COST_DISCARD)
      break;
    if (i < 2 && (is_blind || (reading->kinds & proposer->habits))) {
      uint32_t kinds = reading->kinds | (i ? 0 : proposer->habits);
      propose_sweep(proposer, phrase.begin, want, kinds, " ", cost + reading->cost - !is_blind);
      if (proposer->reads_lines && strchr(reading->numbers, ' '))
        propose_sweep(proposer, phrase.begin, want, kinds, proposer->newline, cost + reading->cost);
    }
    propose_separated(proposer, phrase, reading, cost);
  }
}

// Proposes readings of the first few words that are no numbers. With `is_sure` the program is known
// to want one, so a word that has no reading is replaced.
static void propose_strays(Proposer *proposer, Want want, uint32_t cost, bool is_sure) {
  Bytes text = proposer->text;
  uint32_t count = 0;
  Range word;
  for (size_t at = 0; count < MOST_SUSPECTS && next_word(text, &at, &word);) {
    Bytes stray = range_text(text, word);
    if ((want == WANT_INTEGER ? is_integer : is_real)(stray))
      continue;
    // A word without digits is often a name, which must stay.
    bool has_digits = has_digit(stray);
    propose_readings(proposer, phrase_from(text, word), want, cost + (has_digits ? 0 : 4));
    if (is_sure)
      propose(proposer, word, "1", COST_INVENT + count, "needs a number");
    count += has_digits || at > MOST_PHRASE_SIZE / 16;
  }
}

void propose_all_readings(Proposer *proposer, Want want, uint32_t cost) {
  propose_strays(proposer, want, cost, false);
}

// 2 for a whole line, 1 for whole words or fields, 0 for less.
static int wholeness(Bytes text, Range range) {
  char before = range.begin ? text.data[range.begin - 1] : '\n';
  char after = range.end < text.size ? text.data[range.end] : '\n';
  if (before == '\n' && (after == '\n' || after == '\r'))
    return 2;
  return !g_ascii_isalnum(before) && !g_ascii_isalnum(after);
}

// Where the quoted text is: in the last line read if that is known, or else at its first best fit.
static bool find_quoted(const Proposer *proposer, Bytes quoted, Range *found) {
  Bytes text = proposer->text;
  size_t consumed = proposer->outcome->consumed;
  size_t end = MIN(consumed, text.size);
  size_t last_line = consumed == UNKNOWN || !end ? text.size : line_at(text, end - 1).begin;
  int best = -1;
  for (const char *at = text.data;
       (at = memmem(at, (size_t)(text.data + end - at), quoted.data, quoted.size)); at++) {
    Range range = {(size_t)(at - text.data), (size_t)(at - text.data) + quoted.size};
    int fit = wholeness(text, range);
    fit += fit && range.begin >= last_line ? 2 : 0;
    if (fit > best) {
      best = fit;
      *found = range;
    }
  }
  return best >= 0;
}

static void propose_inventions(Proposer *proposer, Range range, Want want) {
  enum { MOST_LITERALS = 6 };
  const char *advice = want == WANT_INTEGER ? "needs a whole number" : "needs a number";
  propose(proposer, range, "1", COST_INVENT, advice);
  propose(proposer, range, "0", COST_INVENT + 1, advice);
  g_autoptr(GPtrArray) literals = likely_literals(proposer);
  for (guint i = 0; i < MIN(literals->len, MOST_LITERALS); i++)
    propose(proposer, range, literals->pdata[i], COST_INVENT + 4 + i, advice);
}

// The program converted an empty text: a blank line, or the gap between two separators.
static void propose_for_nothing(Proposer *proposer, Want want) {
  propose_layouts(proposer, 1);
  Range lines[MOST_SUSPECTS];
  uint32_t count = suspect_lines(proposer, lines);
  for (uint32_t i = 0; i < count; i++) {
    if (!count_words(range_text(proposer->text, lines[i]))) {
      propose_inventions(proposer, lines[i], want);
      return;
    }
  }
  if (!proposer->text.size)
    propose_inventions(proposer, (Range){0, 0}, want);
}

// `twenty one` is one number, but in `two two` the second word may be wanted as it is.
static bool stands_alone(const Proposer *proposer, Range word, Range phrase, Want want) {
  Reading alone[MOST_READINGS];
  Reading whole[MOST_READINGS];
  return readings_of(proposer->out, range_text(proposer->text, word), want, 0, false, alone) &&
         readings_of(proposer->out, range_text(proposer->text, phrase), want, 0, false, whole) &&
         g_str_has_prefix(whole->numbers, arena_printf(proposer->out, "%s ", alone->numbers));
}

// Two answers given in the wrong order, such as an age and then a name.
static void propose_exchange(Proposer *proposer, Range line, Range other) {
  Bytes text = proposer->text;
  if (!is_real(range_text(text, other)))
    return;
  Range pair[] = {line.begin < other.begin ? line : other, line.begin < other.begin ? other : line};
  InputChange edits[2];
  for (int i = 0; i < 2; i++)
    edits[i] =
        make_edit(proposer, pair[i], bytes_copy(proposer->out, range_text(text, pair[!i])).data,
                  "needs these lines the other way round", false);
  propose_edits(proposer, edits, 2, COST_LOSS);
}

static void propose_exchanges(Proposer *proposer, Range word) {
  Bytes text = proposer->text;
  Range line = line_at(text, word.begin);
  if (line.begin != word.begin || line.end != word.end || has_digit(range_text(text, word)))
    return;
  if (line.begin > 0)
    propose_exchange(proposer, line, line_at(text, line.begin - 1));
  if (line_after(text, line) < text.size)
    propose_exchange(proposer, line, line_at(text, line_after(text, line)));
}

void propose_numbers(Proposer *proposer) {
  const Outcome *outcome = proposer->outcome;
  Bytes text = proposer->text;
  Want want = outcome->want == WANT_REAL ? WANT_REAL : WANT_INTEGER;
  Range word = {0};
  if (outcome->offset != UNKNOWN) {
    word = word_at(text, outcome->offset);
  } else if (outcome->text.data && !count_words(outcome->text)) {
    propose_for_nothing(proposer, want);
    return;
  } else if (!outcome->text.data || !find_quoted(proposer, outcome->text, &word)) {
    propose_strays(proposer, want, 0, true);
    propose_layouts(proposer, 8);
    return;
  }
  uint32_t cost = outcome->want == WANT_LITERAL ? 4 : 0;
  Range phrase = phrase_from(text, word);
  bool is_several = phrase.end != word.end && stands_alone(proposer, word, phrase, want);
  propose_readings(proposer, phrase, want, cost + is_several);
  if (phrase.end != word.end)
    propose_readings(proposer, word, want, cost + !is_several);
  // Where readings cannot cope, as with a very long list, a plain split still may.
  if (proposer->reads_lines || word.end - word.begin > MOST_PHRASE_SIZE)
    propose_layouts(proposer, 10);
  propose_exchanges(proposer, word);
  if (!is_last_line(proposer, word))
    propose(proposer, word, "", COST_INVENT - 1, "needs a number, so this is left out");
  propose_inventions(proposer, word, want);
}
