// The tests of one program as formulas, and the solver that answers for them.
#include "logic/encode.h"

// A longer run makes formulas that the solver cannot answer. Effort is in Z3's own units.
enum { MOST_RUN_WORK = 60000, EFFORT = 400000 };

typedef struct {
  char table;
  uint64_t first;
  uint64_t second;
  uint32_t number;
} Entry;

static guint hash_entry(const void *key) {
  const Entry *entry = key;
  return (guint)((entry->first * 0x9E3779B97F4A7C15ULL + entry->second) * 0x9E3779B97F4A7C15ULL >>
                 32);
}

static gboolean same_entry(const void *first, const void *second) {
  const Entry *left = first;
  const Entry *right = second;
  return left->table == right->table && left->first == right->first &&
         left->second == right->second;
}

uint32_t *logic_number(Logic *logic, char table, uint64_t first, uint64_t second) {
  Entry model = {table, first, second, 0};
  Entry *entry = g_hash_table_lookup(logic->numbers, &model);
  if (!entry)
    g_hash_table_add(logic->numbers, entry = arena_copy(logic->arena, &model, sizeof model));
  return &entry->number;
}

static void clear_region(void *region) {
  g_array_unref(((Region *)region)->cells);
}

static void clear_goal(void *goal) {
  g_hash_table_unref(((Goal *)goal)->inputs);
}

static void clear_proof(void *data) {
  Proof *proof = data;
  g_ptr_array_unref(proof->blocks);
  g_array_unref(proof->start);
  clear_goal(&proof->run);
}

Logic *logic_new(Vm *vm, const Probes *probes, const Judging *judging, Diag *diag) {
  Solver *solver = solver_new(diag);
  if (!solver)
    return NULL;
  Logic *logic = g_new(Logic, 1);
  *logic = (Logic){.vm = vm,
                   .probes = probes,
                   .program = vm_code_program(probes->code),
                   .judging = *judging,
                   .arena = arena_new(),
                   .solver = solver,
                   .premise = z3->mk_fresh_const(solver->context, "premise", solver->booleans),
                   .assertions = solver_open(solver, EFFORT),
                   .numbers = g_hash_table_new(hash_entry, same_entry),
                   .regions = g_ptr_array_new_with_free_func(clear_region),
                   .cells = g_array_new(false, false, sizeof(Cell)),
                   .input_nodes = g_ptr_array_new(),
                   .goals = g_array_new(false, false, sizeof(Goal)),
                   .proofs = g_array_new(false, false, sizeof(Proof)),
                   .roadblocks =
                       g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
  g_array_set_clear_func(logic->goals, clear_goal);
  g_array_set_clear_func(logic->proofs, clear_proof);
  terms_open(&logic->terms);
  return logic;
}

void logic_free(Logic *logic) {
  if (!logic)
    return;
  z3->solver_dec_ref(logic->solver->context, logic->assertions);
  solver_free(logic->solver);
  terms_close(&logic->terms);
  g_hash_table_unref(logic->numbers);
  g_ptr_array_unref(logic->regions);
  g_array_unref(logic->cells);
  g_ptr_array_unref(logic->input_nodes);
  g_array_unref(logic->goals);
  g_array_unref(logic->proofs);
  g_hash_table_unref(logic->roadblocks);
  arena_free(logic->arena);
  g_free(logic);
}

// ---- Tests --------------------------------------------------------------------------------------

static bool measure(Logic *logic, const Test *test, Goal *goal) {
  g_autoptr(Arena) scratch = arena_new();
  *goal = (Goal){.test = test, .inputs = g_hash_table_new(NULL, NULL)};
  Encoder encoder = {.logic = logic,
                     .arena = scratch,
                     .mode = MODE_PLAIN,
                     .goal = goal,
                     .most_work = MOST_RUN_WORK};
  encode(&encoder);
  goal->work = encoder.work;
  return !encoder.is_abandoned;
}

bool logic_add_goal(Logic *logic, const Test *test) {
  Goal goal;
  bool fits = measure(logic, test, &goal);
  if (fits)
    g_array_append_val(logic->goals, goal);
  else
    clear_goal(&goal);
  return fits;
}

bool logic_add_proof(Logic *logic, const Test *test) {
  Proof proof = {.blocks = g_ptr_array_new(),
                 .start = g_array_new(false, false, sizeof(Assignment))};
  Encoder encoder = {.logic = logic,
                     .arena = logic->arena,
                     .mode = MODE_PROOF,
                     .goal = &proof.run,
                     .proof = &proof,
                     .most_work = 2 * MOST_RUN_WORK};
  if (measure(logic, test, &proof.run))
    encode(&encoder);
  if (encoder.is_abandoned || encoder.passes != logic->terms.yes) {
    clear_proof(&proof);
    return false;
  }
  proof_interpolate(logic, &proof);
  g_array_append_val(logic->proofs, proof);
  return true;
}

// ---- Solving ------------------------------------------------------------------------------------

LogicCost logic_cost(const Logic *logic) {
  return logic->cost;
}

// Z3 splits an assertion into its conjuncts without noticing shared parts, which can take
// exponential time and cannot be interrupted. It leaves an implication whole.
void logic_assert(Logic *logic, const Term *term) {
  const uint32_t most_depth = 24;
  Z3_context context = logic->solver->context;
  Z3_ast ast = term_translate(logic->solver, term);
  z3->solver_assert(context, logic->assertions,
                    term->depth > most_depth ? z3->mk_implies(context, logic->premise, ast) : ast);
}

void logic_assert_at_most(Logic *logic, const Term *const *terms, uint32_t count, uint32_t most) {
  if (count <= most)
    return;
  g_autofree Z3_ast *asts = g_new(Z3_ast, count);
  for (uint32_t index = 0; index < count; index++)
    asts[index] = term_translate(logic->solver, terms[index]);
  Z3_context context = logic->solver->context;
  z3->solver_assert(context, logic->assertions, z3->mk_atmost(context, count, asts, most));
}

void logic_push(Logic *logic) {
  z3->solver_push(logic->solver->context, logic->assertions);
}

void logic_pop(Logic *logic) {
  z3->solver_pop(logic->solver->context, logic->assertions, 1);
}

void logic_release(const Logic *logic, Z3_model model) {
  if (model)
    z3->model_dec_ref(logic->solver->context, model);
}

Answer logic_check(Logic *logic, Z3_model *model) {
  Z3_context context = logic->solver->context;
  double start = deadline_now();
  Z3_lbool answer = solver_check(logic->solver, logic->assertions, &logic->premise, 1,
                                 logic->judging.setup.deadline);
  logic->cost.seconds += deadline_now() - start;
  logic->cost.checks++;
  Z3_model found = answer == Z3_L_TRUE ? z3->solver_get_model(context, logic->assertions) : NULL;
  if (!found)
    return answer == Z3_L_FALSE ? ANSWER_NO : ANSWER_UNKNOWN;
  z3->model_inc_ref(context, found);
  logic_release(logic, *model);
  *model = found;
  return ANSWER_YES;
}

typedef struct {
  Logic *logic;
  Z3_model model;
} Evaluation;

static const Term *value_in_model(void *context, const Term *variable) {
  const Evaluation *evaluation = context;
  Terms *terms = &evaluation->logic->terms;
  Z3_context own = evaluation->logic->solver->context;
  Z3_ast value = NULL;
  int64_t number = 0;
  bool is_known =
      variable->ast && z3->model_eval(own, evaluation->model, variable->ast, true, &value);
  if (variable->kind == TERM_FLAG)
    return is_known && z3->get_bool_value(own, value) == Z3_L_TRUE ? terms->yes : terms->no;
  return term_number(terms, is_known && z3->get_numeral_int64(own, value, &number) ? number : 0);
}

void logic_evaluate(Logic *logic, Z3_model model, const Term *const *terms, uint32_t count,
                    int64_t *values) {
  g_autofree const Term **images = g_new(const Term *, count);
  term_substitute_all(&logic->terms, terms, count, value_in_model, &(Evaluation){logic, model},
                      images);
  for (uint32_t index = 0; index < count; index++)
    values[index] = images[index]->number;
}

static uint32_t count_true(Logic *logic, Z3_model model, const Term *const *terms, uint32_t count) {
  g_autofree int64_t *values = g_new(int64_t, count);
  logic_evaluate(logic, model, terms, count, values);
  uint32_t sum = 0;
  for (uint32_t index = 0; index < count; index++)
    sum += values[index] != 0;
  return sum;
}

uint32_t logic_minimise(Logic *logic, Z3_model *model, const Term *const *terms, uint32_t count) {
  uint32_t best = count_true(logic, *model, terms, count);
  if (!best)
    return 0;
  logic_push(logic);
  for (uint32_t bound = best; best && best == bound;) {
    logic_assert_at_most(logic, terms, count, --bound);
    if (logic_check(logic, model) == ANSWER_YES)
      bound = best = MIN(bound, count_true(logic, *model, terms, count));
  }
  logic_pop(logic);
  return best;
}
