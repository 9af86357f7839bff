// Z3's optimiser is slow on such problems, so the distance is bounded and the bound bisected.
#include "logic/nearest.h"

enum { EFFORT = 300000 };

Z3_ast nearest_fits(const Solver *solver, Z3_ast term, Scalar scalar) {
  Z3_context context = solver->context;
  uint32_t bits = 8 * scalar_size(scalar) - scalar_is_signed(scalar);
  int64_t most = bits >= 63 ? INT64_MAX : ((int64_t)1 << bits) - 1;
  int64_t least = scalar_is_signed(scalar) ? -most - 1 : 0;
  Z3_ast bounds[] = {z3->mk_ge(context, term, z3->mk_int64(context, least, solver->integers)),
                     z3->mk_le(context, term, z3->mk_int64(context, most, solver->integers))};
  return z3->mk_and(context, 2, bounds);
}

// The sum of the distances, each bounded from below by two assertions.
static Z3_ast assert_distance(const Solver *solver, Z3_solver assertions, const GArray *unknowns) {
  Z3_context context = solver->context;
  g_autofree Z3_ast *gaps = g_new(Z3_ast, unknowns->len);
  for (guint i = 0; i < unknowns->len; i++) {
    const Unknown *unknown = &g_array_index(unknowns, Unknown, i);
    Z3_ast operands[] = {unknown->term, z3->mk_int64(context, unknown->value, solver->integers)};
    Z3_ast rise = z3->mk_sub(context, 2, operands);
    gaps[i] = z3->mk_fresh_const(context, "gap", solver->integers);
    z3->solver_assert(context, assertions, z3->mk_ge(context, gaps[i], rise));
    z3->solver_assert(context, assertions,
                      z3->mk_ge(context, gaps[i], z3->mk_unary_minus(context, rise)));
    z3->solver_assert(context, assertions, nearest_fits(solver, unknown->term, unknown->scalar));
  }
  return z3->mk_add(context, unknowns->len, gaps);
}

static Solution read_model(Arena *out, const Solver *solver, Z3_solver assertions,
                           const GArray *unknowns) {
  Z3_context context = solver->context;
  Z3_model model = z3->solver_get_model(context, assertions);
  z3->model_inc_ref(context, model);
  g_autoptr(GArray) changes = g_array_sized_new(false, false, sizeof(NewValue), 1);
  uint64_t distance = 0;
  for (guint i = 0; i < unknowns->len; i++) {
    const Unknown *unknown = &g_array_index(unknowns, Unknown, i);
    Z3_ast result = NULL;
    int64_t value = 0;
    if (!z3->model_eval(context, model, unknown->term, true, &result) ||
        !z3->get_numeral_int64(context, result, &value) || value == unknown->value)
      continue;
    uint64_t gap = (uint64_t)MAX(value, unknown->value) - (uint64_t)MIN(value, unknown->value);
    distance = MIN(distance + MIN(gap, INT64_MAX), INT64_MAX);
    NewValue change = {unknown->begin, unknown->end, value};
    g_array_append_val(changes, change);
  }
  z3->model_dec_ref(context, model);
  return (Solution){arena_copy(out, changes->data, changes->len * sizeof(NewValue)), changes->len,
                    distance};
}

bool nearest_solve(Arena *out, const Solver *solver, const GArray *unknowns,
                   const GPtrArray *conditions, const Deadline *deadline, Solution *solution) {
  Z3_context context = solver->context;
  Z3_solver assertions = solver_open(solver, EFFORT);
  for (guint i = 0; i < conditions->len; i++)
    z3->solver_assert(context, assertions, conditions->pdata[i]);
  Z3_ast distance = assert_distance(solver, assertions, unknowns);
  *solution = (Solution){0};
  if (solver_check(solver, assertions, NULL, 0, deadline) == Z3_L_TRUE)
    *solution = read_model(out, solver, assertions, unknowns);
  // The first model is often the nearest already, which one check shows.
  uint64_t least = 0;
  for (uint64_t bound = solution->distance - 1; least < solution->distance;
       bound = least + (solution->distance - least) / 2) {
    z3->solver_push(context, assertions);
    z3->solver_assert(
        context, assertions,
        z3->mk_le(context, distance, z3->mk_unsigned_int64(context, bound, solver->integers)));
    Z3_lbool answer = solver_check(solver, assertions, NULL, 0, deadline);
    if (answer == Z3_L_TRUE)
      *solution = read_model(out, solver, assertions, unknowns);
    else
      least = bound + 1;
    z3->solver_pop(context, assertions, 1);
  }
  z3->solver_dec_ref(context, assertions);
  return solution->count > 0;
}
