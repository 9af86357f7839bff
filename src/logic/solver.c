#include "logic/solver.h"

#include <string.h>

static Z3Functions functions;
const Z3Functions *const z3 = &functions;

#define AS_ROW(name) {"Z3_" #name, offsetof(Z3Functions, name)},
static const SharedSymbol symbols[] = {Z3_FUNCTIONS(AS_ROW)};

// Z3's own limits do not stop every tactic, and know nothing of Ctrl-C, so a thread watches.
struct Guard {
  GThread *thread;
  GMutex lock;
  GCond closing;
  bool is_closing;
  Z3_solver running; // NULL between checks
  const Deadline *deadline;
};

static void *watch(void *data) {
  const Solver *solver = data;
  Guard *guard = solver->guard;
  g_mutex_lock(&guard->lock);
  while (!guard->is_closing) {
    if (guard->running && deadline_passed(guard->deadline))
      z3->solver_interrupt(solver->context, guard->running);
    g_cond_wait_until(&guard->closing, &guard->lock,
                      g_get_monotonic_time() + 10 * G_TIME_SPAN_MILLISECOND);
  }
  g_mutex_unlock(&guard->lock);
  return NULL;
}

Solver *solver_new(Diag *diag) {
  static SharedLibrary library = {"Z3",       "libz3.so.4", symbols, G_N_ELEMENTS(symbols),
                                  &functions, G_ONCE_INIT};
  if (!shared_library_load(&library, diag))
    return NULL;
  Solver *solver = g_new0(Solver, 1);
  Z3_config config = z3->mk_config();
  solver->context = z3->mk_context(config);
  z3->del_config(config);
  // Without a handler an error only sets a code; the default one ends the process.
  z3->set_error_handler(solver->context, NULL);
  solver->integers = z3->mk_int_sort(solver->context);
  solver->booleans = z3->mk_bool_sort(solver->context);
  solver->guard = g_new0(Guard, 1);
  g_mutex_init(&solver->guard->lock);
  g_cond_init(&solver->guard->closing);
  solver->guard->thread = g_thread_new("solver guard", watch, solver);
  return solver;
}

void solver_free(Solver *solver) {
  if (!solver)
    return;
  Guard *guard = solver->guard;
  g_mutex_lock(&guard->lock);
  guard->is_closing = true;
  g_cond_signal(&guard->closing);
  g_mutex_unlock(&guard->lock);
  g_thread_join(guard->thread);
  g_cond_clear(&guard->closing);
  g_mutex_clear(&guard->lock);
  g_free(guard);
  z3->del_context(solver->context);
  g_free(solver);
}

Z3_solver solver_open(const Solver *solver, uint32_t effort) {
  Z3_context context = solver->context;
  Z3_solver assertions = z3->mk_simple_solver(context);
  z3->solver_inc_ref(context, assertions);
  Z3_params settings = z3->mk_params(context);
  z3->params_inc_ref(context, settings);
  z3->params_set_uint(context, settings, z3->mk_string_symbol(context, "rlimit"), effort);
  // Otherwise Z3 takes over SIGINT during each check.
  z3->params_set_bool(context, settings, z3->mk_string_symbol(context, "ctrl_c"), false);
  z3->solver_set_params(context, assertions, settings);
  z3->params_dec_ref(context, settings);
  return assertions;
}

static void set_running(Guard *guard, Z3_solver running, const Deadline *deadline) {
  g_mutex_lock(&guard->lock);
  guard->running = running;
  guard->deadline = deadline;
  g_mutex_unlock(&guard->lock);
}

Z3_lbool solver_check(const Solver *solver, Z3_solver assertions, const Z3_ast *assumptions,
                      uint32_t count, const Deadline *deadline) {
  if (deadline_passed(deadline))
    return Z3_L_UNDEF;
  set_running(solver->guard, assertions, deadline);
  Z3_lbool answer = z3->solver_check_assumptions(solver->context, assertions, count, assumptions);
  set_running(solver->guard, NULL, NULL);
  return answer;
}
