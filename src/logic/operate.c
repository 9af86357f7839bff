// Arithmetic on words. The machine's own functions give each witness. Terms are unbounded integers,
// which solve far faster than bit-vectors, so a result is required to stay in its type's range.
#include "logic/encode.h"

const Term *operate_range(Encoder *encoder, const Term *term, Scalar scalar) {
  Terms *terms = &encoder->logic->terms;
  bool is_signed = scalar_is_signed(scalar);
  unsigned bits = scalar == SCALAR_BOOL ? 1 : MIN(63, 8 * scalar_size(scalar) - is_signed);
  int64_t most = (int64_t)((1ULL << bits) - 1);
  const Term *least = term_number(terms, is_signed ? -most - 1 : 0);
  return term_and(terms, term_compare(terms, OPERATOR_LESS_EQUAL, least, term),
                  term_compare(terms, OPERATOR_LESS_EQUAL, term, term_number(terms, most)));
}

// In a proof the bounds would bury what matters, and its run is known to keep within them.
static bool require_range(Encoder *encoder, State *state, const Term *term, Scalar scalar,
                          bool holds) {
  return encoder->mode == MODE_PROOF ||
         state_require(encoder, state, operate_range(encoder, term, scalar), holds);
}

// Arithmetic carries the mark of an uninitialised operand along.
static const Word *marked(Encoder *encoder, const Word *result, const Word *left,
                          const Word *right) {
  if (!result || (!left->unset && !right->unset))
    return result;
  Word word = *result;
  word.unset = !left->unset    ? right->unset
               : !right->unset ? left->unset
                               : term_or(&encoder->logic->terms, left->unset, right->unset);
  word.is_unset = left->is_unset || right->is_unset;
  return arena_copy(encoder->arena, &word, sizeof word);
}

const Word *operate_convert(Encoder *encoder, State *state, const Word *word, Scalar from,
                            Scalar to) {
  if (from == to || from == SCALAR_NONE || to == SCALAR_NONE)
    return word;
  if (to == SCALAR_BOOL)
    return operate_binary(encoder, state, OPERATOR_NOT_EQUAL, from, word,
                          word_new(encoder, (Value){0}, NULL));
  Value value = value_convert(word->value, from, to);
  bool is_kept = word->term && !scalar_is_floating(from) && !scalar_is_floating(to) &&
                 value.bits == word->value.bits && (to < SCALAR_U64 || value.integer >= 0);
  if (is_kept ? !require_range(encoder, state, word->term, to, true)
              : !state_pin(encoder, state, word))
    return NULL;
  return marked(encoder, word_new(encoder, value, is_kept ? word->term : NULL), word, word);
}

static bool fits_integers(Operator operation, Scalar scalar, const Word *left, const Word *right,
                          Value result) {
  if (scalar_is_floating(scalar) ||
      (!scalar_is_signed(scalar) && (left->value.integer < 0 || right->value.integer < 0)))
    return false;
  int64_t exact;
  return operator_compares(operation) ||
         (operation <= OPERATOR_SUBTRACT &&
          (scalar_is_signed(scalar) || (!integer_binary(operation, SCALAR_I64, left->value.integer,
                                                        right->value.integer, &exact) &&
                                        exact == result.integer && exact >= 0)));
}

static const Word *calculate(Encoder *encoder, State *state, Operator operation, Scalar scalar,
                             const Word *left, const Word *right) {
  Terms *terms = &encoder->logic->terms;
  Value value;
  DiagKind trouble = value_calculate(operation, scalar, left->value, right->value, &value);
  if ((!left->term && !right->term) || !fits_integers(operation, scalar, left, right, value)) {
    bool goes_on = state_pin(encoder, state, left) && state_pin(encoder, state, right);
    return goes_on && (!trouble || left->is_unset) ? word_new(encoder, value, NULL) : NULL;
  }
  const Term *first = word_term(encoder, left);
  const Term *second = word_term(encoder, right);
  const Term *zero = term_number(terms, 0);
  if (operator_compares(operation))
    return word_new(encoder, value,
                    term_choose(terms, term_compare(terms, operation, first, second),
                                term_number(terms, 1), zero));
  // The product of two unknowns is beyond the solver.
  if (operation <= OPERATOR_REMAINDER && left->term && right->term && encoder->mode != MODE_PROOF) {
    if (!state_pin(encoder, state, right))
      return NULL;
    second = term_number(terms, right->value.integer);
  }
  if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER) &&
      !state_require(encoder, state, term_compare(terms, OPERATOR_NOT_EQUAL, second, zero),
                     right->value.bits))
    return NULL;
  const Term *result = term_arithmetic(terms, operation, first, second);
  return require_range(encoder, state, result, scalar, !trouble) ? word_new(encoder, value, result)
                                                                 : NULL;
}

const Word *operate_binary(Encoder *encoder, State *state, Operator operation, Scalar scalar,
                           const Word *left, const Word *right) {
  if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER) &&
      !state_require_set(encoder, state, right))
    return NULL;
  return marked(encoder, calculate(encoder, state, operation, scalar, left, right), left, right);
}
