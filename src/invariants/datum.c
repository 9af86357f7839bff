// Values in samples, and how two of them relate.
#include "invariants/model.h"

#include <math.h>
#include <string.h>

Sequence *sequence_new(uint32_t length) {
  Sequence *sequence = g_rc_box_alloc(sizeof(Sequence) + length * sizeof(Number));
  sequence->length = length;
  return sequence;
}

static uint64_t mix(uint64_t hash, Number number) {
  double high = (double)number + 0.0; // adding zero makes -0 into 0
  double low = (double)(number - high);
  uint64_t bits[2];
  memcpy(&bits[0], &high, sizeof high);
  memcpy(&bits[1], &low, sizeof low);
  __uint128_t product = (__uint128_t)(hash ^ bits[0] ^ bits[1] >> 7) * 0x9e3779b97f4a7c15U;
  return (uint64_t)product + (uint64_t)(product >> 64) + 0x632be59bd9b4e019U;
}

static Sequence *sequence_seal(Sequence *sequence) {
  const Number *cells = sequence->cells;
  Number least = INFINITY;
  Number most = -INFINITY;
  uint64_t hash = sequence->length + 1;
  Relation order = 0;
  bool has_nan = false;
  for (uint32_t i = 0; i < sequence->length; i++) {
    least = MIN(least, cells[i]);
    most = MAX(most, cells[i]);
    has_nan |= isnan(cells[i]);
    hash = mix(hash, cells[i]);
    if (i && order != ANY_RELATION)
      order |= relation_of(cells[i - 1], cells[i]);
  }
  sequence->least = has_nan ? NAN : least;
  sequence->most = has_nan ? NAN : most;
  sequence->hash = hash;
  sequence->order = order;
  return sequence;
}

Datum datum_of_array(Sequence *sequence) {
  return (Datum){sequence->length, sequence_seal(sequence), true};
}

Datum datum_of_string(Bytes bytes) {
  Sequence *sequence = sequence_new((uint32_t)bytes.size);
  for (size_t i = 0; i < bytes.size; i++)
    sequence->cells[i] = (unsigned char)bytes.data[i];
  sequence_seal(sequence);
  return (Datum){sequence->hash, sequence, true};
}

Datum datum_copy(const Datum *datum) {
  if (datum->sequence)
    (void)g_rc_box_acquire(datum->sequence);
  return *datum;
}

void data_clear(Datum *data, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (data[i].sequence)
      g_rc_box_release(data[i].sequence);
    data[i].sequence = NULL;
    data[i].is_present = false;
  }
}

// ---- Relations ----------------------------------------------------------------------------------

// A difference that rounding could explain is no evidence for a strict inequality.
static Relation relation_of_reals(Number left, Number right) {
  bool is_close =
      fabsl(left - right) <= 1e-4L * MAX(fabsl(left), fabsl(right)) || fabsl(left - right) <= 1e-8L;
  return relation_of(left, right) | (is_close ? EQUAL : 0);
}

static Relation relation_of_strings(const Sequence *left, const Sequence *right) {
  for (uint32_t i = 0; left->hash != right->hash && i < MIN(left->length, right->length); i++)
    if (left->cells[i] != right->cells[i])
      return relation_of(left->cells[i], right->cells[i]);
  return relation_of(left->length, right->length);
}

static Relation relation_of_arrays(const Sequence *left, const Sequence *right) {
  if (left->length != right->length)
    return ANY_RELATION;
  if (left->hash == right->hash && !isnan(left->least))
    return EQUAL;
  Relation seen = 0;
  for (uint32_t i = 0; i < left->length && seen != ANY_RELATION; i++)
    seen |= relation_of(left->cells[i], right->cells[i]);
  return seen;
}

Relation data_relation(const Term *left, const Datum *first, const Term *right,
                       const Datum *second) {
  const Sequence *sequence = first->sequence;
  if (!left->is_array) {
    if (sequence && second->sequence)
      return relation_of_strings(sequence, second->sequence);
    return left->sort == SORT_REAL ? relation_of_reals(first->number, second->number)
                                   : relation_of(first->number, second->number);
  }
  if (right->is_array)
    return relation_of_arrays(sequence, second->sequence);
  if (!sequence->length)
    return 0;
  Relation seen =
      relation_of(sequence->least, second->number) | relation_of(sequence->most, second->number);
  return seen == (LESS | GREATER) ? ANY_RELATION : seen;
}

static bool has_substring(const Sequence *whole, const Sequence *part) {
  for (uint32_t start = 0; start + part->length <= whole->length; start++) {
    uint32_t matched = 0;
    while (matched < part->length && whole->cells[start + matched] == part->cells[matched])
      matched++;
    if (matched == part->length)
      return true;
  }
  return false;
}

bool data_contains(const Datum *whole, const Datum *part, bool is_string) {
  const Sequence *sequence = whole->sequence;
  if (is_string)
    return sequence && part->sequence &&
           (sequence->hash == part->sequence->hash || has_substring(sequence, part->sequence));
  if (part->number == sequence->least || part->number == sequence->most)
    return true;
  for (uint32_t i = 0; i < sequence->length; i++)
    if (sequence->cells[i] == part->number)
      return true;
  return false;
}

bool data_reversed(const Datum *first, const Datum *second) {
  uint32_t length = first->sequence->length;
  if (length != second->sequence->length)
    return false;
  for (uint32_t i = 0; i < length; i++)
    if (first->sequence->cells[i] != second->sequence->cells[length - 1 - i])
      return false;
  return true;
}
