// The predicates that guards are made of.
#include "laws/law.h"

#include <math.h>

// Even with no tolerance, a period of 0.1 must survive binary arithmetic.
static const double rounding = 1e-12;

Variables guard_variables(const Guard *guard) {
  Variables variables = 0;
  for (uint32_t i = 0; i < guard->count; i++)
    variables |= 1U << guard->operands[i];
  return variables;
}

Guard guard_constant(uint8_t variable, Constant constant) {
  return (Guard){.kind = GUARD_CONSTANT, .detail = constant, .count = 1, .operands = {variable}};
}

static Truth test_call(const Data *data, const Guard *guard, const ValueId *operands) {
  const Table *table = &data->tables[guard->detail];
  const ValueId *constants = data->sorts[table_result_sort(table)].constants;
  ValueId result = row_result(&table->rows, operands);
  if (result == NO_VALUE)
    return TRUTH_UNKNOWN;
  return result == constants[CONSTANT_TRUE]    ? TRUTH_TRUE
         : result == constants[CONSTANT_FALSE] ? TRUTH_FALSE
                                               : TRUTH_UNKNOWN;
}

static Truth test_numbers(const Data *data, const Law *law, const Guard *guard,
                          const ValueId *operands) {
  double numbers[MOST_OPERANDS] = {0};
  for (uint32_t i = 0; i < guard->count; i++) {
    const Sort *sort = &data->sorts[law->sorts[guard->operands[i]]];
    if (!sort->numbers || isnan(sort->numbers[operands[i]]))
      return TRUTH_UNKNOWN;
    numbers[i] = sort->numbers[operands[i]];
  }
  double tolerance = data->sorts[law->sorts[guard->operands[0]]].tolerance;
  switch (guard->kind) {
  case GUARD_LESS:
    return numbers[0] < numbers[1];
  case GUARD_POSITIVE:
    return numbers[0] > 0;
  case GUARD_NEGATIVE:
    return numbers[0] < 0;
  case GUARD_NATURAL:
    return numbers[0] >= 0 && numbers[1] >= 0 && numbers[2] >= 0;
  case GUARD_OPPOSITE:
    return numbers_agree(numbers[0], -numbers[1], tolerance);
  default: {
    double turns = nearbyint((numbers[0] - numbers[1]) / guard->period);
    return numbers_agree(numbers[0], numbers[1] + turns * guard->period, MAX(tolerance, rounding));
  }
  }
}

Truth guard_test(const Data *data, const Law *law, const Guard *guard, const ValueId *values) {
  ValueId operands[MOST_OPERANDS] = {0};
  for (uint32_t i = 0; i < guard->count; i++)
    operands[i] = values[guard->operands[i]];
  Truth truth;
  if (guard->kind == GUARD_CONSTANT)
    truth = operands[0] == data->sorts[law->sorts[guard->operands[0]]].constants[guard->detail];
  else if (guard->kind == GUARD_EQUAL)
    truth = operands[0] == operands[1];
  else if (guard->kind == GUARD_CALL)
    truth = test_call(data, guard, operands);
  else
    truth = test_numbers(data, law, guard, operands);
  return truth == TRUTH_UNKNOWN ? truth : truth != guard->is_negated;
}

static void add(GArray *guards, Guard guard) {
  g_array_append_val(guards, guard);
}

static void list_unary(const Sort *sort, uint8_t variable, bool is_lenient, GArray *guards) {
  for (Constant constant = 0; constant < CONSTANT_COUNT; constant++)
    if (is_lenient || sort->constants[constant] != NO_VALUE)
      add(guards, guard_constant(variable, constant));
  if (is_lenient || sort->has_negatives) {
    add(guards, (Guard){.kind = GUARD_POSITIVE, .count = 1, .operands = {variable}});
    add(guards, (Guard){.kind = GUARD_NEGATIVE, .count = 1, .operands = {variable}});
  }
}

static void list_binary(const Sort *sort, uint8_t first, uint8_t second, bool is_lenient,
                        GArray *guards) {
  Guard guard = {.count = 2, .operands = {first, second}};
  bool is_new_pair = is_lenient || first < second;
  bool fits[] = {[GUARD_EQUAL] = is_new_pair,
                 [GUARD_LESS] = is_lenient || sort->numbers,
                 [GUARD_OPPOSITE] = is_lenient || (is_new_pair && sort->has_negatives)};
  for (guard.kind = 0; guard.kind < G_N_ELEMENTS(fits); guard.kind++)
    if (fits[guard.kind])
      add(guards, guard);
  guard.kind = GUARD_CONGRUENT;
  for (uint32_t i = 0; is_new_pair && i < (is_lenient ? 1 : sort->period_count); i++) {
    guard.period = sort->periods[i];
    add(guards, guard);
  }
}

static void list_calls(const Law *law, const Table *table, Guard guard, GArray *guards) {
  if (guard.count == table->arity) {
    add(guards, guard);
    return;
  }
  uint32_t position = guard.count++;
  for (uint32_t variable = 0; variable < law->variable_count; variable++) {
    guard.operands[position] = variable;
    if (law->sorts[variable] == table->sorts[position])
      list_calls(law, table, guard, guards);
  }
}

// C's `%` obeys the laws of modular arithmetic only where no argument is negative. That is one
// thought, so it counts as one predicate.
Guard guard_natural(const Data *data, const Law *law, bool is_lenient) {
  Guard guard = {.kind = GUARD_NATURAL};
  Variables arguments = law_arguments(law);
  for (uint32_t variable = 0; variable < law->variable_count; variable++) {
    const Sort *sort = &data->sorts[law->sorts[variable]];
    if (arguments >> variable & 1 && (sort->has_negatives || (is_lenient && sort->numbers)) &&
        guard.count < MOST_OPERANDS)
      guard.operands[guard.count++] = variable;
  }
  return guard;
}

void guard_list(const Data *data, const Law *law, bool is_lenient, GArray *guards) {
  for (uint32_t i = 0; i < law->variable_count; i++)
    list_unary(&data->sorts[law->sorts[i]], i, is_lenient, guards);
  Guard natural = guard_natural(data, law, is_lenient);
  if (natural.count > 1)
    add(guards, natural);
  for (uint32_t i = 0; i < law->variable_count; i++)
    for (uint32_t j = 0; j < law->variable_count; j++)
      if (i != j && law->sorts[i] == law->sorts[j])
        list_binary(&data->sorts[law->sorts[i]], i, j, is_lenient, guards);
  for (uint32_t i = 0; i < data->table_count; i++) {
    const Table *table = &data->tables[i];
    if (table->arity && table->arity <= MOST_OPERANDS &&
        data->sorts[table_result_sort(table)].is_boolean)
      list_calls(law, table, (Guard){.kind = GUARD_CALL, .detail = i}, guards);
  }
}
