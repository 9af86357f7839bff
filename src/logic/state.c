// The state of a run in terms: words, guards, and forking and merging.
#include "logic/encode.h"

#include <string.h>

// ---- Words --------------------------------------------------------------------------------------

const Word *word_new(Encoder *encoder, Value value, const Term *term) {
  Word word = {.value = value, .term = term};
  if (term && term->kind == TERM_NUMBER)
    word = (Word){.value = value_integer(term->number)};
  encoder->is_abandoned |= term && term->depth > TERM_MOST_DEPTH;
  return arena_copy(encoder->arena, &word, sizeof word);
}

const Word *word_unset(Encoder *encoder) {
  Word word = {.unset = encoder->logic->terms.yes, .is_unset = true};
  return arena_copy(encoder->arena, &word, sizeof word);
}

const Term *word_term(Encoder *encoder, const Word *word) {
  return word->term ? word->term : term_number(&encoder->logic->terms, word->value.integer);
}

const Word *word_choose(Encoder *encoder, const Term *condition, const Word *then,
                        const Word *otherwise, const Word *actual) {
  Terms *terms = &encoder->logic->terms;
  if (then->term == otherwise->term && then->unset == otherwise->unset &&
      (then->term || then->value.bits == otherwise->value.bits))
    return actual;
  const Word *first = then->unset == terms->yes ? otherwise : then;
  const Word *second = otherwise->unset == terms->yes ? then : otherwise;
  const Term *term =
      term_choose(terms, condition, word_term(encoder, first), word_term(encoder, second));
  const Term *unset = term_choose(terms, condition, then->unset ? then->unset : terms->no,
                                  otherwise->unset ? otherwise->unset : terms->no);
  Word word = {.value = (actual == then ? first : second)->value,
               .term = term->kind == TERM_NUMBER ? NULL : term,
               .unset = unset == terms->no ? NULL : unset,
               .is_unset = actual->is_unset};
  if (!word.term && word.value.integer != term->number)
    word.value = value_integer(term->number);
  encoder->is_abandoned |= MAX(term->depth, unset->depth) > TERM_MOST_DEPTH;
  encoder->work += 4;
  return arena_copy(encoder->arena, &word, sizeof word);
}

const Word *words_get(Words words, uint32_t index) {
  return index < words.count ? words.items[index] : NULL;
}

static Words words_copy(Encoder *encoder, Words words, uint32_t count) {
  Words copy = {ARENA_ARRAY(encoder->arena, const Word *, count), count};
  if (words.count)
    memcpy(copy.items, words.items, words.count * sizeof(Word *));
  encoder->work += count / 8;
  return copy;
}

static void words_set(Encoder *encoder, Words *words, uint32_t index, const Word *word) {
  if (index >= words->count)
    *words = words_copy(encoder, *words, index + index / 4 + 8);
  words->items[index] = word;
}

// ---- Reading and writing ------------------------------------------------------------------------

// Addresses and doubles are large. A proof takes them as they were, and speaks only of the rest.
static bool is_small(Value value) {
  return value.integer >= INT32_MIN && value.integer <= UINT32_MAX && !value.tag;
}

const Word *state_read(Encoder *encoder, const State *state, NameKind kind, uint32_t index) {
  const Word *held = words_get(kind == NAME_CELL ? state->cells : state->registers, index);
  const Word *word = held ? held : kind == NAME_CELL ? cell_start(encoder, index) : NULL;
  if (!word)
    return word_unset(encoder);
  if (encoder->mode != MODE_PROOF || word->is_unset || word->block == encoder->block_number)
    return word;
  Logic *logic = encoder->logic;
  bool is_text = !held && g_array_index(logic->cells, Cell, index).region->text.data;
  if (is_text || !is_small(word->value))
    return word_new(encoder, word->value, NULL);
  Assignment start = {logic_variable(logic, kind, index), word_term(encoder, word)};
  if (!held)
    g_array_append_val(encoder->proof->start, start);
  return word_new(encoder, word->value, start.variable);
}

void state_write(Encoder *encoder, State *state, NameKind kind, uint32_t index, const Word *word,
                 const Node *node) {
  if (encoder->mode == MODE_PROOF) {
    Word written = word ? *word : *cell_start(encoder, index);
    written.block = encoder->block_number;
    written.node = node;
    word = arena_copy(encoder->arena, &written, sizeof written);
    Assignment assignment = {logic_variable(encoder->logic, kind, index), word_term(encoder, word)};
    g_array_append_val(encoder->assignments, assignment);
  }
  words_set(encoder, kind == NAME_CELL ? &state->cells : &state->registers, index, word);
}

// ---- Paths --------------------------------------------------------------------------------------

State *state_fork(Encoder *encoder, const State *state) {
  State *fork = arena_copy(encoder->arena, state, sizeof *state);
  fork->registers = words_copy(encoder, state->registers, state->registers.count);
  fork->cells = words_copy(encoder, state->cells, state->cells.count);
  encoder->state_count++;
  return fork;
}

static bool can_merge(const State *left, const State *right) {
  return left->at == right->at && left->input_position == right->input_position &&
         left->allocations == right->allocations && bytes_equal(left->output, right->output) &&
         (left->library == right->library ||
          !memcmp(left->library, right->library, LIBRARY_STATE_SIZE));
}

static void merge_words(Encoder *encoder, NameKind kind, Words *into, Words other,
                        const Term *condition, bool other_leads) {
  uint32_t count = MAX(into->count, other.count);
  encoder->work += count / 16;
  for (uint32_t index = 0; index < count; index++) {
    const Word *own = words_get(*into, index);
    const Word *theirs = words_get(other, index);
    if (own == theirs)
      continue;
    if (!own)
      own = kind == NAME_CELL ? cell_start(encoder, index) : theirs;
    if (!theirs)
      theirs = kind == NAME_CELL ? cell_start(encoder, index) : own;
    words_set(encoder, into, index,
              word_choose(encoder, condition, own, theirs, other_leads ? theirs : own));
  }
}

bool state_merge(Encoder *encoder, State *into, const State *other) {
  if (!can_merge(into, other))
    return false;
  // Where both come from one branch, its test alone tells them apart.
  const Term *own = into->guard;
  const Term *theirs = other->guard;
  bool are_twins =
      own->kind == TERM_AND && theirs->kind == TERM_AND && own->parts[0] == theirs->parts[0];
  const Term *condition = are_twins ? own->parts[1] : own;
  merge_words(encoder, NAME_REGISTER, &into->registers, other->registers, condition,
              other->is_actual);
  merge_words(encoder, NAME_CELL, &into->cells, other->cells, condition, other->is_actual);
  into->guard = term_or(&encoder->logic->terms, own, theirs);
  into->is_actual |= other->is_actual;
  into->detours = MIN(into->detours, other->detours);
  into->length = MIN(into->length, other->length);
  encoder->state_count--;
  return true;
}

bool state_require(Encoder *encoder, State *state, const Term *condition, bool holds) {
  Terms *terms = &encoder->logic->terms;
  state->guard = term_and(terms, state->guard, condition);
  state->is_actual &= holds;
  encoder->is_abandoned |= state->guard->depth > TERM_MOST_DEPTH;
  return state->guard != terms->no;
}

bool state_require_set(Encoder *encoder, State *state, const Word *word) {
  return !word->unset ||
         state_require(encoder, state, term_not(&encoder->logic->terms, word->unset),
                       !word->is_unset);
}

bool state_pin(Encoder *encoder, State *state, const Word *word) {
  Terms *terms = &encoder->logic->terms;
  if (!word->term)
    return true;
  encoder->is_partial = true;
  const Term *witness = term_number(terms, word->value.integer);
  return state_require(encoder, state, term_compare(terms, OPERATOR_EQUAL, word->term, witness),
                       true);
}

bool state_give_up(Encoder *encoder, const State *state) {
  encoder->is_partial = true;
  encoder->is_abandoned |= state->is_actual;
  return false;
}
