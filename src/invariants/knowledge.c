// What follows from the facts reported so far, decided without a solver. Comparisons and bounds go
// into a closed matrix of difference bounds, equations into a basis, and any other fact follows
// only from its like over equal terms. A miss costs a redundant line, never a false one.
#include "invariants/facts.h"

#include <math.h>
#include <string.h>

// Stands for the gap in a strict inequality of reals.
#define HAIR 1e-9L

struct Knowledge {
  const Point *point;
  int32_t zero;   // the node after the terms
  Number *bounds; // of left - right; an array's node stands for each of its elements
  Basis equations;
  GArray *others; // Facts
};

#define BOUND(knowledge, left, right) \
  (knowledge)->bounds[(size_t)(left) * ((knowledge)->zero + 1) + (right)]

// left `relation` right + offset
typedef struct {
  int32_t left;
  int32_t right;
  Relation relation;
  Number offset;
} Difference;

Knowledge *knowledge_new(const Point *point) {
  Knowledge *knowledge = g_new(Knowledge, 1);
  size_t width = point->term_count + 1;
  *knowledge = (Knowledge){point, (int32_t)point->term_count, g_new(Number, width * width),
                           basis_new((uint32_t)width), g_array_new(false, false, sizeof(Fact))};
  for (size_t i = 0; i < width * width; i++)
    knowledge->bounds[i] = i % (width + 1) ? INFINITY : 0;
  for (uint32_t i = 0; i < point->term_count; i++) {
    Fact fact = {.template = TEMPLATE_ONE_OF, .arity = 1, .terms = {(int32_t)i}, .count = 2};
    fact.numbers[1] = 1;
    if (point->terms[i].sort == SORT_BOOLEAN)
      knowledge_add(knowledge, &fact);
  }
  return knowledge;
}

Knowledge *knowledge_copy(const Knowledge *knowledge) {
  Knowledge *copy = g_memdup2(knowledge, sizeof *knowledge);
  size_t width = (size_t)knowledge->zero + 1;
  copy->bounds = g_memdup2(knowledge->bounds, width * width * sizeof(Number));
  copy->equations.rows = g_array_copy(knowledge->equations.rows);
  copy->others = g_array_copy(knowledge->others);
  return copy;
}

void knowledge_free(Knowledge *knowledge) {
  g_free(knowledge->bounds);
  g_array_unref(knowledge->equations.rows);
  g_array_unref(knowledge->others);
  g_free(knowledge);
}

bool knowledge_same(const Knowledge *knowledge, int32_t left, int32_t right) {
  if (BOUND(knowledge, left, right) <= 0 && BOUND(knowledge, right, left) <= 0)
    return true;
  if (left == knowledge->zero || right == knowledge->zero)
    return false;
  const Term *first = &knowledge->point->terms[left];
  const Term *second = &knowledge->point->terms[right];
  if (first->kind == TERM_VARIABLE || first->kind != second->kind ||
      !knowledge_same(knowledge, first->left, second->left))
    return false;
  return first->kind == TERM_SIZE ||
         (BOUND(knowledge, first->right, second->right) <= second->offset - first->offset &&
          BOUND(knowledge, second->right, first->right) <= first->offset - second->offset);
}

// ---- Differences --------------------------------------------------------------------------------

static Number gap_of(const Knowledge *knowledge, const Difference *difference) {
  int32_t term = difference->left == knowledge->zero ? difference->right : difference->left;
  return term != knowledge->zero && knowledge->point->terms[term].sort == SORT_REAL ? HAIR : 1;
}

static void tighten(Knowledge *knowledge, int32_t left, int32_t right, Number bound) {
  if (BOUND(knowledge, left, right) <= bound || BOUND(knowledge, right, left) + bound < 0)
    return;
  for (int32_t i = 0; i <= knowledge->zero; i++) {
    Number start = BOUND(knowledge, i, left);
    // Arithmetic on infinities is slow, so they are stepped over.
    for (int32_t j = 0; start < INFINITY && j <= knowledge->zero; j++)
      if (BOUND(knowledge, right, j) < INFINITY)
        BOUND(knowledge, i, j) =
            MIN(BOUND(knowledge, i, j), start + bound + BOUND(knowledge, right, j));
  }
}

static Relation relations_left(const Knowledge *knowledge, const Difference *difference) {
  Number most = BOUND(knowledge, difference->left, difference->right);
  Number least = -BOUND(knowledge, difference->right, difference->left);
  Number offset = difference->offset;
  return (least < offset ? LESS : 0) | (most > offset ? GREATER : 0) |
         (least <= offset && offset <= most ? EQUAL : 0);
}

static Fact fact_of_difference(const Knowledge *knowledge, const Difference *difference) {
  bool is_bound = difference->right == knowledge->zero;
  return (Fact){.template = is_bound ? TEMPLATE_BOUND : TEMPLATE_COMPARE,
                .arity = is_bound ? 1 : 2,
                .terms = {difference->left, difference->right},
                .relation = difference->relation,
                .numbers = {difference->offset}};
}

static bool difference_of_fact(const Knowledge *knowledge, const Fact *fact,
                               Difference *difference) {
  bool is_constant = fact->template == TEMPLATE_ONE_OF && fact->count == 1;
  *difference = (Difference){fact->terms[0], fact->arity == 2 ? fact->terms[1] : knowledge->zero,
                             is_constant ? EQUAL : fact->relation, fact->numbers[0]};
  return is_constant || fact->template == TEMPLATE_BOUND || fact->template == TEMPLATE_COMPARE;
}

// The equation as a row, or NULL if it is none, or has factors that a row cannot hold.
static int64_t *row_of(const Knowledge *knowledge, const Fact *fact) {
  Difference difference;
  bool is_linear = fact->template == TEMPLATE_LINEAR;
  if (!is_linear &&
      !(difference_of_fact(knowledge, fact, &difference) && difference.relation == EQUAL))
    return NULL;
  Number constant = is_linear ? fact->numbers[fact->arity] : -difference.offset;
  const Term *first = &knowledge->point->terms[fact->terms[0]];
  if (first->is_array || !(fabsl(constant) < 0x1p53L) || constant != floorl(constant))
    return NULL;
  int64_t *row = g_new0(int64_t, knowledge->zero + 1);
  for (uint32_t i = 0; i < fact->arity; i++)
    row[fact->terms[i]] += is_linear ? (int64_t)fact->numbers[i] : i ? -1 : 1;
  row[knowledge->zero] = (int64_t)constant;
  return row;
}

static void add_difference(Knowledge *knowledge, const Difference *difference) {
  Relation relation = difference->relation;
  if (relation == (LESS | GREATER))
    relation &= relations_left(knowledge, difference);
  Number gap = relation & EQUAL ? 0 : gap_of(knowledge, difference);
  if (!(relation & GREATER))
    tighten(knowledge, difference->left, difference->right, difference->offset - gap);
  if (!(relation & LESS))
    tighten(knowledge, difference->right, difference->left, -difference->offset - gap);
}

void knowledge_add(Knowledge *knowledge, const Fact *fact) {
  Difference difference;
  bool is_difference = difference_of_fact(knowledge, fact, &difference);
  if (is_difference)
    add_difference(knowledge, &difference);
  if (!is_difference || difference.relation == (LESS | GREATER))
    g_array_append_vals(knowledge->others, fact, 1);
  if (fact->template == TEMPLATE_ONE_OF) {
    tighten(knowledge, fact->terms[0], knowledge->zero, fact->numbers[fact->count - 1]);
    tighten(knowledge, knowledge->zero, fact->terms[0], -fact->numbers[0]);
  }
  g_autofree int64_t *row = row_of(knowledge, fact);
  if (row)
    basis_add(&knowledge->equations, row);
}

// ---- Consequences -------------------------------------------------------------------------------

static bool has_number(const Fact *fact, Number number) {
  for (uint32_t i = 0; i < fact->count; i++)
    if (fact->numbers[i] == number)
      return true;
  return false;
}

// Whether the choices that the bounds leave all bear out a fact of one term.
static bool choices_imply(const Knowledge *knowledge, const Fact *known, const Fact *fact) {
  for (uint32_t i = 0; i < known->count; i++) {
    Difference choice = {fact->terms[0], knowledge->zero, EQUAL, known->numbers[i]};
    bool holds =
        fact->template == TEMPLATE_ONE_OF
            ? has_number(fact, choice.offset)
            : relation_within(relation_of(choice.offset, fact->numbers[0]), fact->relation);
    if (!holds && (relations_left(knowledge, &choice) & EQUAL))
      return false;
  }
  return true;
}

static bool is_part_of(const Knowledge *knowledge, int32_t inner, int32_t outer) {
  const Term *part = &knowledge->point->terms[inner];
  const Term *whole = &knowledge->point->terms[outer];
  if (part->kind != TERM_PART || whole->kind != TERM_PART)
    return part->kind == TERM_PART && knowledge_same(knowledge, part->left, outer);
  return knowledge_same(knowledge, part->left, whole->left) &&
         BOUND(knowledge, part->right, whole->right) <= 0;
}

static bool is_like(const Knowledge *knowledge, const Fact *known, const Fact *fact) {
  // y == 2 * x + 5 makes y odd.
  if (fact->template == TEMPLATE_MODULUS && known->template == TEMPLATE_LINEAR && known->arity == 2)
    return known->terms[0] == fact->terms[0] && known->numbers[0] == 1 &&
           knowledge->point->terms[known->terms[1]].sort == SORT_INTEGER &&
           fmodl(known->numbers[1], fact->numbers[0]) == 0;
  if (known->arity != fact->arity)
    return false;
  if (known->template == TEMPLATE_MEMBER && fact->template == TEMPLATE_MEMBER &&
      is_part_of(knowledge, known->terms[0], fact->terms[0]))
    return knowledge_same(knowledge, known->terms[1], fact->terms[1]);
  for (uint32_t i = 0; i < fact->arity; i++)
    if (!knowledge_same(knowledge, known->terms[i], fact->terms[i]))
      return false;
  if (known->template == TEMPLATE_ONE_OF &&
      (fact->template == TEMPLATE_ONE_OF || fact->template == TEMPLATE_BOUND))
    return choices_imply(knowledge, known, fact);
  if (known->template != fact->template || !relation_within(known->relation, fact->relation))
    return false;
  if (fact->template == TEMPLATE_WHOLE)
    return known->count <= fact->count;
  for (size_t i = 0; i < G_N_ELEMENTS(fact->numbers); i++)
    if (known->numbers[i] != fact->numbers[i])
      return false;
  return true;
}

// From x == y + z, how x compares with y is how z compares with 0.
static bool sum_implies(const Knowledge *knowledge, const Fact *sum, const Difference *wanted) {
  for (uint32_t turn = 0; sum->template == TEMPLATE_LINEAR && sum->arity == 3 && turn < 6; turn++) {
    uint32_t left = turn % 3;
    uint32_t right = (left + 1 + turn / 3) % 3;
    uint32_t third = 3 - left - right;
    if (sum->numbers[left] != -sum->numbers[right] ||
        !knowledge_same(knowledge, sum->terms[left], wanted->left) ||
        !knowledge_same(knowledge, sum->terms[right], wanted->right))
      continue;
    Number slope = -sum->numbers[third] / sum->numbers[left];
    Number at = (wanted->offset + sum->numbers[3] / sum->numbers[left]) / slope;
    Relation left_over =
        relations_left(knowledge, &(Difference){sum->terms[third], knowledge->zero, 0, at});
    if (relation_within(slope > 0 ? left_over : relation_mirrored(left_over), wanted->relation))
      return true;
  }
  return false;
}

static bool difference_follows(const Knowledge *knowledge, const Difference *difference) {
  if (relation_within(relations_left(knowledge, difference), difference->relation) ||
      ((difference->relation & EQUAL) && difference->offset == 0 &&
       knowledge_same(knowledge, difference->left, difference->right)))
    return true;
  // x == a[i] follows from x == a[j] and i == j.
  for (int32_t i = 0;
       difference->relation == EQUAL && difference->offset == 0 && i < knowledge->zero; i++)
    if (knowledge_same(knowledge, difference->left, i) &&
        knowledge_same(knowledge, i, difference->right))
      return true;
  EACH(Fact, known, knowledge->others) {
    if (sum_implies(knowledge, known, difference))
      return true;
  }
  return false;
}

static bool follows_from_whole(const Knowledge *knowledge, const Fact *fact) {
  const Term *terms = knowledge->point->terms;
  const Term *first = &terms[fact->terms[0]];
  if (fact->template == TEMPLATE_MEMBER) {
    for (int32_t i = 0; i < knowledge->zero; i++)
      if (terms[i].kind == TERM_ELEMENT &&
          knowledge_same(knowledge, terms[i].left, fact->terms[0]) &&
          knowledge_same(knowledge, i, fact->terms[1]))
        return true;
    return false;
  }
  Fact wider = *fact;
  wider.terms[0] = first->left;
  return term_is_part(first) && (fact->arity == 1 || !terms[fact->terms[1]].is_array) &&
         fact->template != TEMPLATE_LINEAR && knowledge_implies(knowledge, &wider);
}

bool knowledge_implies(const Knowledge *knowledge, const Fact *fact) {
  Difference difference;
  if (difference_of_fact(knowledge, fact, &difference) &&
      difference_follows(knowledge, &difference))
    return true;
  if (fact->template == TEMPLATE_ONE_OF && fact->count > 1 &&
      knowledge->point->terms[fact->terms[0]].sort == SORT_INTEGER &&
      BOUND(knowledge, fact->terms[0], knowledge->zero) +
              BOUND(knowledge, knowledge->zero, fact->terms[0]) <
          fact->count)
    return true;
  EACH(Fact, known, knowledge->others) {
    if (is_like(knowledge, known, fact))
      return true;
  }
  g_autofree int64_t *row = row_of(knowledge, fact);
  return (row && basis_spans(&knowledge->equations, row)) || follows_from_whole(knowledge, fact);
}

bool knowledge_refutes(const Knowledge *knowledge, const Fact *fact) {
  Difference difference;
  if (!difference_of_fact(knowledge, fact, &difference) ||
      knowledge->point->terms[difference.left].is_array)
    return false;
  difference.relation ^= ANY_RELATION;
  Fact opposite = fact_of_difference(knowledge, &difference);
  return knowledge_implies(knowledge, &opposite);
}

// ---- Conditions ---------------------------------------------------------------------------------

// Adds `sign` times the expression to `left - right - offset`, if that keeps it a difference.
static bool gather(const Knowledge *knowledge, const Condition *part, int sign, Difference *sum) {
  if (part->operation == OPERATOR_NEGATE)
    return gather(knowledge, part->left, -sign, sum);
  if (part->operation == OPERATOR_ADD || part->operation == OPERATOR_SUBTRACT)
    return gather(knowledge, part->left, sign, sum) &&
           gather(knowledge, part->right, part->operation == OPERATOR_ADD ? sign : -sign, sum);
  int32_t *side = sign > 0 ? &sum->left : &sum->right;
  if (part->operation || (part->term >= 0 && *side != knowledge->zero))
    return false;
  if (part->term >= 0)
    *side = part->term;
  else
    sum->offset -= sign * part->number;
  return true;
}

static bool fact_of_test(const Knowledge *knowledge, const Condition *test, Fact *fact) {
  bool compares = operator_compares(test->operation);
  bool is_negated = test->operation == OPERATOR_NOT;
  Difference sum = {knowledge->zero, knowledge->zero,
                    compares     ? operator_relation(test->operation)
                    : is_negated ? EQUAL
                                 : LESS | GREATER,
                    0};
  if (!gather(knowledge, compares || is_negated ? test->left : test, 1, &sum) ||
      (compares && !gather(knowledge, test->right, -1, &sum)) || sum.left == sum.right)
    return false;
  if (sum.left > sum.right)
    sum = (Difference){sum.right, sum.left, relation_mirrored(sum.relation), -sum.offset};
  *fact = fact_of_difference(knowledge, &sum);
  return true;
}

void knowledge_assume(Knowledge *knowledge, const Condition *condition) {
  Fact fact;
  if (condition->operation == OPERATOR_AND) {
    knowledge_assume(knowledge, condition->left);
    knowledge_assume(knowledge, condition->right);
  } else if (fact_of_test(knowledge, condition, &fact)) {
    knowledge_add(knowledge, &fact);
  }
}

bool knowledge_entails(const Knowledge *knowledge, const Condition *condition) {
  Fact fact;
  if (condition->operation == OPERATOR_AND)
    return knowledge_entails(knowledge, condition->left) &&
           knowledge_entails(knowledge, condition->right);
  if (condition->operation == OPERATOR_OR)
    return knowledge_entails(knowledge, condition->left) ||
           knowledge_entails(knowledge, condition->right);
  return fact_of_test(knowledge, condition, &fact) && knowledge_implies(knowledge, &fact);
}
