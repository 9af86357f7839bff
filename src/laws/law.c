// The form of a law: measures, renaming and flattening.
#include "laws/law.h"

#include <string.h>

uint32_t law_size(const Law *law) {
  uint32_t size = 0;
  for (uint32_t i = 0; i < law->atom_count; i++)
    size += law->atoms[i].term.length;
  return size;
}

uint32_t law_weight(const Law *law) {
  uint32_t weight = law_size(law) + (law_is_equation(law) ? 0 : law->atom_count - 1);
  for (const Guard *guard = law->guards; guard < law->guards + law->guard_count; guard++)
    weight += guard->kind == GUARD_CALL ? guard->count : 1;
  // A guard that gives a result its constant costs nothing.
  return weight - __builtin_popcount(law_pinned(law) & ~law_arguments(law));
}

uint32_t law_call_count(const Law *law) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < law->atom_count; i++)
    for (uint32_t at = 0; at < law->atoms[i].term.length; at++)
      count += law->atoms[i].term.symbols[at] < VARIABLE;
  return count;
}

uint32_t law_side_count(const Law *law, bool is_right) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < law->atom_count; i++)
    count += law->atoms[i].is_right == is_right;
  return count;
}

Variables term_variables(const Term *term) {
  Variables variables = 0;
  for (uint32_t at = 0; at < term->length; at++)
    if (term->symbols[at] >= VARIABLE)
      variables |= 1U << (term->symbols[at] - VARIABLE);
  return variables;
}

Variables law_arguments(const Law *law) {
  Variables variables = 0;
  for (uint32_t i = 0; i < law->atom_count; i++)
    variables |= term_variables(&law->atoms[i].term);
  return variables;
}

Variables law_pinned(const Law *law) {
  Variables variables = 0;
  for (uint32_t i = 0; i < law->guard_count; i++)
    if (guard_pins(&law->guards[i]))
      variables |= 1U << law->guards[i].operands[0];
  return variables;
}

bool law_is_equation(const Law *law) {
  const Atom *atoms = law->atoms;
  if (law->atom_count != 2)
    return law->atom_count == 1;
  Variables used = law_arguments(law);
  for (uint32_t i = 0; i < law->guard_count; i++)
    used |= guard_variables(&law->guards[i]);
  return atoms[0].is_right != atoms[1].is_right && atoms[0].result == atoms[1].result &&
         !(used >> atoms[0].result & 1);
}

Law law_converse(const Law *law) {
  Law converse = *law;
  for (uint32_t i = 0; i < law->atom_count; i++)
    converse.atoms[i].is_right = !law->atoms[i].is_right;
  return converse;
}

static uint8_t renumber(const Law *old, uint8_t variable, uint8_t *numbers, Law *law) {
  if (!numbers[variable]) {
    law->sorts[law->variable_count] = old->sorts[variable];
    numbers[variable] = ++law->variable_count;
  }
  return numbers[variable] - 1;
}

Law law_renumber(const Law *old, const uint8_t *order) {
  Law law = *old;
  uint8_t numbers[MOST_VARIABLES] = {0};
  law.variable_count = 0;
  for (uint32_t i = 0; i < law.atom_count; i++) {
    Atom *atom = &law.atoms[i];
    *atom = old->atoms[order ? order[i] : i];
    for (uint8_t *symbol = atom->term.symbols; symbol < atom->term.symbols + atom->term.length;
         symbol++)
      if (*symbol >= VARIABLE)
        *symbol = VARIABLE + renumber(old, *symbol - VARIABLE, numbers, &law);
    atom->result = renumber(old, atom->result, numbers, &law);
  }
  for (Guard *guard = law.guards; guard < law.guards + law.guard_count; guard++)
    for (uint32_t i = 0; i < guard->count; i++)
      guard->operands[i] = numbers[guard->operands[i]] - 1;
  return law;
}

static int compare_atoms(const Atom *left, const Atom *right) {
  int order = left->is_right - right->is_right;
  order = order ? order : right->term.length - left->term.length;
  order = order ? order : memcmp(left->term.symbols, right->term.symbols, left->term.length);
  return order ? order : left->result - right->result;
}

static int compare_guards(const Guard *left, const Guard *right) {
  int order = left->kind - right->kind;
  order = order ? order : left->is_negated - right->is_negated;
  order = order ? order : left->detail - right->detail;
  order = order ? order : (left->period > right->period) - (left->period < right->period);
  return order ? order : memcmp(left->operands, right->operands, sizeof left->operands);
}

int law_compare(const Law *left, const Law *right) {
  int order = left->atom_count - right->atom_count;
  for (uint32_t i = 0; !order && i < left->atom_count; i++)
    order = compare_atoms(&left->atoms[i], &right->atoms[i]);
  order = order ? order : right->is_equivalence - left->is_equivalence;
  order = order ? order : left->guard_count - right->guard_count;
  for (uint32_t i = 0; !order && i < left->guard_count; i++)
    order = compare_guards(&left->guards[i], &right->guards[i]);
  return order;
}

static void try_orders(const Law *law, uint8_t *order, uint32_t placed, uint32_t used, Law *best) {
  if (placed == law->atom_count) {
    Law other = law_renumber(law, order);
    if (law_compare(&other, best) < 0)
      *best = other;
    return;
  }
  bool is_right = placed >= law_side_count(law, false);
  for (uint32_t i = 0; i < law->atom_count; i++) {
    order[placed] = i;
    if (!(used >> i & 1) && law->atoms[i].is_right == is_right)
      try_orders(law, order, placed + 1, used | 1U << i, best);
  }
}

Law law_canonical(const Law *law) {
  uint8_t order[MOST_ATOMS];
  Law best = law_renumber(law, NULL);
  try_orders(law, order, 0, 0, &best);
  if (law->is_equivalence && law_side_count(law, false)) {
    Law converse = law_converse(law);
    try_orders(&converse, order, 0, 0, &best);
  }
  return best;
}

static uint8_t add_call(Calls *calls, const Data *data, const uint8_t **cursor, uint8_t result) {
  uint8_t symbol = *(*cursor)++;
  if (symbol >= VARIABLE)
    return symbol - VARIABLE;
  Call call = {.function = symbol};
  uint32_t arity = data->tables[symbol].arity;
  for (uint32_t i = 0; i < arity; i++)
    call.slots[i] = add_call(calls, data, cursor, FRESH_SLOT);
  call.slots[arity] = result == FRESH_SLOT ? calls->slot_count++ : result;
  calls->calls[calls->call_count++] = call;
  return call.slots[arity];
}

uint8_t calls_add_term(Calls *calls, const Data *data, const Term *term, uint8_t result) {
  const uint8_t *cursor = term->symbols;
  return add_call(calls, data, &cursor, result);
}
