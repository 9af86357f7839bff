// The tests that divide a point's samples into states: C's operators over the point's own names.
#include "invariants/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARTS = 200 };

typedef struct {
  Arena *arena;
  const Scope *scope;
  const char *at;
  uint32_t parts;
} Parser;

static const Relation relations[OPERATOR_COUNT] = {
    [OPERATOR_LESS] = LESS,       [OPERATOR_LESS_EQUAL] = LESS | EQUAL,
    [OPERATOR_GREATER] = GREATER, [OPERATOR_GREATER_EQUAL] = GREATER | EQUAL,
    [OPERATOR_EQUAL] = EQUAL,     [OPERATOR_NOT_EQUAL] = LESS | GREATER};

Relation operator_relation(Operator operation) {
  return relations[operation];
}

static const Condition *make(Arena *out, Condition model) {
  return arena_copy(out, &model, sizeof model);
}

const Condition *condition_join(Arena *out, Operator operation, const Condition *left,
                                const Condition *right) {
  return left ? make(out, (Condition){operation, left, right, .term = -1}) : right;
}

const Condition *condition_not(Arena *out, const Condition *condition) {
  Operator operation = condition->operation;
  if (operation == OPERATOR_NOT)
    return condition->left;
  if (operation == OPERATOR_AND || operation == OPERATOR_OR)
    return condition_join(out, operation == OPERATOR_AND ? OPERATOR_OR : OPERATOR_AND,
                          condition_not(out, condition->left),
                          condition_not(out, condition->right));
  for (Operator other = OPERATOR_LESS; operator_compares(other); other++)
    if (relations[other] == (ANY_RELATION ^ relations[operation]))
      return condition_join(out, other, condition->left, condition->right);
  return make(out, (Condition){OPERATOR_NOT, condition, .term = -1});
}

// ---- Parsing ------------------------------------------------------------------------------------

static bool is_word_character(char character) {
  return g_ascii_isalnum(character) || character == '_';
}

static bool accept(Parser *parser, const char *text) {
  parser->at += strspn(parser->at, " \t");
  bool is_there = g_str_has_prefix(parser->at, text);
  parser->at += is_there ? strlen(text) : 0;
  return is_there;
}

// Tracers put all manner of punctuation in names, so the longest that fits is taken.
static const Condition *parse_term(Parser *parser) {
  const Point *point = parser->scope->point;
  bool wants_orig = parser->scope->is_at_entry && point->entry;
  size_t longest = 0;
  int32_t found = -1;
  for (uint32_t i = 0; i < point->term_count; i++) {
    const Term *term = &point->terms[i];
    if (term->is_array || term->sort == SORT_STRING || (wants_orig && !term->is_orig))
      continue;
    const char *name = wants_orig ? term->plain : term->name;
    name += g_str_has_prefix(name, "::") && parser->at[0] != ':' ? 2 : 0;
    size_t size = strlen(name);
    if (size > longest && g_str_has_prefix(parser->at, name) &&
        !is_word_character(parser->at[size])) {
      longest = size;
      found = (int32_t)i;
    }
  }
  parser->at += longest;
  return longest ? make(parser->arena, (Condition){.term = found}) : NULL;
}

static const Condition *parse_constant(Parser *parser) {
  const char *start = parser->at;
  char *end = (char *)start;
  Number number = 0;
  if (g_ascii_isdigit(*start)) {
    number = strtold(start, &end);
    if (number != floorl(number))
      number = (double)number;
  } else if (start[0] == '\'' && start[1] && start[2] == '\'') {
    number = start[1];
    end += 3;
  } else {
    while (is_word_character(*end))
      end++;
    g_autofree char *word = g_strndup(start, (gsize)(end - start));
    const Number *known = g_hash_table_lookup(parser->scope->constants, word);
    if (!known)
      return NULL;
    number = *known;
  }
  parser->at = end;
  const char *spelling = bytes_copy(parser->arena, (Bytes){start, (size_t)(end - start)}).data;
  return make(parser->arena, (Condition){.term = -1, .number = number, .spelling = spelling});
}

static const Condition *parse_binary(Parser *parser, int least_precedence);

static const Condition *parse_operand(Parser *parser) {
  if (++parser->parts > MOST_PARTS)
    return NULL;
  for (Operator operation = OPERATOR_NEGATE; operation <= OPERATOR_NOT; operation++) {
    if (!accept(parser, operator_spelling(operation)))
      continue;
    const Condition *operand = parse_operand(parser);
    return operand ? make(parser->arena, (Condition){operation, operand, .term = -1}) : NULL;
  }
  if (accept(parser, "(")) {
    const Condition *inner = parse_binary(parser, 0);
    return inner && accept(parser, ")") ? inner : NULL;
  }
  const Condition *term = parse_term(parser);
  return term ? term : parse_constant(parser);
}

static Operator next_operator(Parser *parser) {
  accept(parser, "");
  Operator found = OPERATOR_NONE;
  for (Operator operation = OPERATOR_MULTIPLY; operation <= OPERATOR_OR; operation++) {
    const char *spelling = operator_spelling(operation);
    if (g_str_has_prefix(parser->at, spelling) &&
        strlen(spelling) > strlen(operator_spelling(found)))
      found = operation;
  }
  return found;
}

static const Condition *parse_binary(Parser *parser, int least_precedence) {
  const Condition *left = parse_operand(parser);
  while (left) {
    Operator operation = next_operator(parser);
    if (operator_precedence(operation) <= least_precedence)
      break;
    accept(parser, operator_spelling(operation));
    const Condition *right = parse_binary(parser, operator_precedence(operation));
    left = right ? condition_join(parser->arena, operation, left, right) : NULL;
  }
  return left;
}

const Condition *condition_parse(Arena *out, const Scope *scope, const char *text,
                                 const char **stop) {
  g_autoptr(GString) whole = g_string_new(text);
  if (scope->receiver)
    g_string_replace(whole, "$", scope->receiver, 0);
  Parser parser = {out, scope, arena_string(out, whole->str), 0};
  const Condition *condition = parse_binary(&parser, 0);
  *stop = parser.at;
  return *parser.at ? NULL : condition;
}

// ---- Evaluating ---------------------------------------------------------------------------------

static bool is_whole(Number number) {
  return fabsl(number) < 0x1p63L && number == (int64_t)number;
}

// Only integers are divided; a test that divides anything else has no value.
static bool calculate_integers(Operator operation, int64_t left, int64_t right, Number *value) {
  bool divides = operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER;
  bool shifts = operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
  if ((divides && !right) || (shifts && (right < 0 || right > 63)))
    return false;
  int64_t result = operation == OPERATOR_DIVIDE        ? left / right
                   : operation == OPERATOR_REMAINDER   ? left % right
                   : operation == OPERATOR_SHIFT_LEFT  ? (int64_t)((uint64_t)left << right)
                   : operation == OPERATOR_SHIFT_RIGHT ? left >> right
                   : operation == OPERATOR_BIT_AND     ? left & right
                   : operation == OPERATOR_BIT_OR      ? left | right
                                                       : left ^ right;
  *value = result;
  return true;
}

bool condition_evaluate(const Condition *condition, const Datum *sample, Number *value) {
  Operator operation = condition->operation;
  if (!operation) {
    *value = condition->term < 0 ? condition->number : sample[condition->term].number;
    return condition->term < 0 || sample[condition->term].is_present;
  }
  Number left = 0;
  Number right = 0;
  if (!condition_evaluate(condition->left, sample, &left))
    return false;
  if (!condition->right) {
    *value = operation == OPERATOR_NOT ? left == 0 : -left;
    return true;
  }
  bool is_logical = operation == OPERATOR_AND || operation == OPERATOR_OR;
  if (is_logical && (left != 0) == (operation == OPERATOR_OR)) {
    *value = left != 0;
    return true;
  }
  if (!condition_evaluate(condition->right, sample, &right) || isnan(left) || isnan(right))
    return false;
  if (is_logical)
    *value = right != 0;
  else if (operator_compares(operation))
    *value = relation_within(relation_of(left, right), relations[operation]);
  else if (operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT)
    *value = operation == OPERATOR_ADD ? left + right : left - right;
  else if (operation == OPERATOR_MULTIPLY)
    *value = left * right;
  else
    return is_whole(left) && is_whole(right) &&
           calculate_integers(operation, (int64_t)left, (int64_t)right, value);
  return true;
}

bool condition_is_true(const Condition *condition, const Datum *sample) {
  Number value = 0;
  return condition_evaluate(condition, sample, &value) && value != 0;
}

void condition_mark_terms(const Condition *condition, bool *mentioned) {
  if (!condition)
    return;
  if (condition->term >= 0)
    mentioned[condition->term] = true;
  condition_mark_terms(condition->left, mentioned);
  condition_mark_terms(condition->right, mentioned);
}
