// Whether one sample bears out a fact.
#include "invariants/facts.h"

#include <math.h>

typedef struct {
  const Fact *fact;
  const Term *terms[3];
  const Datum *data[3];
  const Datum *sample;
} Trial;

static bool of_each(const Trial *trial, bool (*holds)(const Fact *fact, Number value)) {
  const Datum *datum = trial->data[0];
  if (!trial->terms[0]->is_array)
    return holds(trial->fact, datum->number);
  for (uint32_t i = 0; i < datum->sequence->length; i++)
    if (!holds(trial->fact, datum->sequence->cells[i]))
      return false;
  return true;
}

static bool is_listed(const Fact *fact, Number value) {
  for (uint32_t i = 0; i < fact->count; i++)
    if (fact->numbers[i] == value)
      return true;
  return false;
}

static bool is_bounded(const Fact *fact, Number value) {
  return relation_within(relation_of(value, fact->numbers[0]), fact->relation);
}

static bool is_congruent(const Fact *fact, Number value) {
  return fmodl(value - fact->numbers[1], fact->numbers[0]) == 0;
}

static bool holds_one_of(const Trial *trial) {
  return of_each(trial, is_listed);
}

static bool holds_bound(const Trial *trial) {
  return of_each(trial, is_bounded);
}

static bool holds_modulus(const Trial *trial) {
  return of_each(trial, is_congruent);
}

static bool holds_whole(const Trial *trial) {
  const Sequence *sequence = trial->data[0]->sequence;
  for (uint32_t i = 0; sequence && i < trial->fact->count; i++)
    if (trial->fact->sequences[i]->hash == sequence->hash)
      return true;
  return false;
}

static bool holds_compare(const Trial *trial) {
  const Fact *fact = trial->fact;
  Relation relation =
      trial->terms[0]->is_array || trial->terms[0]->sort == SORT_STRING
          ? data_relation(trial->terms[0], trial->data[0], trial->terms[1], trial->data[1])
          : relation_of(trial->data[0]->number, trial->data[1]->number + fact->numbers[0]);
  return relation_within(relation, fact->relation);
}

static bool holds_linear(const Trial *trial) {
  const Fact *fact = trial->fact;
  Number sum = fact->numbers[fact->arity];
  Number rounding = 0;
  for (uint32_t i = 0; i < fact->arity; i++) {
    Number product = fact->numbers[i] * trial->data[i]->number;
    sum += product;
    rounding += trial->terms[i]->sort == SORT_REAL ? 1e-12L * fabsl(product) : 0;
  }
  return fabsl(sum) <= rounding;
}

static bool holds_order(const Trial *trial) {
  return relation_within(trial->data[0]->sequence->order, trial->fact->relation);
}

static bool holds_member(const Trial *trial) {
  return data_contains(trial->data[0], trial->data[1], !trial->terms[0]->is_array);
}

static bool holds_reverse(const Trial *trial) {
  return data_reversed(trial->data[0], trial->data[1]);
}

static bool holds_states(const Trial *trial) {
  Number value = 0;
  return !condition_evaluate(trial->fact->claim, trial->sample, &value) || value != 0;
}

bool fact_holds(const Fact *fact, const Point *point, const Datum *sample) {
#define AS_CHECK(template, function, name) holds_##function,
  static bool (*const checks[])(const Trial *trial) = {TEMPLATES(AS_CHECK)};
#undef AS_CHECK
  if (fact->premise && !condition_is_true(fact->premise, sample))
    return true;
  Trial trial = {.fact = fact, .sample = sample};
  for (uint32_t i = 0; i < fact->arity; i++) {
    trial.terms[i] = &point->terms[fact->terms[i]];
    trial.data[i] = &sample[fact->terms[i]];
    if (!trial.data[i]->is_present)
      return true;
  }
  return checks[fact->template](&trial);
}

bool fact_is_frame(const Fact *fact, const Point *point) {
  return fact->template == TEMPLATE_COMPARE && fact->relation == EQUAL && fact->numbers[0] == 0 &&
         point->terms[fact->terms[0]].twin == fact->terms[1];
}

void fact_mark_terms(const Fact *fact, bool *mentioned) {
  for (uint32_t i = 0; i < fact->arity; i++)
    mentioned[fact->terms[i]] = true;
  condition_mark_terms(fact->premise, mentioned);
  condition_mark_terms(fact->claim, mentioned);
}
