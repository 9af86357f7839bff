// Edits whose numbers were solved for, and the probes that they are solved with.
#include "edit/generator.h"

#include <math.h>
#include <stdlib.h>

const Edit *edit_probe(Arena *out, const Node *site) {
  Change change = overlaying(site, build_at(out, site, KIND(PROBE), &site, 1));
  Edit edit = {.place = site->span,
               .site = site,
               .has_overlay = true,
               .count = 1,
               .changes = arena_copy(out, &change, sizeof change)};
  return change.node ? arena_copy(out, &edit, sizeof edit) : NULL;
}

// The further a constant moves, the less likely; but people think in round numbers.
static double magnitude_cost(double number) {
  double size = fabs(number);
  double cost = size == floor(size) ? 0 : 1.5;
  while (size >= 10 && fmod(size, 10) == 0) {
    size /= 10;
    cost += 0.25;
  }
  return MIN(cost + 0.75 * log1p(size), 5 + 0.1 * log1p(size));
}

static const Node *build_number(Generator *generator, double number) {
  return number == floor(number) && fabs(number) < 0x1p62
             ? build_integer(generator, (int64_t)number)
             : build_floating(generator, number);
}

static const Node *add_term(Generator *generator, const Node *sum, const Node *term, int factor) {
  if (abs(factor) > 1)
    term = build_binary(generator, OPERATOR_MULTIPLY, build_integer(generator, abs(factor)), term);
  if (sum)
    return build_binary(generator, factor < 0 ? OPERATOR_SUBTRACT : OPERATOR_ADD, sum, term);
  return factor < 0 ? build_operator(generator, NODE_UNARY, OPERATOR_NEGATE, term, NULL) : term;
}

static const Node *build_sum(Generator *generator, const Filling *filling) {
  const Node *sum = NULL;
  for (int sign = 1; sign >= -1; sign -= 2) { // what is added comes before what is taken away
    if (filling->own * sign > 0)
      sum = add_term(generator, sum, filling->site, filling->own);
    for (uint32_t index = 0; index < filling->count; index++)
      if (filling->factors[index] * sign > 0)
        sum = add_term(generator, sum, build_variable(generator, filling->variables[index]),
                       filling->factors[index]);
  }
  if (filling->constant != 0)
    sum = add_term(generator, sum, build_number(generator, fabs(filling->constant)),
                   filling->constant < 0 ? -1 : 1);
  return sum;
}

static void fill(Generator *generator, const Filling *filling) {
  const Node *site = filling->site;
  bool only_shifts = filling->own == 1 && !filling->count;
  if (only_shifts && site->kind <= NODE_FLOATING && !is_named(generator, site)) {
    double value = filling->constant +
                   (site->kind == NODE_INTEGER ? (double)site->integer : (double)site->floating);
    const Node *character =
        is_character(generator, site) ? build_character(generator, (int64_t)value) : NULL;
    if (wants(generator, EDIT_CONSTANT,
              1.8 + MIN(magnitude_cost(value), magnitude_cost(filling->constant) + 0.3)))
      offer_replacement(generator, character                    ? character
                                   : site->kind == NODE_INTEGER ? build_number(generator, value)
                                                                : build_floating(generator, value));
    return;
  }
  double cost = only_shifts ? 0.5 + 1.3 * magnitude_cost(filling->constant)
                            : 1.1 + (filling->own != 1) * 0.5 + 0.6 * fabs(filling->constant);
  for (uint32_t index = 0; index < filling->count; index++)
    cost += 0.7 * abs(filling->factors[index]);
  if (wants(generator, EDIT_EXPRESSION, cost))
    offer_replacement(generator, build_sum(generator, filling));
}

void edit_fillings(Generator *generator) {
  const EditRequest *request = generator->request;
  for (uint32_t index = 0; index < request->filling_count; index++) {
    generator->site = request->fillings[index].site;
    generator->site_cost = request->site_costs[generator->site->id];
    fill(generator, &request->fillings[index]);
  }
}
