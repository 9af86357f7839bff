// Reading facts off a summary. A fact is proposed when it has the support that Daikon asks for, and
// is `telling` when chance is also an unlikely explanation of that particular fact.
#include "invariants/facts.h"

#include <math.h>
#include <stdlib.h>

enum { POINTS_FOR_LINE = 4, POINTS_FOR_PLANE = 5, MOST_LINEAR_TERMS = 48, PLAIN_FACTOR = 1000 };

// Simpler facts come first, so that they are the ones kept.
enum {
  RANK_FRAME,
  RANK_CONSTANT,
  RANK_EQUAL,
  RANK_LINEAR,
  RANK_CHOICE,
  RANK_INEQUALITY,
  RANK_OTHER,
  RANK_COUNT
};

typedef struct {
  const Model *model;
  const Summary *summary;
  const Term *terms;
  const Profile *profiles;
  int32_t *leaders;    // of each term's class of equal ones
  bool *is_background; // by leader: the class has a term that this point does not set
  GArray *facts;
} Proposer;

static bool is_constant(const Proposer *proposer, int32_t term) {
  const Profile *profile = &proposer->profiles[term];
  return (proposer->terms[term].is_array ? profile->choice_count : profile->tally.distinct) == 1;
}

static uint32_t variety_of(const Proposer *proposer, int32_t term) {
  return proposer->profiles[term].tally.distinct;
}

static double mean_of(const Proposer *proposer, int32_t term) {
  const Tally *tally = &proposer->profiles[term].tally;
  return tally->count ? tally->sum / (double)tally->count : 0;
}

static void propose(Proposer *proposer, Fact fact, int rank, bool is_telling) {
  bool is_equation = rank <= RANK_EQUAL;
  bool has_part = false;
  fact.is_background = true;
  for (uint32_t i = 0; i < fact.arity; i++) {
    const Term *term = &proposer->terms[fact.terms[i]];
    has_part |= term_is_part(term);
    fact.is_partial |= proposer->profiles[fact.terms[i]].count < proposer->summary->samples;
    fact.is_background &=
        is_equation ? term->is_background : proposer->is_background[fact.terms[i]];
    is_telling &= !term->is_synthetic;
    // One element is of interest for what else it equals.
    if (term->kind == TERM_ELEMENT && term->sort != SORT_POINTER)
      is_telling &= rank <= RANK_LINEAR && !is_constant(proposer, fact.terms[i]);
    // In C, the size of an object is fixed when it is made.
    bool is_fixed = term->kind == TERM_SIZE && proposer->terms[term->left].is_array &&
                    !proposer->summary->point->is_from_trace;
    fact.is_background |= is_fixed && rank <= RANK_CONSTANT;
  }
  fact.is_telling = is_telling && !(has_part && fact.is_partial);
  // What holds of a whole array holds of its parts, except for membership, which goes the other
  // way.
  fact.rank = rank + (has_part != (fact.template == TEMPLATE_MEMBER) ? RANK_COUNT : 0);
  g_array_append_val(proposer->facts, fact);
}

// ---- One term -----------------------------------------------------------------------------------

static int compare_numbers(const void *left, const void *right) {
  return (*(const Number *)left > *(const Number *)right) -
         (*(const Number *)left < *(const Number *)right);
}

// Each value must have come often enough that a further one would have shown itself.
static bool choices_are_settled(const Tally *tally) {
  for (uint32_t i = 0; i < tally->distinct; i++)
    if (tally->repeats[i] < 3)
      return false;
  return tally->distinct == 1 ||
         tally->arrivals >= (uint64_t)ENOUGH_SAMPLES * (tally->distinct - 1);
}

static void propose_choices(Proposer *proposer, Fact fact) {
  const Term *term = &proposer->terms[fact.terms[0]];
  const Profile *profile = &proposer->profiles[fact.terms[0]];
  const Tally *tally = &profile->tally;
  bool is_supported = fact.support >= ENOUGH_SAMPLES;
  bool is_opaque = term->sort == SORT_POINTER || (term->sort == SORT_STRING && term->is_array);
  if (profile->choice_count && profile->choice_count <= MOST_CHOICES && !is_opaque &&
      (!term->is_array || profile->choices[0]->length <= 16)) {
    Fact whole = fact;
    whole.template = TEMPLATE_WHOLE;
    whole.count = profile->choice_count;
    whole.sequences = profile->choices;
    propose(proposer, whole, whole.count == 1 ? RANK_CONSTANT : RANK_CHOICE,
            is_supported && !term->is_array && choices_are_settled(tally));
  }
  bool is_null = tally->distinct == 1 && tally->has_zero;
  if (tally->distinct > MOST_CHOICES || !tally->count ||
      (term->sort == SORT_BOOLEAN && tally->distinct > 1) ||
      (!is_null && (term->sort == SORT_POINTER || term->sort == SORT_STRING)))
    return;
  fact.template = TEMPLATE_ONE_OF;
  fact.count = tally->distinct;
  for (uint32_t i = 0; i < fact.count; i++)
    fact.numbers[i] = tally->values[i];
  qsort(fact.numbers, fact.count, sizeof(Number), compare_numbers);
  propose(proposer, fact, fact.count == 1 ? RANK_CONSTANT : RANK_CHOICE,
          is_supported && choices_are_settled(tally));
}

static bool is_landmark(const Model *model, Number value) {
  EACH(Number, landmark, model->landmarks) {
    if (fabsl(*landmark - value) <= 1)
      return true;
  }
  return value >= -1 && value <= 2;
}

// A true limit is met again and again, and is a number that programs stop at; the edge of a random
// spread is neither.
static void propose_bound(Proposer *proposer, Fact fact, Relation side, Number bound,
                          uint64_t arrivals) {
  const Tally *tally = &proposer->profiles[fact.terms[0]].tally;
  const Term *term = &proposer->terms[fact.terms[0]];
  bool is_floor = side == GREATER && bound == 0;
  if (!isfinite(bound) || (arrivals < 3 && !(bound >= -1 && bound <= 2)))
    return;
  bool is_by_type =
      is_floor && (term->kind == TERM_SIZE ||
                   (term->type && !term->type->count && !scalar_is_signed(term->type->scalar)));
  bool is_met = arrivals >= ENOUGH_SAMPLES || (is_floor && arrivals);
  fact.template = TEMPLATE_BOUND;
  fact.relation = side | EQUAL;
  fact.numbers[0] = bound;
  fact.slack = fabs(mean_of(proposer, fact.terms[0]) - (double)bound);
  propose(proposer, fact, RANK_INEQUALITY,
          is_met && tally->arrivals >= ENOUGH_SAMPLES && !is_by_type &&
              is_landmark(proposer->model, bound));
}

// Whether so many values spread over this range would by chance all miss one number in it.
static bool could_miss(Number range, uint64_t count) {
  return pow(1 - 1 / (double)(range + 1), (double)count) >= CHANCE;
}

static void propose_range(Proposer *proposer, Fact fact) {
  const Term *term = &proposer->terms[fact.terms[0]];
  const Tally *tally = &proposer->profiles[fact.terms[0]].tally;
  bool varies = term_is_numeric(term) && tally->distinct > 1;
  if (varies) {
    propose_bound(proposer, fact, GREATER, tally->least, tally->least_arrivals);
    propose_bound(proposer, fact, LESS, tally->most, tally->most_arrivals);
  }
  if (varies && tally->least > 0) {
    // Even where the least value is no limit, the sign may be.
    Fact sign = fact;
    sign.template = TEMPLATE_BOUND;
    sign.relation = term->sort == SORT_REAL && tally->least < 1e-8L ? GREATER | EQUAL : GREATER;
    sign.slack = mean_of(proposer, fact.terms[0]);
    if (term->sort == SORT_INTEGER)
      sign.slack -= 1 - 1e-6;
    propose(proposer, sign, RANK_INEQUALITY,
            tally->least == 1 && tally->arrivals >= 2 * (uint64_t)ENOUGH_SAMPLES &&
                tally->least_arrivals >= 3);
  }
  if (tally->has_zero || !(varies || term->sort == SORT_POINTER))
    return;
  fact.template = TEMPLATE_BOUND;
  fact.relation = LESS | GREATER;
  propose(proposer, fact, RANK_OTHER,
          term->sort == SORT_POINTER
              ? !term->is_never_null
              : term->sort == SORT_INTEGER && !term->is_array && tally->least < 0 &&
                    tally->most > 0 && !could_miss(tally->most - tally->least, tally->arrivals));
}

static void propose_of_term(Proposer *proposer, int32_t index) {
  const Term *term = &proposer->terms[index];
  const Profile *profile = &proposer->profiles[index];
  const Tally *tally = &profile->tally;
  Fact fact = {
      .arity = 1, .terms = {index}, .support = term->is_array ? profile->filled : profile->count};
  if (tally->has_nan || !fact.support)
    return;
  propose_choices(proposer, fact);
  if (fact.support < ENOUGH_SAMPLES || proposer->leaders[index] != index)
    return;
  propose_range(proposer, fact);
  if (term->sort == SORT_INTEGER && tally->modulus > 1 && tally->distinct > MOST_CHOICES &&
      pow((double)tally->modulus, 1.0 - tally->distinct) < CHANCE) {
    Fact modulus = fact;
    modulus.template = TEMPLATE_MODULUS;
    modulus.numbers[0] = tally->modulus;
    modulus.numbers[1] =
        fmodl(fmodl(tally->least, tally->modulus) + tally->modulus, tally->modulus);
    propose(proposer, modulus, RANK_OTHER, true);
  }
  if (term->is_array && term_is_numeric(term) && profile->steps >= ENOUGH_SAMPLES &&
      tally->distinct > 1 && !relation_within(LESS | GREATER, profile->order)) {
    fact.template = TEMPLATE_ORDER;
    // Distinct elements are more often the inputs' doing than the program's.
    fact.relation = profile->order | (proposer->model->options.keeps_all ? 0 : EQUAL);
    propose(proposer, fact, RANK_OTHER, profile->choice_count > 1);
  }
}

// ---- Two terms ----------------------------------------------------------------------------------

static bool is_class_pair(const Proposer *proposer, const Pair *pair) {
  return pair->seen == EQUAL &&
         proposer->terms[pair->left].is_array == proposer->terms[pair->right].is_array &&
         pair->count == proposer->profiles[pair->left].count &&
         pair->count == proposer->profiles[pair->right].count;
}

static void find_classes(Proposer *proposer) {
  for (uint32_t i = 0; i < proposer->summary->point->term_count; i++) {
    proposer->leaders[i] = (int32_t)i;
    proposer->is_background[i] = proposer->terms[i].is_background;
  }
  EACH(Pair, pair, proposer->summary->pairs) {
    if (!is_class_pair(proposer, pair))
      continue;
    proposer->leaders[pair->right] = MIN(proposer->leaders[pair->right], pair->left);
    proposer->is_background[pair->left] |= proposer->terms[pair->right].is_orig;
  }
}

static void propose_equality(Proposer *proposer, const Pair *pair, Fact fact) {
  bool is_frame = proposer->terms[pair->left].twin == pair->right;
  // Each joins its leader; what is unchanged is said in any case.
  if (!is_frame && is_class_pair(proposer, pair) && proposer->leaders[pair->right] != pair->left)
    return;
  bool is_varied = variety_of(proposer, pair->right) >= 3 && pair->count >= 3;
  bool is_coincidence = !is_frame && is_constant(proposer, pair->right);
  propose(proposer, fact, is_frame ? RANK_FRAME : RANK_EQUAL,
          (pair->count >= ENOUGH_SAMPLES || is_varied) && !is_coincidence);
}

static void propose_inequality(Proposer *proposer, const Pair *pair, Fact fact) {
  const Term *left = &proposer->terms[pair->left];
  const Term *right = &proposer->terms[pair->right];
  const Tally *first = &proposer->profiles[pair->left].tally;
  const Tally *second = &proposer->profiles[pair->right].tally;
  bool is_ordered = term_is_numeric(left) || (left->sort == SORT_STRING && !left->is_array);
  if (!is_ordered && ((pair->seen & EQUAL) || left->is_array))
    return;
  if (!is_ordered)
    fact.relation = LESS | GREATER;
  uint64_t changes = MAX(first->arrivals, second->arrivals);
  bool is_telling = term_is_numeric(left) && changes >= ENOUGH_SAMPLES;
  if (fact.relation == (LESS | GREATER)) {
    Number range = MAX(first->most, second->most) - MIN(first->least, second->least);
    // Too many pairs are tried for one in a hundred to be rare, hence the margin.
    is_telling &= left->sort == SORT_INTEGER && !could_miss(range, changes / 4) &&
                  !is_constant(proposer, pair->left) && !is_constant(proposer, pair->right);
    if (!left->is_array)
      propose(proposer, fact, RANK_OTHER, is_telling);
    return;
  }
  const Tally *lower = fact.relation & LESS ? first : second;
  const Tally *upper = fact.relation & LESS ? second : first;
  // Values in ranges that are far apart tell nothing about each other.
  is_telling &= lower->most + 1 >= upper->least;
  // A constant matters as a limit only if it is a size that no declaration spells out.
  is_telling &= lower->distinct > 1 &&
                (upper->distinct > 1 || (right->kind == TERM_SIZE && !right->declared_length));
  // With no data flow to go by, only a bound that is reached suggests that the two are related.
  if (left->flow < 0 || right->flow < 0)
    is_telling &= (pair->seen & EQUAL) || right->kind == TERM_SIZE || left->twin == pair->right;
  fact.slack = fabs(mean_of(proposer, pair->left) - mean_of(proposer, pair->right)) -
               (left->sort == SORT_INTEGER && !(fact.relation & EQUAL)) +
               (upper->distinct > 1 ? 1e-3 : -1e-3);
  propose(proposer, fact, RANK_INEQUALITY, is_telling);
}

static void propose_hope(Proposer *proposer, const Pair *pair, Fact fact) {
  bool is_varied = variety_of(proposer, pair->right) >= POINTS_FOR_LINE;
  if (pair->hopes == MAY_OFFSET) {
    // The slope is not fitted, so a step by one needs fewer points than other lines do.
    bool is_step = llabs(pair->offset) == 1 || proposer->terms[pair->left].twin == pair->right;
    fact.relation = EQUAL;
    fact.numbers[0] = pair->offset;
    if (is_varied ||
        (is_step && pair->count >= ENOUGH_SAMPLES && !is_constant(proposer, pair->left)))
      propose(proposer, fact, RANK_LINEAR, true);
  } else if (pair->count >= ENOUGH_SAMPLES || (is_varied && pair->hopes == MAY_REVERSE)) {
    fact.template = pair->hopes == MAY_CONTAIN ? TEMPLATE_MEMBER : TEMPLATE_REVERSE;
    propose(proposer, fact, RANK_OTHER, is_varied && !is_constant(proposer, pair->left));
  }
}

static void propose_of_pair(Proposer *proposer, const Pair *pair) {
  const Term *right = &proposer->terms[pair->right];
  Fact fact = {.template = TEMPLATE_COMPARE,
               .arity = 2,
               .terms = {pair->left, pair->right},
               .relation = pair->seen,
               .support = pair->count};
  bool are_leaders =
      proposer->leaders[pair->left] == pair->left && proposer->leaders[pair->right] == pair->right;
  bool is_own_part = term_is_part(right) && proposer->leaders[right->left] == pair->left;
  if (!pair->seen || !pair->count || is_own_part)
    return;
  if (pair->seen == EQUAL) {
    if (are_leaders || is_class_pair(proposer, pair) || right->twin == pair->left)
      propose_equality(proposer, pair, fact);
    return;
  }
  if (!are_leaders)
    return;
  if (pair->seen != ANY_RELATION && pair->count >= ENOUGH_SAMPLES)
    propose_inequality(proposer, pair, fact);
  if (pair->hopes)
    propose_hope(proposer, pair, fact);
}

// ---- Lines and planes ---------------------------------------------------------------------------

static void propose_linear(Proposer *proposer, Fact fact) {
  uint32_t variety = 0;
  bool do_meet = true;
  for (uint32_t i = 0; i < fact.arity; i++) {
    variety = MAX(variety, variety_of(proposer, fact.terms[i]));
    do_meet &= terms_meet(&proposer->terms[fact.terms[0]], &proposer->terms[fact.terms[i]]);
  }
  if (variety < (fact.arity == 2 ? POINTS_FOR_LINE : POINTS_FOR_PLANE) ||
      !(do_meet || proposer->model->options.keeps_all) ||
      !hull_relate(proposer->summary->hull, fact.terms, fact.arity, fact.numbers))
    return;
  // A pair's offset has said that already.
  if (fact.arity == 2 && fact.numbers[0] == -fact.numbers[1] &&
      proposer->terms[fact.terms[0]].sort == SORT_INTEGER &&
      proposer->terms[fact.terms[1]].sort == SORT_INTEGER)
    return;
  Number sign = fact.numbers[0] < 0 ? -1 : 1;
  Number largest = 0;
  uint32_t least_variety = variety;
  for (uint32_t i = 0; i <= fact.arity; i++)
    fact.numbers[i] = fact.numbers[i] * sign + 0.0L;
  for (uint32_t i = 0; i < fact.arity; i++) {
    largest = MAX(largest, fabsl(fact.numbers[i]));
    least_variety = MIN(least_variety, variety_of(proposer, fact.terms[i]));
  }
  fact.template = TEMPLATE_LINEAR;
  fact.support = proposer->summary->samples;
  fact.slack = fact.arity * (double)PLAIN_FACTOR + (double)largest;
  // A term with two values fits a plane through any two parallel lines.
  propose(proposer, fact, RANK_LINEAR,
          largest <= PLAIN_FACTOR && (least_variety > 2 || largest == 1));
}

static void propose_linears(Proposer *proposer) {
  int32_t terms[MOST_LINEAR_TERMS];
  uint32_t count = 0;
  for (int32_t i = 0; i < (int32_t)proposer->summary->point->term_count; i++)
    if (count < MOST_LINEAR_TERMS && proposer->leaders[i] == i && variety_of(proposer, i) > 1 &&
        term_is_numeric(&proposer->terms[i]) && !proposer->terms[i].is_array &&
        proposer->profiles[i].count == proposer->summary->samples)
      terms[count++] = i;
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = i + 1; j < count; j++) {
      propose_linear(proposer, (Fact){.arity = 2, .terms = {terms[i], terms[j]}});
      for (uint32_t k = j + 1; k < count; k++)
        propose_linear(proposer, (Fact){.arity = 3, .terms = {terms[i], terms[j], terms[k]}});
    }
  }
}

void facts_propose(const Model *model, const Summary *summary, GArray *facts) {
  const Point *point = summary->point;
  g_autofree int32_t *leaders = g_new(int32_t, point->term_count);
  g_autofree bool *is_background = g_new(bool, point->term_count);
  Proposer proposer = {model,   summary,       point->terms, summary->profiles,
                       leaders, is_background, facts};
  find_classes(&proposer);
  for (int32_t i = 0; i < (int32_t)point->term_count; i++)
    if (leaders[i] == i || !model->options.keeps_all)
      propose_of_term(&proposer, i);
  EACH(Pair, pair, summary->pairs) {
    propose_of_pair(&proposer, pair);
  }
  propose_linears(&proposer);
}
