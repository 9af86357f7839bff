// Each factor and the constant are chosen from a few small values, so the rows become
// pseudo-Boolean equations; a bound on how many are chosen rises until there are answers.
#include "logic/linear.h"
#include "logic/solver.h"

struct LinearFitter {
  Solver *solver; // NULL if Z3 cannot be loaded
};

static const int choices[] = {1, -1, 2, -2};

enum {
  CHOICES = G_N_ELEMENTS(choices),
  MOST_PICKS = (LINEAR_MOST_TERMS + 1) * CHOICES,
  EFFORT = 60000,
  LARGEST = 4
};

typedef struct {
  Z3_context context;
  const LinearProblem *problem;
  uint32_t count; // of picks: for each term and then the constant, each choice
  Z3_ast picks[MOST_PICKS];
} Fitting;

static Z3_ast row_holds(const Solver *solver, const Fitting *fitting, const LinearRow *row) {
  Z3_context context = fitting->context;
  Z3_ast zero = z3->mk_int64(context, 0, solver->integers);
  Z3_ast parts[MOST_PICKS];
  for (uint32_t pick = 0; pick < fitting->count; pick++) {
    int64_t term = pick / CHOICES < fitting->problem->term_count ? row->terms[pick / CHOICES] : 1;
    int64_t part = (int64_t)((uint64_t)term * (uint64_t)choices[pick % CHOICES]);
    parts[pick] = z3->mk_ite(context, fitting->picks[pick],
                             z3->mk_int64(context, part, solver->integers), zero);
  }
  return z3->mk_eq(context, z3->mk_add(context, fitting->count, parts),
                   z3->mk_int64(context, row->total, solver->integers));
}

// Reads the answer, and forbids every sum that contains it.
static LinearSum take_sum(const Fitting *fitting, Z3_solver assertions) {
  Z3_context context = fitting->context;
  Z3_model model = z3->solver_get_model(context, assertions);
  z3->model_inc_ref(context, model);
  LinearSum sum = {0};
  Z3_ast others[MOST_PICKS + 1] = {z3->mk_false(context)};
  uint32_t count = 1;
  for (uint32_t pick = 0; pick < fitting->count; pick++) {
    Z3_ast value = NULL;
    if (!z3->model_eval(context, model, fitting->picks[pick], true, &value) ||
        z3->get_bool_value(context, value) != Z3_L_TRUE)
      continue;
    if (pick / CHOICES < fitting->problem->term_count)
      sum.factors[pick / CHOICES] = choices[pick % CHOICES];
    else
      sum.constant = choices[pick % CHOICES];
    others[count++] = z3->mk_not(context, fitting->picks[pick]);
  }
  z3->model_dec_ref(context, model);
  z3->solver_assert(context, assertions, z3->mk_or(context, count, others));
  return sum;
}

uint32_t logic_fit_sums(LinearFitter **fitter, const LinearProblem *problem,
                        const Deadline *deadline, LinearSum *sums) {
  Diag ignored;
  if (!*fitter) {
    *fitter = g_new(LinearFitter, 1);
    (*fitter)->solver = solver_new(&ignored);
  }
  const Solver *solver = (*fitter)->solver;
  if (!solver)
    return 0;
  Z3_context context = solver->context;
  Z3_solver assertions = solver_open(solver, EFFORT);
  Fitting fitting = {context, problem, (problem->term_count + 1) * CHOICES, {0}};
  for (uint32_t pick = 0; pick < fitting.count; pick++) {
    bool is_barred = pick / CHOICES < problem->term_count && problem->is_barred[pick / CHOICES];
    fitting.picks[pick] =
        is_barred ? z3->mk_false(context) : z3->mk_fresh_const(context, "pick", solver->booleans);
  }
  for (uint32_t pick = 0; pick < fitting.count; pick += CHOICES)
    z3->solver_assert(context, assertions,
                      z3->mk_atmost(context, CHOICES, fitting.picks + pick, 1));
  z3->solver_assert(context, assertions,
                    z3->mk_atmost(context, fitting.count - CHOICES, fitting.picks, LARGEST - 1));
  for (uint32_t row = 0; row < problem->row_count; row++)
    z3->solver_assert(context, assertions, row_holds(solver, &fitting, &problem->rows[row]));
  uint32_t count = 0;
  for (uint32_t size = 2; size <= LARGEST && count < LINEAR_MOST_SUMS && (size < LARGEST || !count);
       size++) {
    Z3_ast is_small = z3->mk_fresh_const(context, "small", solver->booleans);
    z3->solver_assert(context, assertions,
                      z3->mk_implies(context, is_small,
                                     z3->mk_atmost(context, fitting.count, fitting.picks, size)));
    while (count < LINEAR_MOST_SUMS &&
           solver_check(solver, assertions, &is_small, 1, deadline) == Z3_L_TRUE)
      sums[count++] = take_sum(&fitting, assertions);
  }
  z3->solver_dec_ref(context, assertions);
  return count;
}

void logic_fitter_free(LinearFitter *fitter) {
  if (fitter && fitter->solver)
    solver_free(fitter->solver);
  g_free(fitter);
}
