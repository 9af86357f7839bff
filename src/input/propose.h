// Private to input: the inputs worth trying after a failed run.
#ifndef DARN_INPUT_PROPOSE_H
#define DARN_INPUT_PROPOSE_H

#include "input/probe.h"

// How far an edit strays from what was meant. Readings cost less than COST_LOSS.
enum { COST_DISCARD = 8, COST_LOSS = 12, COST_DROP = 24, COST_INVENT = 40, COST_MUTATE = 80 };

// ---- Text (draft.c) -----------------------------------------------------------------------------

typedef struct {
  size_t begin;
  size_t end;
} Range;

static inline Bytes range_text(Bytes text, Range range) {
  return bytes_slice(text, range.begin, range.end);
}
// The first word at or after `*at`, which moves past it.
bool next_word(Bytes text, size_t *at, Range *word);
// The word that holds `offset`, or else the next one.
Range word_at(Bytes text, size_t offset);
size_t count_words(Bytes text);
// The line that holds `offset`, without its ending.
Range line_at(Bytes text, size_t offset);
// Where the line after `line` starts.
size_t line_after(Bytes text, Range line);
bool is_integer(Bytes word);
bool is_real(Bytes word);
bool has_digit(Bytes text);

// An input as its differences from the original.
typedef struct {
  const InputChange *changes;
  uint32_t count;
  Bytes text;
} Draft;

Draft draft_new(Arena *out, Bytes original, const InputChange *changes, uint32_t count);
// `edits` are in order, and placed in the draft's text.
Draft draft_edit(Arena *out, Bytes original, Draft draft, const InputChange *edits, uint32_t count);

// ---- Readings (readings.c) ----------------------------------------------------------------------

typedef struct {
  const char *numbers; // with one space between them; may be empty
  const char *advice;  // "needs a point, not a comma"
  uint32_t cost;
  uint32_t kinds; // one bit for each kind of slip undone
  bool is_invented;
} Reading;

enum { MOST_READINGS = 6, MOST_PHRASE_SIZE = 4096, HABIT_LAYOUT = 1 << 30 };

// The numbers that `phrase` may stand for, likeliest first. Kinds in `habits` have been seen in
// this input already, and so cost less; with `only_habits` no others are used.
uint32_t readings_of(Arena *out, Bytes phrase, Want want, uint32_t habits, bool only_habits,
                     Reading readings[MOST_READINGS]);
// Compiles a constant pattern, on bytes, the first time that any thread asks.
GRegex *regex_once(GRegex **slot, const char *pattern);

// ---- The program's own words (literals.c) -------------------------------------------------------

typedef struct {
  GPtrArray *words;      // strings that are no prompts, and numbers
  GPtrArray *delimiters; // what it splits lines at; a space is always among them
  bool splits;           // whether it splits any
} Literals;

Literals literals_of_program(Arena *out, const InputQuery *query);
void literals_add(Arena *out, Bytes source, GPtrArray *words);
void literals_clear(Literals *literals);

// ---- Proposals (propose.c, numbers.c, lines.c, values.c, mutate.c) ------------------------------

typedef struct {
  const InputChange *edits; // placed in the text that failed
  uint32_t count;
  uint32_t cost;
  uint32_t habits;
  bool is_sweeping; // it may change more than it must
} Proposal;

typedef struct {
  Arena *out;
  Bytes text;
  const Outcome *outcome;
  const Literals *literals;
  const Deadline *deadline;
  const char *newline;
  bool reads_lines;      // false for C's scanf, to which all white space is alike
  uint32_t habits;       // of the edits that led to `text`
  uint32_t repeat_count; // how many runs in a row have ended for want of input on this line
  GArray *proposals;
} Proposer;

// Appends the proposals that the outcome suggests.
void propose_all(Proposer *proposer);
void propose_mutation(Proposer *proposer, GRand *random);

// `advice` goes on from "line 2 calls int(), which". Removing a word takes its space along.
InputChange make_edit(const Proposer *proposer, Range range, const char *text, const char *advice,
                      bool is_invented);
Proposal *propose_edits(Proposer *proposer, const InputChange *edits, uint32_t count,
                        uint32_t cost);
// From COST_INVENT on, the text counts as invented.
Proposal *propose(Proposer *proposer, Range range, const char *text, uint32_t cost,
                  const char *advice);
// Appends the lines that may be at fault, likeliest first, and returns how many.
enum { MOST_SUSPECTS = 8 };
uint32_t suspect_lines(const Proposer *proposer, Range lines[MOST_SUSPECTS]);
// The literals of the failing line, and then the others. The caller frees the array.
GPtrArray *likely_literals(const Proposer *proposer);
const char *repeat_text(Arena *out, const char *text, const char *separator, uint32_t count);

void propose_numbers(Proposer *proposer);
void propose_all_readings(Proposer *proposer, Want want, uint32_t cost);
void propose_layouts(Proposer *proposer, uint32_t cost);
void propose_field_counts(Proposer *proposer);
void propose_values(Proposer *proposer);

#endif
