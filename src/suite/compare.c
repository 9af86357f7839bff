// Each byte of output is looked at once, so a search can drop a candidate at its first wrong one.
#include "suite/suite.h"

#include <math.h>
#include <string.h>

typedef enum { MOVE_ON, MOVE_WAIT, MOVE_DIFFER } Move;

// Room for DBL_MAX in %f.
enum { NUMBER_SIZE = 400 };

// The byte, or -1 past the end.
static int byte_at(Bytes bytes, size_t at) {
  return at < bytes.size ? (unsigned char)bytes.data[at] : -1;
}

static bool is_space(int byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool is_blank(int byte) {
  return is_space(byte) && byte != '\n';
}

static void mark_matched(Matcher *matcher) {
  matcher->output_matched = matcher->output_at;
  matcher->expected_matched = matcher->expected_at;
}

static Move accept(Matcher *matcher, size_t output_size, size_t expected_size) {
  matcher->output_at += output_size;
  matcher->expected_at += expected_size;
  mark_matched(matcher);
  return MOVE_ON;
}

static void skip_expected(Matcher *matcher, bool (*is_skipped)(int)) {
  while (is_skipped(byte_at(matcher->expected, matcher->expected_at)))
    matcher->expected_at++;
}

// ---- Numbers ------------------------------------------------------------------------------------

// How many bytes from `at` could belong to a decimal number.
static size_t number_extent(Bytes text, size_t at) {
  size_t size = 0;
  while (size < NUMBER_SIZE && byte_at(text, at + size) > 0 &&
         strchr("0123456789+-.eE", text.data[at + size]))
    size++;
  return size;
}

// The size of the number at `at`, or 0.
static size_t read_number(Bytes text, size_t at, double *number) {
  char copy[NUMBER_SIZE + 1];
  size_t size = number_extent(text, at);
  memcpy(copy, text.data + at, size);
  copy[size] = '\0';
  char *end = NULL;
  *number = g_ascii_strtod(copy, &end);
  return isfinite(*number) ? (size_t)(end - copy) : 0;
}

// Whether both sides have a number here; if so, `move` says how they compare.
static bool match_number(Matcher *matcher, Bytes output, bool is_complete, Move *move) {
  size_t at = matcher->expected_at;
  if (at > 0 && g_ascii_isalnum(matcher->expected.data[at - 1]))
    return false; // the digits of a name such as x86
  double wanted = 0;
  size_t wanted_size = read_number(matcher->expected, at, &wanted);
  if (!wanted_size)
    return false;
  if (!is_complete &&
      matcher->output_at + number_extent(output, matcher->output_at) == output.size) {
    *move = MOVE_WAIT;
    return true;
  }
  double got = 0;
  size_t got_size = read_number(output, matcher->output_at, &got);
  if (!got_size)
    return false;
  // The slack lets 0.11 be within 0.01 of 0.10, though in binary it is a hair further.
  double allowed = matcher->comparison.tolerance * MAX(1, fabs(wanted)) * (1 + 1e-9);
  *move = fabs(got - wanted) <= allowed ? accept(matcher, got_size, wanted_size) : MOVE_DIFFER;
  return true;
}

// ---- White space --------------------------------------------------------------------------------

// The next bytes are unequal, which only CRLF against LF excuses.
static Move match_line_ending(Matcher *matcher, Bytes output, bool is_complete) {
  int got = byte_at(output, matcher->output_at);
  int wanted = byte_at(matcher->expected, matcher->expected_at);
  if (got == '\n' && wanted == '\r' && byte_at(matcher->expected, matcher->expected_at + 1) == '\n')
    return accept(matcher, 1, 2);
  if (got != '\r' || wanted != '\n')
    return MOVE_DIFFER;
  if (matcher->output_at + 1 == output.size && !is_complete)
    return MOVE_WAIT;
  return byte_at(output, matcher->output_at + 1) == '\n' ? accept(matcher, 2, 1) : MOVE_DIFFER;
}

// The next bytes are unequal, so the rest of both lines must be blank.
static Move match_line_tail(Matcher *matcher, int got) {
  skip_expected(matcher, is_blank);
  int wanted = byte_at(matcher->expected, matcher->expected_at);
  if (!is_space(got) || (wanted != '\n' && wanted != -1))
    return MOVE_DIFFER;
  if (got == '\n')
    return accept(matcher, 1, wanted == '\n');
  matcher->output_at++;
  return MOVE_ON;
}

static bool is_between_words(const Matcher *matcher, Bytes output) {
  return matcher->output_at == 0 || is_space(output.data[matcher->output_at - 1]);
}

// The output has white space, so the expected word must be over too.
static Move match_gap(Matcher *matcher, Bytes output) {
  int wanted = byte_at(matcher->expected, matcher->expected_at);
  if (!is_between_words(matcher, output) && !is_space(wanted) && wanted != -1)
    return MOVE_DIFFER;
  matcher->output_at++;
  return MOVE_ON;
}

// ---- Matching -----------------------------------------------------------------------------------

static Move match_next(Matcher *matcher, Bytes output, bool is_complete) {
  CompareMode mode = matcher->comparison.mode;
  int got = byte_at(output, matcher->output_at);
  if (mode == COMPARE_WORDS && is_space(got))
    return match_gap(matcher, output);
  if (mode == COMPARE_WORDS && is_between_words(matcher, output)) {
    skip_expected(matcher, is_space);
    mark_matched(matcher);
  }
  Move move = MOVE_ON;
  if (matcher->comparison.tolerance > 0 && match_number(matcher, output, is_complete, &move))
    return move;
  if (got == byte_at(matcher->expected, matcher->expected_at))
    return accept(matcher, 1, 1);
  if (mode == COMPARE_EXACT)
    return match_line_ending(matcher, output, is_complete);
  return mode == COMPARE_TRIM ? match_line_tail(matcher, got) : MOVE_DIFFER;
}

// The output is over, so whatever more is expected must not count.
static void match_end(Matcher *matcher, Bytes output) {
  size_t rest = matcher->expected_at;
  if (matcher->comparison.mode != COMPARE_EXACT)
    skip_expected(matcher, is_space);
  matcher->differs = matcher->expected_at < matcher->expected.size;
  if (matcher->differs && is_between_words(matcher, output)) {
    // Point at the missing text, not at white space that does not matter.
    if (matcher->comparison.mode != COMPARE_WORDS)
      matcher->expected_at = rest;
    mark_matched(matcher);
  }
}

void matcher_advance(Matcher *matcher, Bytes output, bool is_complete) {
  Move move = matcher->differs ? MOVE_DIFFER : MOVE_ON;
  while (move == MOVE_ON && matcher->output_at < output.size)
    move = match_next(matcher, output, is_complete);
  matcher->differs = move == MOVE_DIFFER;
  if (is_complete && !matcher->differs)
    match_end(matcher, output);
}
