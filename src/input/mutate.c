// Blind edits, for when no template helps. New words come from the input, the program's literals,
// or chance.
#include "input/propose.h"

#include <string.h>

static size_t below(GRand *random, size_t bound) {
  return bound ? (size_t)g_rand_int_range(random, 0, (gint32)bound) : 0;
}

// Every word has a chance, but the first and the last read have more.
static Range some_word(const Proposer *proposer, GRand *random) {
  Bytes text = proposer->text;
  size_t read = MIN(text.size, proposer->outcome->consumed);
  size_t count = count_words(bytes_slice(text, 0, read));
  size_t choice = below(random, 8);
  size_t index = choice == 0 ? 0 : choice == 1 && count ? count - 1 : below(random, count);
  Range word;
  size_t at = 0;
  do
    next_word(text, &at, &word);
  while (index--);
  return word;
}

static const char *word_text(const Proposer *proposer, Range word) {
  return bytes_copy(proposer->out, range_text(proposer->text, word)).data;
}

static const char *new_word(const Proposer *proposer, GRand *random) {
  GPtrArray *literals = proposer->literals->words;
  size_t source = below(random, 10);
  if (source < 4 && literals->len) {
    const char *literal = literals->pdata[below(random, literals->len)];
    if (source > 0 || !is_integer(bytes_of(literal)))
      return literal;
    // Just past a bound.
    return arena_printf(proposer->out, "%" G_GINT64_FORMAT,
                        g_ascii_strtoll(literal, NULL, 10) + (g_rand_boolean(random) ? 1 : -1));
  }
  if (source < 6)
    return word_text(proposer, some_word(proposer, random));
  if (source < 8)
    return arena_printf(proposer->out, "%zu", below(random, 10));
  if (source < 9)
    return arena_printf(proposer->out, "%d", g_rand_int_range(random, -100, 1000));
  return arena_printf(proposer->out, "%c", (char)('a' + below(random, 26)));
}

static void swap_words(Proposer *proposer, Range one, Range other) {
  Range first = one.begin < other.begin ? one : other;
  Range second = one.begin < other.begin ? other : one;
  InputChange edits[] = {make_edit(proposer, first, word_text(proposer, second), NULL, false),
                         make_edit(proposer, second, word_text(proposer, first), NULL, false)};
  if (edits[0].end <= edits[1].begin)
    propose_edits(proposer, edits, 2, COST_MUTATE);
}

static void split_line(Proposer *proposer, Range line) {
  g_autoptr(GString) text = g_string_new(word_text(proposer, line));
  g_strdelimit(text->str, ",;\t", ' ');
  while (g_string_replace(text, "  ", " ", 0))
    continue;
  g_string_replace(text, " ", proposer->newline, 0);
  InputChange edit = make_edit(proposer, line, text->str, NULL, false);
  propose_edits(proposer, &edit, 1, COST_MUTATE);
}

void propose_mutation(Proposer *proposer, GRand *random) {
  Bytes text = proposer->text;
  Range word = some_word(proposer, random);
  Range line = line_at(text, word.begin);
  Range ending = {line.end, line_after(text, line)};
  const char *fresh = new_word(proposer, random);
  switch (below(random, 16)) {
  case 0:
    propose(proposer, (Range){word.end, word.end}, arena_printf(proposer->out, " %s", fresh),
            COST_MUTATE, NULL);
    break;
  case 1:
  case 2: {
    size_t at = g_rand_boolean(random) ? line.begin : ending.end;
    propose(proposer, (Range){at, at},
            arena_printf(proposer->out, "%s%s", fresh, proposer->newline), COST_MUTATE, NULL);
    break;
  }
  case 3:
    propose(proposer, word, "", COST_MUTATE, NULL);
    break;
  case 4:
    propose(proposer, (Range){line.begin, ending.end}, "", COST_MUTATE, NULL);
    break;
  case 5:
    swap_words(proposer, word, some_word(proposer, random));
    break;
  case 6:
    split_line(proposer, line);
    break;
  case 7: {
    InputChange edit = make_edit(proposer, ending, " ", NULL, false);
    if (ending.end < text.size)
      propose_edits(proposer, &edit, 1, COST_MUTATE);
    break;
  }
  case 8:
    // Emptying keeps nothing of what was typed, so it waits for the other mutations.
    propose(proposer, (Range){0, text.size}, "", 2 * COST_MUTATE, NULL);
    break;
  default:
    propose(proposer, word, fresh, COST_MUTATE, NULL);
  }
}
