// The input is well formed, yet a value in it does not suit: try the values nearest to each word,
// among the program's literals, the input's other words and the neighbouring numbers.
#include "input/propose.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 6, MOST_BORROWED = 4, MOST_COMPARED_SIZE = 64, MOST_INPUT_WORDS = 200 };

static const char *advice_for(Want want) {
  return want == WANT_KEY       ? "must be one that exists"
         : want == WANT_INDEX   ? "must be in range"
         : want == WANT_NONZERO ? "needs a divisor other than zero"
                                : NULL;
}

typedef struct {
  const char *text;
  double distance;
} Neighbour;

static int by_distance(const void *left, const void *right) {
  double difference = ((const Neighbour *)left)->distance - ((const Neighbour *)right)->distance;
  return (difference > 0) - (difference < 0);
}

// Case, and marks around a word, are slips of spelling; so is one wrong letter in a longer word.
static uint32_t spelling_cost(Bytes word, const char *known) {
  g_autofree char *typed = g_utf8_make_valid(word.data, (gssize)word.size);
  g_autofree char *valid = g_utf8_make_valid(known, -1);
  g_autofree char *left = g_utf8_casefold(g_strstrip(g_strdelimit(typed, "\"'.,!()[]", ' ')), -1);
  g_autofree char *right = g_utf8_casefold(valid, -1);
  size_t distance = bytes_distance(bytes_of(left), bytes_of(right));
  if (distance == 0)
    return 3;
  return distance * 4 <= strlen(right) && !has_digit(word) ? 8 + (uint32_t)distance : COST_INVENT;
}

static void propose_borrowed(Proposer *proposer, Range range, const GPtrArray *known,
                             uint32_t doubt) {
  Bytes word = bytes_copy(proposer->out, range_text(proposer->text, range));
  bool is_number = is_real(word);
  g_autoptr(GArray) neighbours = g_array_new(false, false, sizeof(Neighbour));
  for (guint i = 0; i < known->len; i++) {
    Bytes other = bytes_of(known->pdata[i]);
    if (is_real(other) != is_number || bytes_equal(other, word))
      continue;
    double gap = g_ascii_strtod(other.data, NULL) - g_ascii_strtod(word.data, NULL);
    Neighbour neighbour = {other.data, is_number ? ABS(gap)
                                                 : spelling_cost(word, other.data) * 100.0 +
                                                       (double)bytes_distance(word, other)};
    g_array_append_val(neighbours, neighbour);
  }
  g_array_sort(neighbours, by_distance);
  for (guint i = 0; i < MIN(neighbours->len, MOST_BORROWED); i++) {
    const char *text = g_array_index(neighbours, Neighbour, i).text;
    uint32_t cost = is_number ? COST_INVENT + 2 : spelling_cost(word, text);
    if (cost < COST_INVENT)
      propose(proposer, range, text, cost + MIN(doubt, 2),
              arena_printf(proposer->out, "needs the spelling `%s`", text));
    else
      propose(proposer, range, text, cost + doubt + 2 * i, advice_for(proposer->outcome->want));
  }
}

static void propose_nearby(Proposer *proposer, Range range, uint32_t doubt) {
  Want want = proposer->outcome->want;
  const char *advice = advice_for(want);
  Bytes word = bytes_copy(proposer->out, range_text(proposer->text, range));
  uint32_t cost = COST_INVENT + doubt;
  if (is_real(word) && g_ascii_strtod(word.data, NULL) == 0 && want == WANT_NONZERO) {
    propose(proposer, range, "1", COST_INVENT, advice);
  } else if (is_integer(word) && word.size < 18) {
    int64_t value = g_ascii_strtoll(word.data, NULL, 10);
    const int64_t near[] = {value - 1, value + 1, 1, 0, -value};
    for (uint32_t i = 0; i < G_N_ELEMENTS(near); i++)
      propose(proposer, range, arena_printf(proposer->out, "%" PRId64, near[i]), cost + 1 + 2 * i,
              advice);
  } else if (is_real(word)) {
    propose(proposer, range, "1", cost + 4, advice);
  } else {
    g_autofree char *lower = g_ascii_strdown(word.data, -1);
    g_autofree char *upper = g_ascii_strup(word.data, -1);
    propose(proposer, range, lower, COST_DROP + doubt, advice);
    propose(proposer, range, upper, COST_DROP + 1 + doubt, advice);
  }
  propose(proposer, range, "", COST_INVENT + 6 + doubt, advice);
}

// The words last read come first, or the one that the error quotes.
static void suspect_words(const Proposer *proposer, GArray *words) {
  Bytes text = proposer->text;
  Bytes read = bytes_slice(text, 0, MIN(text.size, proposer->outcome->consumed));
  Bytes quoted = proposer->outcome->text;
  g_autoptr(GArray) all = g_array_new(false, false, sizeof(Range));
  Range word;
  for (size_t at = 0; next_word(read, &at, &word);)
    if (word.end - word.begin <= MOST_COMPARED_SIZE)
      g_array_append_val(all, word);
  guint named_count = 0;
  for (guint i = all->len; i-- > 0;) {
    word = g_array_index(all, Range, i);
    Bytes spelled = range_text(text, word);
    bool is_named = quoted.data ? bytes_equal(spelled, quoted)
                                : proposer->outcome->want == WANT_NONZERO && is_real(spelled) &&
                                      g_ascii_strtod(spelled.data, NULL) == 0;
    if (is_named && named_count < MOST_WORDS)
      g_array_insert_val(words, named_count++, word);
    else if (words->len < MOST_WORDS || i == 0) // the first word is often a count
      g_array_append_val(words, word);
  }
}

// A line with too few values shows as an index out of range.
static void propose_longer_line(Proposer *proposer, const GPtrArray *literals) {
  Range lines[MOST_SUSPECTS] = {0};
  suspect_lines(proposer, lines);
  Range end = {lines->end, lines->end};
  const char *advice = advice_for(proposer->outcome->want);
  if (lines->begin == lines->end) {
    for (guint i = 0, count = 0; i < literals->len && count < MOST_BORROWED; i++)
      if (!is_real(bytes_of(literals->pdata[i])))
        propose(proposer, end, literals->pdata[i], COST_INVENT + count++, advice);
    propose(proposer, end, "1", COST_INVENT + 1, advice);
    return;
  }
  const char *delimiter = proposer->literals->delimiters->pdata[0];
  for (uint32_t count = 1; count <= 4 && proposer->outcome->want == WANT_INDEX; count++)
    propose(proposer, end,
            arena_printf(proposer->out, "%s%s", delimiter,
                         repeat_text(proposer->out, "1", delimiter, count)),
            COST_INVENT + 2 * count, advice);
}

void propose_values(Proposer *proposer) {
  g_autoptr(GPtrArray) known = likely_literals(proposer);
  propose_longer_line(proposer, known);
  Range word;
  for (size_t at = 0, count = 0; count < MOST_INPUT_WORDS && next_word(proposer->text, &at, &word);
       count++) {
    const char *text = bytes_copy(proposer->out, range_text(proposer->text, word)).data;
    if (strlen(text) <= MOST_COMPARED_SIZE &&
        !g_ptr_array_find_with_equal_func(known, text, g_str_equal, NULL))
      g_ptr_array_add(known, (void *)text);
  }
  g_autoptr(GArray) words = g_array_new(false, false, sizeof(Range));
  suspect_words(proposer, words);
  for (guint i = 0; i < words->len; i++) {
    propose_borrowed(proposer, g_array_index(words, Range, i), known, i);
    propose_nearby(proposer, g_array_index(words, Range, i), i);
  }
}
