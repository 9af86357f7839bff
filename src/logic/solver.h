// Z3, loaded on first use so that commands which solve nothing do not pay for it. Private to logic.
#ifndef DARN_LOGIC_SOLVER_H
#define DARN_LOGIC_SOLVER_H

#include "base/base.h"

#include <z3.h>

#define Z3_FUNCTIONS(X)       \
  X(ast_to_string)            \
  X(ast_vector_dec_ref)       \
  X(ast_vector_get)           \
  X(ast_vector_inc_ref)       \
  X(ast_vector_size)          \
  X(del_config)               \
  X(del_context)              \
  X(get_app_arg)              \
  X(get_app_decl)             \
  X(get_app_num_args)         \
  X(get_ast_id)               \
  X(get_ast_kind)             \
  X(get_bool_value)           \
  X(get_decl_kind)            \
  X(get_decl_name)            \
  X(get_error_code)           \
  X(get_numeral_int64)        \
  X(get_numeral_uint64)       \
  X(get_sort)                 \
  X(get_sort_kind)            \
  X(get_symbol_string)        \
  X(mk_add)                   \
  X(mk_and)                   \
  X(mk_atmost)                \
  X(mk_bool_sort)             \
  X(mk_config)                \
  X(mk_const)                 \
  X(mk_context)               \
  X(mk_div)                   \
  X(mk_eq)                    \
  X(mk_false)                 \
  X(mk_fresh_const)           \
  X(mk_ge)                    \
  X(mk_gt)                    \
  X(mk_implies)               \
  X(mk_int64)                 \
  X(mk_int_sort)              \
  X(mk_ite)                   \
  X(mk_le)                    \
  X(mk_lt)                    \
  X(mk_mod)                   \
  X(mk_mul)                   \
  X(mk_not)                   \
  X(mk_or)                    \
  X(mk_params)                \
  X(mk_simple_solver)         \
  X(mk_string_symbol)         \
  X(mk_sub)                   \
  X(mk_true)                  \
  X(mk_unary_minus)           \
  X(mk_unsigned_int64)        \
  X(model_dec_ref)            \
  X(model_eval)               \
  X(model_inc_ref)            \
  X(params_dec_ref)           \
  X(params_inc_ref)           \
  X(params_set_bool)          \
  X(params_set_uint)          \
  X(set_error_handler)        \
  X(simplify)                 \
  X(solver_assert)            \
  X(solver_check_assumptions) \
  X(solver_dec_ref)           \
  X(solver_get_model)         \
  X(solver_get_unsat_core)    \
  X(solver_inc_ref)           \
  X(solver_interrupt)         \
  X(solver_pop)               \
  X(solver_push)              \
  X(solver_set_params)        \
  X(substitute)               \
  X(to_app)

#define AS_Z3_MEMBER(name) __typeof__(Z3_##name) *(name);
typedef struct {
  Z3_FUNCTIONS(AS_Z3_MEMBER)
} Z3Functions;
#undef AS_Z3_MEMBER

// Filled once, by the first `solver_new`, and only read afterwards.
extern const Z3Functions *const z3;

typedef struct Guard Guard;

// One for each thread. Terms made in `context` live as long as it does.
typedef struct {
  Z3_context context;
  Z3_sort integers;
  Z3_sort booleans;
  Guard *guard;
} Solver;

// Fails where Z3 cannot be loaded.
Solver *solver_new(Diag *diag);
void solver_free(Solver *solver);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

// An empty set of assertions, to release with `solver_dec_ref`. Each check of it gives up after
// `effort` of Z3's resource units (some millions a second), alike on every machine; 0 is no limit.
Z3_solver solver_open(const Solver *solver, uint32_t effort);
// Z3_L_UNDEF where the effort is spent, the deadline passes or Z3 cannot tell.
Z3_lbool solver_check(const Solver *solver, Z3_solver assertions, const Z3_ast *assumptions,
                      uint32_t count, const Deadline *deadline);

#endif
