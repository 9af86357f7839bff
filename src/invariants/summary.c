// Dynamic detection of likely invariants (Ernst and others, 2001). Daikon makes an object of every
// candidate and discards those that a sample refutes; here each term and each pair of terms has one
// summary, from which all their templates are read at the end. Its size does not depend on the
// number of samples.
#include "invariants/model.h"

#include <math.h>

static bool are_comparable(const Term *left, const Term *right) {
  return left->sort == right->sort && (left->is_synthetic == right->is_synthetic);
}

static Hope hopes_of(const Term *left, const Term *right) {
  if (left->is_array)
    return right->is_array ? MAY_REVERSE : MAY_CONTAIN;
  return left->sort == SORT_INTEGER ? MAY_OFFSET : left->sort == SORT_STRING ? MAY_CONTAIN : 0;
}

static void add_pair(Summary *summary, uint32_t left, uint32_t right, Relation seen) {
  const Term *terms = summary->point->terms;
  Pair pair = {(uint16_t)left, (uint16_t)right, seen, hopes_of(&terms[left], &terms[right]), 0, 0};
  g_array_append_val(summary->pairs, pair);
}

Summary *summary_new(const Point *point, bool keeps_all) {
  Summary *summary = g_new0(Summary, 1);
  *summary = (Summary){.point = point,
                       .profiles = g_new0(Profile, point->term_count),
                       .pairs = g_array_new(false, false, sizeof(Pair)),
                       .hull = hull_new(point)};
  for (uint32_t i = 0; i < point->term_count; i++) {
    for (uint32_t j = i + 1; j < point->term_count; j++) {
      const Term *left = &point->terms[i];
      const Term *right = &point->terms[j];
      if (!are_comparable(left, right) || !(keeps_all || terms_meet(left, right)))
        continue;
      bool is_swapped = right->is_array && !left->is_array;
      add_pair(summary, is_swapped ? j : i, is_swapped ? i : j, 0);
      // Either string may hold the other; this pair is for nothing else.
      if (left->sort == SORT_STRING && !left->is_array && !right->is_array)
        add_pair(summary, j, i, ANY_RELATION);
    }
  }
  return summary;
}

void summary_free(Summary *summary) {
  for (uint32_t i = 0; i < summary->point->term_count; i++)
    for (uint32_t j = 0; j < MIN(summary->profiles[i].choice_count, MOST_CHOICES); j++)
      g_rc_box_release(summary->profiles[i].choices[j]);
  g_free(summary->profiles);
  g_array_unref(summary->pairs);
  hull_free(summary->hull);
  g_free(summary);
}

// ---- One term -----------------------------------------------------------------------------------

static uint64_t common_divisor(uint64_t left, uint64_t right) {
  return right ? common_divisor(right, left % right) : left;
}

static void tally_arrival(Tally *tally, Number value) {
  bool is_first = !tally->arrivals++;
  tally->last = value;
  tally->has_zero |= value == 0;
  tally->has_nan |= isnan(value);
  if (is_first || value < tally->least) {
    tally->least = value;
    tally->least_arrivals = 0;
  }
  if (is_first || value > tally->most) {
    tally->most = value;
    tally->most_arrivals = 0;
  }
  tally->least_arrivals += value == tally->least;
  tally->most_arrivals += value == tally->most;
  if (!is_first && tally->modulus != 1) {
    Number distance = fabsl(value - tally->values[0]);
    tally->modulus = distance < 0x1p63L ? common_divisor(tally->modulus, (uint64_t)distance) : 1;
  }
}

static void tally_add(Tally *tally, Number value) {
  if (!tally->count++ || value != tally->last)
    tally_arrival(tally, value);
  tally->sum += (double)value;
  if (tally->distinct == MOST_DISTINCT)
    return;
  uint32_t index = 0;
  while (index < tally->distinct && tally->values[index] != value)
    index++;
  if (index == tally->distinct)
    tally->values[tally->distinct++] = value;
  if (index < MOST_CHOICES)
    tally->repeats[index]++;
}

static void add_choice(Profile *profile, Sequence *sequence) {
  for (uint32_t i = 0; i < MIN(profile->choice_count, MOST_CHOICES); i++)
    if (profile->choices[i]->hash == sequence->hash)
      return;
  if (profile->choice_count < MOST_CHOICES)
    profile->choices[profile->choice_count] = g_rc_box_acquire(sequence);
  profile->choice_count = MIN(profile->choice_count, MOST_CHOICES) + 1;
}

static void profile_add(Profile *profile, const Term *term, const Datum *datum) {
  Sequence *sequence = datum->sequence;
  bool is_first = !profile->count++;
  if (!term->is_array)
    tally_add(&profile->tally, datum->number);
  if (!sequence)
    return;
  profile->filled += sequence->length > 0;
  if (!is_first && sequence->hash == profile->last_hash)
    return;
  profile->last_hash = sequence->hash;
  add_choice(profile, sequence);
  if (!term->is_array)
    return;
  profile->order |= sequence->order;
  profile->has_gaps |= sequence->length < datum->number;
  profile->steps += sequence->length - (sequence->length > 0);
  for (uint32_t i = 0; i < sequence->length; i++)
    tally_add(&profile->tally, sequence->cells[i]);
}

// ---- Two terms ----------------------------------------------------------------------------------

static void check_hopes(Pair *pair, const Term *left, const Datum *first, const Datum *second) {
  bool holds = true;
  if (pair->hopes == MAY_OFFSET) {
    Number offset = first->number - second->number;
    if (!pair->count && fabsl(offset) < 0x1p53L)
      pair->offset = (int64_t)offset;
    holds = offset == pair->offset;
  } else if (pair->hopes == MAY_CONTAIN) {
    holds = data_contains(first, second, !left->is_array);
  } else {
    holds = data_reversed(first, second);
  }
  if (!holds)
    pair->hopes = 0;
}

void summary_add(Summary *summary, const Datum *sample) {
  const Term *terms = summary->point->terms;
  summary->samples++;
  for (uint32_t i = 0; i < summary->point->term_count; i++)
    if (sample[i].is_present)
      profile_add(&summary->profiles[i], &terms[i], &sample[i]);
  hull_add(summary->hull, sample);
  Pair *pairs = (Pair *)summary->pairs->data;
  guint kept = 0;
  for (guint i = 0; i < summary->pairs->len; i++) {
    Pair *pair = &pairs[i];
    const Datum *first = &sample[pair->left];
    const Datum *second = &sample[pair->right];
    if (first->is_present && second->is_present) {
      if (pair->seen != ANY_RELATION)
        pair->seen |= data_relation(&terms[pair->left], first, &terms[pair->right], second);
      if (pair->hopes)
        check_hopes(pair, &terms[pair->left], first, second);
      pair->count++;
    }
    if (pair->seen == ANY_RELATION && !pair->hopes)
      continue;
    if (kept != i)
      pairs[kept] = *pair;
    kept++;
  }
  g_array_set_size(summary->pairs, kept);
}
