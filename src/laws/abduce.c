// Finding a guard. Each predicate is tested on a sample of the positive and of the negative
// evidence, one bit for each assignment, so that a conjunction costs one AND. The best guard is
// then checked on all the rows; a counterexample joins the sample, and the choice is made again.
#include "laws/law.h"

#include <string.h>

enum {
  SAMPLE = 64,
  FIRST_NEGATIVES = 24,
  MOST_ROUNDS = 12,
  SAMPLE_BUDGET = 1 << 14,
  CHECK_BUDGET = 1 << 22,
};

typedef struct {
  uint32_t count;
  ValueId values[SAMPLE][MOST_VARIABLES];
} Sample;

typedef struct {
  Guard guard;
  uint64_t positives; // that it keeps
  uint64_t negatives; // that it lets through
} Literal;

static bool add_to_sample(void *context, const ValueId *values) {
  Sample *sample = context;
  memcpy(sample->values[sample->count++], values, sizeof sample->values[0]);
  return true;
}

static void take_sample(Evaluator *evaluator, const Law *law, bool is_positive, uint32_t count,
                        Sample *sample) {
  Asking asking = {count, SAMPLE_BUDGET, add_to_sample, sample, true};
  (is_positive ? evidence_for : evidence_against)(evaluator, law, asking);
}

static uint32_t bit_count(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

// `x = y` would only give an instance of the law, and a truth value needs no `!=`.
static bool is_worth_trying(const Guard *guard) {
  if (guard->kind == GUARD_CONSTANT)
    return !guard->is_negated || guard->detail > CONSTANT_FALSE;
  if (guard->kind == GUARD_CONGRUENT || guard->kind == GUARD_NATURAL)
    return !guard->is_negated;
  return guard->kind != GUARD_EQUAL || guard->is_negated;
}

static void list_literals(const Data *data, const Law *law, const Sample *positives, uint32_t least,
                          Variables allowed, GArray *literals) {
  g_autoptr(GArray) guards = g_array_sized_new(false, false, sizeof(Guard), 64);
  guard_list(data, law, false, guards);
  for (uint32_t i = 0; i < guards->len; i++) {
    Guard guard = g_array_index(guards, Guard, i);
    if (guard_variables(&guard) & ~allowed)
      continue;
    uint64_t by_truth[3] = {0};
    for (uint32_t at = 0; at < positives->count; at++)
      by_truth[guard_test(data, law, &guard, positives->values[at])] |= 1ULL << at;
    for (int negated = 0; negated < 2; negated++) {
      guard.is_negated = negated;
      Literal literal = {guard, by_truth[negated ? TRUTH_FALSE : TRUTH_TRUE], 0};
      if (is_worth_trying(&guard) && bit_count(literal.positives) >= least)
        g_array_append_val(literals, literal);
    }
  }
}

static void note_negatives(const Data *data, const Law *law, const Sample *negatives,
                           uint32_t first, GArray *literals) {
  for (uint32_t i = 0; i < literals->len; i++) {
    Literal *literal = &g_array_index(literals, Literal, i);
    for (uint32_t at = first; at < negatives->count; at++)
      if (guard_test(data, law, &literal->guard, negatives->values[at]) == TRUTH_TRUE)
        literal->negatives |= 1ULL << at;
  }
}

// Whether two variables are equal in all the kept assignments. The guard is then `x = y` in
// disguise, as `x <= y and y <= x` is.
static bool is_instance(const Law *law, const Sample *positives, uint64_t kept, Variables guarded) {
  Variables free = law_arguments(law) | law_pinned(law) | guarded;
  for (uint32_t i = 0; i < law->variable_count; i++) {
    for (uint32_t j = 0; j < i; j++) {
      if (law->sorts[i] != law->sorts[j] || !(free >> i & free >> j & 1))
        continue;
      uint64_t left = kept;
      while (left && positives->values[__builtin_ctzll(left)][i] ==
                         positives->values[__builtin_ctzll(left)][j])
        left &= left - 1;
      if (!left)
        return true;
    }
  }
  return false;
}

// A second predicate must earn its place by keeping a quarter more.
static bool choose(const GArray *literals, const Sample *positives, uint32_t least, Law *law) {
  const Literal *all = (const Literal *)literals->data;
  const Law bare = *law;
  uint32_t first = law->guard_count;
  uint32_t best = least - 1;
  for (uint32_t i = 0; i < literals->len; i++) {
    if (!all[i].negatives && bit_count(all[i].positives) > best &&
        !is_instance(&bare, positives, all[i].positives, guard_variables(&all[i].guard))) {
      best = bit_count(all[i].positives);
      law->guards[first] = all[i].guard;
      law->guard_count = first + 1;
    }
  }
  best += law->guard_count > first ? best / 4 : 0;
  for (uint32_t i = 0; !first && i < literals->len; i++) {
    for (uint32_t j = i + 1; j < literals->len && bit_count(all[i].positives) > best; j++) {
      uint64_t kept = all[i].positives & all[j].positives;
      if (all[i].negatives & all[j].negatives || bit_count(kept) <= best ||
          is_instance(&bare, positives, kept,
                      guard_variables(&all[i].guard) | guard_variables(&all[j].guard)))
        continue;
      best = bit_count(kept);
      law->guards[0] = all[i].guard;
      law->guards[1] = all[j].guard;
      law->guard_count = 2;
    }
  }
  return law->guard_count > first;
}

bool abduce(Evaluator *evaluator, Law *law, bool is_strict) {
  uint32_t least = is_strict ? LEAST_SUPPORT : 1;
  const Data *data = evaluator->data;
  Sample positives;
  Sample negatives;
  positives.count = negatives.count = 0;
  take_sample(evaluator, law, true, SAMPLE, &positives);
  if (positives.count < least)
    return false;
  least = is_strict ? MAX(least, positives.count / 2) : least;
  Variables allowed = is_strict ? law_arguments(law) : UINT32_MAX;
  g_autoptr(GArray) literals = g_array_sized_new(false, false, sizeof(Literal), 64);
  list_literals(data, law, &positives, least, allowed, literals);
  if (!literals->len)
    return false;
  take_sample(evaluator, law, false, FIRST_NEGATIVES, &negatives);
  for (uint32_t round = 0, noted = 0; round < MOST_ROUNDS; round++) {
    note_negatives(data, law, &negatives, noted, literals);
    noted = negatives.count;
    Law guarded = *law;
    if (!choose(literals, &positives, least, &guarded))
      return false;
    evaluator->gave_up = false;
    Asking asking = {3, CHECK_BUDGET, add_to_sample, &negatives, true};
    if (!evidence_against(evaluator, &guarded, asking)) {
      *law = guarded;
      return !evaluator->gave_up;
    }
  }
  return false;
}
