// What a person may have meant by text that is no number. Each kind of slip is one rewriting; they
// chain, cheapest first, until only numbers are left, so `[$1,200,` needs no rule of its own. No
// run is spent on the way.
#include "input/propose.h"

#include <stdlib.h>
#include <string.h>

GRegex *regex_once(GRegex **slot, const char *pattern) {
  if (g_once_init_enter(slot)) {
    GRegex *regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_assert(regex);
    g_once_init_leave(slot, regex);
  }
  return *slot;
}

// ---- Rewritings that no replacement text can say ------------------------------------------------

typedef void Rewrite(const char *match, GString *out);

static void append_plain(GString *out, gunichar character) {
  GUnicodeType type = g_unichar_type(character);
  if (g_unichar_isdigit(character))
    g_string_append_c(out, (char)('0' + g_unichar_digit_value(character)));
  else if (character >= 0xff01 && character <= 0xff5e) // full-width ASCII
    g_string_append_c(out, (char)(character - 0xff01 + '!'));
  else if (type == G_UNICODE_DASH_PUNCTUATION || character == 0x2212)
    g_string_append_c(out, '-');
  else if (type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION ||
           character == 0x201e)
    g_string_append_c(out, '\'');
  else if (character == 0x3001 || character == 0x060c) // Chinese and Arabic commas
    g_string_append_c(out, ',');
  else if (character == 0x3002 || character == 0x066b) // and points
    g_string_append_c(out, '.');
  else if (g_unichar_isspace(character))
    g_string_append_c(out, ' ');
  else if (type != G_UNICODE_FORMAT)
    g_string_append_unichar(out, character);
}

static void plain_characters(const char *match, GString *out) {
  if (!g_utf8_validate(match, -1, NULL)) {
    g_string_append(out, match);
    return;
  }
  for (; *match; match = g_utf8_next_char(match))
    append_plain(out, g_utf8_get_char(match));
}

static void only_digits(const char *match, GString *out) {
  for (; *match; match++)
    if (g_ascii_isdigit(*match))
      g_string_append_c(out, *match);
}

static void point_for_comma(const char *match, GString *out) {
  for (; *match; match++)
    if (*match != '.')
      g_string_append_c(out, *match == ',' ? '.' : *match);
}

static void digits_for_letters(const char *match, GString *out) {
  static const char letters[] = "OolIi|SBZ";
  static const char digits[] = "001111582";
  for (; *match; match++) {
    const char *letter = strchr(letters, *match);
    g_string_append_c(out, letter ? digits[letter - letters] : *match);
  }
}

static void whole_number(const char *match, GString *out) {
  double number = g_ascii_strtod(match, NULL);
  if (number < 1e18 && number == (double)(int64_t)number)
    g_string_append_printf(out, "%.0f", number);
  else
    g_string_append(out, match);
}

static void quotient(const char *match, GString *out) {
  char *slash = NULL;
  double dividend = g_ascii_strtod(match, &slash);
  g_string_append_printf(out, "%.10g", dividend / g_ascii_strtod(slash + 1, NULL));
}

// A number word's value, or -1.
static int64_t word_value(const char *word) {
  static const char *const names[] = {
      "zero",    "one",       "two",      "three",    "four",    "five",     "six",      "seven",
      "eight",   "nine",      "ten",      "eleven",   "twelve",  "thirteen", "fourteen", "fifteen",
      "sixteen", "seventeen", "eighteen", "nineteen", "twenty",  "thirty",   "forty",    "fifty",
      "sixty",   "seventy",   "eighty",   "ninety",   "hundred", "thousand", "million"};
  for (int64_t i = 0; i < (int64_t)G_N_ELEMENTS(names); i++)
    if (!g_ascii_strcasecmp(word, names[i]))
      return i <= 20 ? i : i <= 28 ? (i - 18) * 10 : i == 29 ? 1000 : 1000000;
  return -1;
}

// Reads one number, such as "two hundred and five", and returns the words after it.
static char **read_number_words(char **words, GString *out) {
  int64_t total = 0;
  int64_t group = 0;
  int64_t room = INT64_MAX; // the next word must be smaller to belong to this number
  int64_t scale = INT64_MAX;
  for (; *words; words++) {
    bool joins = room >= 100 && words[1] && !g_ascii_strcasecmp(*words, "and");
    int64_t value = word_value(words[joins]);
    if (value == 100 && group < 100) {
      group = MAX(group, 1) * 100;
      room = 100;
    } else if (value >= 1000 && value < scale) {
      total += MAX(group, 1) * value;
      group = 0;
      room = scale = value;
    } else if (value >= 0 && value < MIN(room, 100) && (value || room == INT64_MAX)) {
      group += value;
      room = value >= 20 ? 10 : 0;
    } else {
      break;
    }
    words += joins;
  }
  g_string_append_printf(out, "%" G_GINT64_FORMAT " ", total + group);
  return words;
}

static void number_words(const char *match, GString *out) {
  g_auto(GStrv) words = g_strsplit_set(match, " -", -1);
  size_t before = out->len;
  bool has_number = false;
  for (char **word = words; *word;) {
    if (word_value(*word) >= 0) {
      word = read_number_words(word, out);
      has_number = true;
    } else {
      bool is_sign = !g_ascii_strcasecmp(*word, "minus") || !g_ascii_strcasecmp(*word, "negative");
      g_string_append_printf(out, is_sign ? "-" : "%s ", *word);
      has_number |= is_sign;
      word++;
    }
  }
  if (!has_number)
    g_string_append(g_string_truncate(out, before), match);
  else if (out->str[out->len - 1] == ' ')
    g_string_truncate(out, out->len - 1);
}

// ---- The kinds of slip --------------------------------------------------------------------------

typedef struct {
  uint32_t cost;
  Want only_for; // or 0
  const char *advice;
  const char *pattern;
  const char *replacement;
  Rewrite *rewrite;
} Slip;

#define LETTER "[A-Za-z\\x80-\\xff]"
#define STARTS "(?<![\\d.,'_])"
#define ENDS "(?![\\d]|[.,]\\d)"
#define THOUSANDS "needs a number without thousands separators"

static const Slip slips[] = {
    {1, 0, "needs plain digits, signs and spaces, not characters that look like them",
     "[\\x80-\\xff]+", NULL, plain_characters},
    {1, 0, "needs numbers without brackets", "[][(){}<>]", " ", NULL},
    {1, 0, "needs a number without quotes", "(?<!\\d)[\"'`]|[\"'`](?!\\d)", "", NULL},
    {2, 0, THOUSANDS, STARTS "[1-9]\\d{0,2}(?:([,'_])\\d{3})(?:\\1\\d{3})*(?!\\d|,\\d)", NULL,
     only_digits},
    {2, WANT_REAL, "needs a point, not a comma", STARTS "(\\d*),(\\d+)" ENDS, "\\1.\\2", NULL},
    {2, WANT_REAL, THOUSANDS, STARTS "[1-9]\\d{0,2}(?:\\.\\d{3})+,\\d+" ENDS, NULL,
     point_for_comma},
    {2, WANT_INTEGER, "needs a whole number, written without a point", "(?<=\\d)\\.0*" ENDS, "",
     NULL},
    {2, 0, THOUSANDS, STARTS "[1-9]\\d{0,2}(?:\\.\\d{3})+(?!\\d|\\.\\d)", NULL, only_digits},
    {2, 0, "needs only the number, without a label", LETTER "[\\w\\x80-\\xff ]*[:=]+ *", "", NULL},
    {2, 0, "needs digits, not a word", "[A-Za-z]+(?:[ -][A-Za-z]+)*(?: (?=\\d))?", NULL,
     number_words},
    {2, 0, "needs digits, not letters that look like them",
     "(?<![\\w])(?=[OolI.,]*\\d|[OlI]+\\b)[\\dOolI.,]+(?![\\w])", NULL, digits_for_letters},
    {2, 0, "needs the sign next to its digits", "(?<!\\d )(?<!\\d)([-+]) +(?=\\d)", "\\1", NULL},
    {3, 0, "needs the numbers apart, with no punctuation between them", "[,;|]+", " ", NULL},
    {3, WANT_INTEGER, "needs a whole number, written out", STARTS "[\\d.]+[eE]\\+?\\d+", NULL,
     whole_number},
    {4, WANT_INTEGER, "needs a whole number, written without a comma", "(?<=\\d),0+" ENDS, "",
     NULL},
    {4, WANT_REAL, "needs a decimal number, not a fraction", STARTS "\\d+/[1-9]\\d*(?![\\d/.])",
     NULL, quotient},
    {4, 0, "needs only the number, without a unit",
     "(?<=\\d) ?(?:" LETTER "|[%$])(?:" LETTER "|[%$/])*+(?:\\^\\d)?\\.?(?!\\d)|"
     "(?:R?\\$|#|[\\x80-\\xff]+) ?(?=[-\\d.])",
     "", NULL},
    {5, 0, "needs digits, not letters that look like them", "(?<=\\d)[iSBZ|]|\\b[iSBZ](?=\\d)",
     NULL, digits_for_letters},
    {6, 0, THOUSANDS, STARTS "[1-9]\\d{0,2}(?: \\d{3})+(?!\\d)", NULL, only_digits},
    {6, 0, "needs the numbers apart, with nothing else between them",
     "(?<=\\d) ?(?:[-:/xX*^+&=_\\\\]|and|to) ?(?=\\d)", " ", NULL},
    {6, 0, "needs one point and one sign at most", "([-+.])\\1+", "\\1", NULL},
    {7, 0, "needs only the number, without the marks around it",
     "[^\\w\\s.,+\\x80-\\xff-]+|(?<=\\d)[.+-]+(?!\\d)", " ", NULL},
    {COST_DISCARD, 0, "needs only numbers, without words", "(?<!\\S)[^\\d\\s]+(?!\\S)", "", NULL},
    {10, 0, "needs only digits, without letters", LETTER "+", " ", NULL},
    {COST_LOSS, WANT_INTEGER, "needs a whole number, so the fraction is cut off",
     "(?<=\\d)[.,]\\d+" ENDS, "", NULL},
};
enum { SLIP_COUNT = G_N_ELEMENTS(slips), MOST_REWRITINGS = 64 };
G_STATIC_ASSERT(1 << SLIP_COUNT <= HABIT_LAYOUT);

static gboolean rewrite_match(const GMatchInfo *match, GString *out, void *slip) {
  g_autofree char *text = g_match_info_fetch(match, 0);
  ((const Slip *)slip)->rewrite(text, out);
  return false;
}

static const char *squeeze(Arena *out, Bytes text) {
  char *result = arena_allocate(out, text.size + 1);
  char *end = result;
  Range word;
  for (size_t at = 0; next_word(text, &at, &word);) {
    if (end > result)
      *end++ = ' ';
    for (size_t i = word.begin; i < word.end; i++)
      *end++ = text.data[i] ? text.data[i] : '\1';
  }
  return result;
}

// NULL where the slip is not there.
static const char *undo_slip(Arena *out, uint32_t index, const char *text) {
  static GRegex *regexes[SLIP_COUNT];
  const Slip *slip = &slips[index];
  GRegex *regex = regex_once(&regexes[index], slip->pattern);
  g_autofree char *result =
      slip->rewrite ? g_regex_replace_eval(regex, text, -1, 0, 0, rewrite_match, (void *)slip, NULL)
                    : g_regex_replace(regex, text, -1, 0, slip->replacement, 0, NULL);
  return result && !g_str_equal(result, text) ? squeeze(out, bytes_of(result)) : NULL;
}

static bool are_numbers(Bytes text, Want want) {
  Range word;
  for (size_t at = 0; next_word(text, &at, &word);)
    if (!(want == WANT_INTEGER ? is_integer : is_real)(range_text(text, word)))
      return false;
  return true;
}

// A shortest-path search over texts.
typedef struct {
  Reading found[MOST_REWRITINGS];
  uint32_t advice_cost[MOST_REWRITINGS]; // the dearest slip on the way names the whole reading
  bool is_done[MOST_REWRITINGS];
  uint32_t count;
} Rewritings;

static void add_rewriting(Rewritings *all, uint32_t from, uint32_t slip, const char *text,
                          uint32_t cost) {
  Reading next = all->found[from];
  next.numbers = text;
  next.cost += cost;
  next.kinds |= 1U << slip;
  next.is_invented |= slips[slip].cost >= COST_LOSS;
  uint32_t at = 0;
  while (at < all->count && !g_str_equal(all->found[at].numbers, text))
    at++;
  if (at == MOST_REWRITINGS || (at < all->count && all->found[at].cost <= next.cost))
    return;
  if (slips[slip].cost > all->advice_cost[from])
    next.advice = slips[slip].advice;
  all->advice_cost[at] = MAX(all->advice_cost[from], slips[slip].cost);
  all->found[at] = next;
  all->count += at == all->count;
}

static bool take_cheapest(Rewritings *all, uint32_t *cheapest) {
  *cheapest = all->count;
  for (uint32_t i = 0; i < all->count; i++)
    if (!all->is_done[i] &&
        (*cheapest == all->count || all->found[i].cost < all->found[*cheapest].cost))
      *cheapest = i;
  return *cheapest < all->count && (all->is_done[*cheapest] = true);
}

uint32_t readings_of(Arena *out, Bytes phrase, Want want, uint32_t habits, bool only_habits,
                     Reading readings[MOST_READINGS]) {
  if (phrase.size > MOST_PHRASE_SIZE)
    return 0;
  Rewritings all = {.found = {{.numbers = squeeze(out, phrase)}}, .count = 1};
  uint32_t count = 0;
  for (uint32_t at; count < MOST_READINGS && take_cheapest(&all, &at);) {
    const char *text = all.found[at].numbers;
    bool is_read = are_numbers(bytes_of(text), want);
    if (is_read)
      readings[count++] = all.found[at];
    for (uint32_t i = 0; i < SLIP_COUNT && (!is_read || at == 0); i++) {
      bool is_habit = habits >> i & 1;
      if ((slips[i].only_for && slips[i].only_for != want) || (only_habits && !is_habit))
        continue;
      const char *next = undo_slip(out, i, text);
      if (next)
        add_rewriting(&all, at, i, next, is_habit ? MAX(1, slips[i].cost / 2) : slips[i].cost);
    }
  }
  return count;
}
