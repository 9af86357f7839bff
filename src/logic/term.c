#include "logic/term.h"

#include "vm/value.h"

#include <string.h>

enum { MOST_LEAVES = 24 };

static guint hash_term(const void *term) {
  return ((const Term *)term)->hash;
}

static gboolean same_term(const void *first, const void *second) {
  const Term *left = first;
  const Term *right = second;
  return left->kind == right->kind && left->operation == right->operation &&
         left->number == right->number && !memcmp(left->parts, right->parts, sizeof left->parts);
}

static const Term *intern(Terms *terms, Term model) {
  uint64_t hash = (uint64_t)model.number * 1021 + model.kind * 32U + model.operation;
  for (int index = 0; index < 3 && model.parts[index]; index++) {
    hash = hash * 0x100000001B3ULL + model.parts[index]->hash;
    model.depth = MAX(model.depth, model.parts[index]->depth + 1);
  }
  model.hash = (uint32_t)(hash * 0x9E3779B97F4A7C15ULL >> 32);
  Term *term = g_hash_table_lookup(terms->table, &model);
  if (!term)
    g_hash_table_add(terms->table, term = arena_copy(terms->arena, &model, sizeof model));
  return term;
}

void terms_open(Terms *terms) {
  *terms = (Terms){.arena = arena_new(), .table = g_hash_table_new(hash_term, same_term)};
  terms->yes = intern(terms, (Term){.kind = TERM_TRUTH, .number = true});
  terms->no = intern(terms, (Term){.kind = TERM_TRUTH, .number = false});
}

void terms_close(Terms *terms) {
  g_hash_table_unref(terms->table);
  arena_free(terms->arena);
}

// ---- Numbers ------------------------------------------------------------------------------------

const Term *term_number(Terms *terms, int64_t number) {
  return intern(terms, (Term){.kind = TERM_NUMBER, .number = number, .leaves = 1});
}

const Term *term_variable(Terms *terms, int64_t number) {
  return intern(terms, (Term){.kind = TERM_VARIABLE, .number = number});
}

const Term *term_base(const Term *term, int64_t *offset) {
  bool is_sum = term->kind == TERM_ARITHMETIC && term->operation == OPERATOR_ADD &&
                term->parts[1]->kind == TERM_NUMBER;
  *offset = is_sum ? term->parts[1]->number : term->kind == TERM_NUMBER ? term->number : 0;
  return is_sum ? term->parts[0] : term->kind == TERM_NUMBER ? NULL : term;
}

typedef const Term *Binary(Terms *terms, Operator operation, const Term *left, const Term *right);

// An operation on a choice among numbers is a choice among its results. NULL if it is not one.
static const Term *distribute(Terms *terms, Binary *make, Operator operation, const Term *left,
                              const Term *right) {
  unsigned leaves = left->leaves * right->leaves;
  if (leaves < 2 || leaves > MOST_LEAVES)
    return NULL;
  const Term *choice = left->kind == TERM_CHOICE ? left : right;
  const Term *arms[2];
  for (int arm = 0; arm < 2; arm++)
    arms[arm] = choice == left ? make(terms, operation, left->parts[1 + arm], right)
                               : make(terms, operation, left, right->parts[1 + arm]);
  return term_choose(terms, choice->parts[0], arms[0], arms[1]);
}

const Term *term_arithmetic(Terms *terms, Operator operation, const Term *left, const Term *right) {
  int64_t folded;
  if (left->kind == TERM_NUMBER && right->kind == TERM_NUMBER &&
      !integer_binary(operation, SCALAR_I64, left->number, right->number, &folded))
    return term_number(terms, folded);
  const Term *spread = distribute(terms, term_arithmetic, operation, left, right);
  if (spread)
    return spread;
  if (operation == OPERATOR_ADD && left->kind == TERM_NUMBER && right->kind != TERM_NUMBER)
    return term_arithmetic(terms, operation, right, left);
  int64_t offset;
  const Term *base = term_base(left, &offset);
  if ((operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT) && base &&
      right->kind == TERM_NUMBER &&
      !integer_binary(operation, SCALAR_I64, offset, right->number, &folded)) {
    if (!folded)
      return base;
    operation = OPERATOR_ADD;
    left = base;
    right = term_number(terms, folded);
  }
  return intern(terms,
                (Term){.kind = TERM_ARITHMETIC, .operation = operation, .parts = {left, right}});
}

const Term *term_choose(Terms *terms, const Term *condition, const Term *then,
                        const Term *otherwise) {
  if (condition->kind == TERM_TRUTH || then == otherwise)
    return condition == terms->no ? otherwise : then;
  if (then == terms->yes)
    return term_or(terms, condition, otherwise);
  if (otherwise == terms->yes)
    return term_or(terms, term_not(terms, condition), then);
  if (then->kind >= TERM_TRUTH)
    return term_or(terms, term_and(terms, condition, then),
                   term_and(terms, term_not(terms, condition), otherwise));
  unsigned leaves = then->leaves && otherwise->leaves ? then->leaves + otherwise->leaves : 0;
  return intern(terms, (Term){.kind = TERM_CHOICE,
                              .leaves = leaves <= MOST_LEAVES ? leaves : 0,
                              .parts = {condition, then, otherwise}});
}

// ---- Truths -------------------------------------------------------------------------------------

const Term *term_flag(Terms *terms, int64_t number) {
  return intern(terms, (Term){.kind = TERM_FLAG, .number = number});
}

const Term *term_compare(Terms *terms, Operator operation, const Term *left, const Term *right) {
  if (operation == OPERATOR_NOT_EQUAL)
    return term_not(terms, term_compare(terms, OPERATOR_EQUAL, left, right));
  if (operation == OPERATOR_GREATER || operation == OPERATOR_GREATER_EQUAL)
    return term_compare(terms, operation == OPERATOR_GREATER ? OPERATOR_LESS : OPERATOR_LESS_EQUAL,
                        right, left);
  int64_t low;
  int64_t high;
  int64_t difference;
  const Term *left_base = term_base(left, &low);
  const Term *right_base = term_base(right, &high);
  if (left_base == right_base)
    return COMPARE(operation, low, high) ? terms->yes : terms->no;
  const Term *spread = distribute(terms, term_compare, operation, left, right);
  if (spread)
    return spread;
  if (!right_base && !__builtin_sub_overflow(high, low, &difference)) {
    left = left_base;
    right = term_number(terms, difference);
  } else if (!left_base && !__builtin_sub_overflow(low, high, &difference)) {
    left = term_number(terms, difference);
    right = right_base;
  }
  return intern(terms,
                (Term){.kind = TERM_COMPARISON, .operation = operation, .parts = {left, right}});
}

const Term *term_not(Terms *terms, const Term *term) {
  if (term->kind == TERM_TRUTH)
    return term->number ? terms->no : terms->yes;
  if (term->kind == TERM_NOT)
    return term->parts[0];
  if (term->kind == TERM_COMPARISON && term->operation != OPERATOR_EQUAL)
    return term_compare(terms,
                        term->operation == OPERATOR_LESS ? OPERATOR_LESS_EQUAL : OPERATOR_LESS,
                        term->parts[1], term->parts[0]);
  return intern(terms, (Term){.kind = TERM_NOT, .parts = {term}});
}

static bool denies(const Term *left, const Term *right) {
  if (left->kind == TERM_COMPARISON && right->kind == TERM_COMPARISON)
    return left->operation + right->operation == OPERATOR_LESS + OPERATOR_LESS_EQUAL &&
           left->parts[0] == right->parts[1] && left->parts[1] == right->parts[0];
  return (left->kind == TERM_NOT && left->parts[0] == right) ||
         (right->kind == TERM_NOT && right->parts[0] == left);
}

const Term *term_and(Terms *terms, const Term *left, const Term *right) {
  // A guard grows on the right, and often meets a test that it has just made.
  const Term *recent = left;
  for (int age = 0; age < 8 && recent; age++) {
    const Term *part = recent->kind == TERM_AND ? recent->parts[1] : recent;
    if (part == right || denies(part, right))
      return part == right ? left : terms->no;
    recent = recent->kind == TERM_AND ? recent->parts[0] : NULL;
  }
  if (left == terms->no || right == terms->yes)
    return left;
  if (right == terms->no || left == terms->yes)
    return right;
  return intern(terms, (Term){.kind = TERM_AND, .parts = {left, right}});
}

const Term *term_or(Terms *terms, const Term *left, const Term *right) {
  if (left == terms->yes || right == terms->no || left == right)
    return left;
  if (right == terms->yes || left == terms->no)
    return right;
  if (denies(left, right))
    return terms->yes;
  // The two sides of a branch join again.
  if (left->kind == TERM_AND && right->kind == TERM_AND && left->parts[0] == right->parts[0])
    return term_and(terms, left->parts[0], term_or(terms, left->parts[1], right->parts[1]));
  return intern(terms, (Term){.kind = TERM_OR, .parts = {left, right}});
}

// ---- Walks --------------------------------------------------------------------------------------

static const Term *rebuild(Terms *terms, const Term *term, const Term *const *parts) {
  switch (term->kind) {
  case TERM_ARITHMETIC:
    return term_arithmetic(terms, term->operation, parts[0], parts[1]);
  case TERM_COMPARISON:
    return term_compare(terms, term->operation, parts[0], parts[1]);
  case TERM_CHOICE:
    return term_choose(terms, parts[0], parts[1], parts[2]);
  case TERM_NOT:
    return term_not(terms, parts[0]);
  default:
    return (term->kind == TERM_AND ? term_and : term_or)(terms, parts[0], parts[1]);
  }
}

static const Term *substitute(Terms *terms, const Term *term, TermImage *image, void *context) {
  if (term->visit == terms->visit)
    return term->image;
  const Term *result =
      term->kind == TERM_VARIABLE || term->kind == TERM_FLAG ? image(context, term) : term;
  const Term *parts[3] = {0};
  for (int index = 0; index < 3 && term->parts[index] && result; index++)
    if (!(parts[index] = substitute(terms, term->parts[index], image, context)))
      result = NULL;
  if (result && memcmp(parts, term->parts, sizeof parts) != 0)
    result = rebuild(terms, term, parts);
  ((Term *)term)->visit = terms->visit;
  return ((Term *)term)->image = result;
}

const Term *term_substitute(Terms *terms, const Term *term, TermImage *image, void *context) {
  terms->visit++;
  return substitute(terms, term, image, context);
}

void term_substitute_all(Terms *terms, const Term *const *list, uint32_t count, TermImage *image,
                         void *context, const Term **results) {
  terms->visit++;
  for (uint32_t index = 0; index < count; index++)
    results[index] = substitute(terms, list[index], image, context);
}

static uint64_t count_unvisited(uint32_t visit, const Term *term) {
  if (!term || term->visit == visit)
    return 0;
  ((Term *)term)->visit = visit;
  return 1 + count_unvisited(visit, term->parts[0]) + count_unvisited(visit, term->parts[1]) +
         count_unvisited(visit, term->parts[2]);
}

uint64_t term_size(Terms *terms, const Term *term, const Term *const *others, uint32_t count) {
  uint64_t size = count_unvisited(++terms->visit, term);
  for (uint32_t index = 0; index < count; index++)
    size += count_unvisited(terms->visit, others[index]);
  return size;
}
