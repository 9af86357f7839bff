// A well-formed input that still fails. One more run follows each integer that scanf reads through
// assignments, arguments and results, as in concolic testing. Z3 then gives the nearest values that
// make the failing statement safe, or that turn one of the last tests the other way: a loop's
// bound, a range check, the comparison with an earlier key.
//
// Whatever it cannot follow (floating point, bit operations, text) keeps the value that it had, so
// a solution is only a proposal, and is run like any other.
#include "logic/nearest.h"

#include <string.h>

enum {
  MOST_STEPS = 2000000,
  MOST_UNKNOWNS = 500,
  MOST_TERMS = 20000,
  MOST_KEPT_TESTS = 300, // those before the one turned
  MOST_TURNED_TESTS = 16,
};

typedef struct {
  const Program *program;
  Vm *vm;
  Bytes input;
  Solver *solver;
  GArray *unknowns;
  GHashTable *shadow; // from a place's key to its term, where that depends on the input
  Z3_ast *results;    // of each function's last call
  GPtrArray *tests;   // as they held
  uint32_t frame;     // in which expressions are evaluated
  uint32_t term_count;
  Unknown pending; // read, and about to be stored; `end` is 0 if there is none
} Follower;

// ---- Terms --------------------------------------------------------------------------------------

// No address has the top bit set.
static void *key_of(const Location *location) {
  if (!location->variable)
    return GSIZE_TO_POINTER(location->address);
  return GSIZE_TO_POINTER(1ULL << 63 | (uint64_t)location->frame << 32 | location->variable->index);
}

static Z3_ast number(const Follower *follower, int64_t value) {
  return z3->mk_int64(follower->solver->context, value, follower->solver->integers);
}

static Z3_ast is_nonzero(const Follower *follower, Z3_ast term) {
  Z3_context context = follower->solver->context;
  return z3->mk_not(context, z3->mk_eq(context, term, number(follower, 0)));
}

// C rounds toward zero, while SMT's remainder is never negative.
static Z3_ast quotient(const Follower *follower, Z3_ast left, Z3_ast right) {
  Z3_context context = follower->solver->context;
  Z3_ast of_negated = z3->mk_div(context, z3->mk_unary_minus(context, left), right);
  return z3->mk_ite(context, z3->mk_ge(context, left, number(follower, 0)),
                    z3->mk_div(context, left, right), z3->mk_unary_minus(context, of_negated));
}

static Z3_ast comparison(Z3_context context, Operator operation, Z3_ast left, Z3_ast right) {
  switch (operation) {
  case OPERATOR_LESS:
    return z3->mk_lt(context, left, right);
  case OPERATOR_LESS_EQUAL:
    return z3->mk_le(context, left, right);
  case OPERATOR_GREATER:
    return z3->mk_gt(context, left, right);
  case OPERATOR_GREATER_EQUAL:
    return z3->mk_ge(context, left, right);
  case OPERATOR_EQUAL:
    return z3->mk_eq(context, left, right);
  default:
    return z3->mk_not(context, z3->mk_eq(context, left, right));
  }
}

static Z3_ast combine(const Follower *follower, Operator operation, Z3_ast left, Z3_ast right) {
  Z3_context context = follower->solver->context;
  if (!left || !right)
    return NULL;
  switch (operation) {
  case OPERATOR_ADD:
    return z3->mk_add(context, 2, (Z3_ast[]){left, right});
  case OPERATOR_SUBTRACT:
    return z3->mk_sub(context, 2, (Z3_ast[]){left, right});
  case OPERATOR_MULTIPLY:
    return z3->mk_mul(context, 2, (Z3_ast[]){left, right});
  case OPERATOR_DIVIDE:
    return quotient(follower, left, right);
  case OPERATOR_REMAINDER:
    return combine(follower, OPERATOR_SUBTRACT, left,
                   combine(follower, OPERATOR_MULTIPLY, right, quotient(follower, left, right)));
  default:
    return operator_compares(operation)
               ? z3->mk_ite(context, comparison(context, operation, left, right),
                            number(follower, 1), number(follower, 0))
               : NULL;
  }
}

static Z3_ast term_of(const Follower *follower, const Node *node);

static Z3_ast value_of(const Follower *follower, const Node *node) {
  Value value;
  bool is_known = scalar_is_integer(node->type->scalar) &&
                  vm_evaluate(follower->vm, follower->frame, node, &value) &&
                  !value_is_uninitialised(value);
  return is_known ? number(follower, value.integer) : NULL;
}

static Z3_ast binary_term(const Follower *follower, const Node *node) {
  Z3_ast left = term_of(follower, node->children[0]);
  Z3_ast right = term_of(follower, node->children[1]);
  if (!left && !right)
    return NULL;
  return combine(follower, node->operation, left ? left : value_of(follower, node->children[0]),
                 right ? right : value_of(follower, node->children[1]));
}

// NULL unless it is an integer that depends on the input in a way that can be followed.
static Z3_ast term_of(const Follower *follower, const Node *node) {
  if (!node->type || !scalar_is_integer(node->type->scalar))
    return NULL;
  Place place;
  if (node_is_lvalue(node))
    return vm_evaluate_place(follower->vm, follower->frame, node, &place)
               ? g_hash_table_lookup(follower->shadow, key_of(&place.location))
               : NULL;
  switch (node->kind) {
  case NODE_BINARY:
    return binary_term(follower, node);
  case NODE_CAST:
  case NODE_PREFIX: // by now its target holds its value
  case NODE_ASSIGN:
    return term_of(follower, node->children[0]);
  case NODE_POSTFIX:
    return combine(follower, node->operation == OPERATOR_ADD ? OPERATOR_SUBTRACT : OPERATOR_ADD,
                   term_of(follower, node->children[0]), number(follower, 1));
  case NODE_UNARY: {
    Z3_ast operand = term_of(follower, node->children[0]);
    Operator operation = node->operation == OPERATOR_NEGATE ? OPERATOR_SUBTRACT
                         : node->operation == OPERATOR_NOT  ? OPERATOR_EQUAL
                         : node->operation == OPERATOR_PLUS ? OPERATOR_ADD
                                                            : OPERATOR_NONE;
    return combine(follower, operation, number(follower, 0), operand);
  }
  case NODE_CALL:
    return node_callee(node) ? follower->results[node_callee(node)->index] : NULL;
  default:
    return NULL;
  }
}

// ---- Following the run --------------------------------------------------------------------------

static void set_shadow(Follower *follower, const Location *location, Z3_ast term) {
  if (term && follower->term_count++ < MOST_TERMS)
    g_hash_table_insert(follower->shadow, key_of(location), term);
  else
    g_hash_table_remove(follower->shadow, key_of(location));
}

static void on_input(void *context, const Input *input) {
  Follower *follower = context;
  Bytes directive = input->directive;
  size_t begin = input->begin;
  while (begin < input->end && g_ascii_isspace(follower->input.data[begin]))
    begin++;
  follower->pending = (Unknown){0};
  if (input->failed || !input->argument || directive.size < 2 ||
      !strchr("diu", directive.data[directive.size - 1]) || begin >= input->end)
    return;
  const Type *target = node_value_type(input->argument)->target;
  if (target && scalar_is_integer(target->scalar)) {
    g_autofree char *digits = g_strndup(follower->input.data + begin, input->end - begin);
    follower->pending =
        (Unknown){NULL, g_ascii_strtoll(digits, NULL, 10), begin, input->end, target->scalar};
  }
}

static Z3_ast take_pending(Follower *follower) {
  Unknown unknown = follower->pending;
  follower->pending = (Unknown){0};
  if (!unknown.end || follower->unknowns->len == MOST_UNKNOWNS)
    return NULL;
  unknown.term = z3->mk_fresh_const(follower->solver->context, "typed", follower->solver->integers);
  g_array_append_val(follower->unknowns, unknown);
  return unknown.term;
}

static Z3_ast written_term(Follower *follower, const Node *node) {
  // The machine names the part of the statement that it is in, or a stand-in with its id.
  for (node = follower->program->nodes[node->id]; node;
       node = tree_parent(follower->program, node)) {
    if (node->kind == NODE_DECLARE)
      return node->count && node->children[0] ? term_of(follower, node->children[0]) : NULL;
    if (node->kind == NODE_ASSIGN)
      return node->operation ? binary_term(follower, node) : term_of(follower, node->children[1]);
    if (node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX)
      return combine(follower, node->operation, term_of(follower, node->children[0]),
                     number(follower, 1));
    if (node->kind == NODE_CALL && follower->pending.end)
      return take_pending(follower);
    if (node->kind == NODE_CALL && !(node_callee(node) && node_callee(node)->body))
      return NULL;
  }
  return NULL;
}

static void enter_top_frame(Follower *follower) {
  follower->frame = MAX(1, vm_frame_count(follower->vm)) - 1;
}

static void on_write(void *context, const Node *node, const Location *location) {
  Follower *follower = context;
  enter_top_frame(follower);
  set_shadow(follower, location, written_term(follower, node));
}

static void on_branch(void *context, const Node *condition, bool holds) {
  Follower *follower = context;
  enter_top_frame(follower);
  Z3_ast term = follower->tests->len < MOST_TERMS ? term_of(follower, condition) : NULL;
  if (!term)
    return;
  Z3_ast test = is_nonzero(follower, term);
  test = holds ? test : z3->mk_not(follower->solver->context, test);
  if (!follower->tests->len || follower->tests->pdata[follower->tests->len - 1] != test)
    g_ptr_array_add(follower->tests, test);
}

// The step's only call of the function, or NULL.
static const Node *call_in(const Program *program, const Node *step, const Function *function) {
  const Node *found = NULL;
  for (NodeId id = step->id; id <= step->last; id++) {
    if (node_callee(program->nodes[id]) != function)
      continue;
    if (found)
      return NULL;
    found = program->nodes[id];
  }
  return found;
}

static void on_enter(void *context, const Function *function) {
  Follower *follower = context;
  uint32_t count = vm_frame_count(follower->vm);
  const Node *step = count > 1 ? vm_frame_step(follower->vm, count - 2) : NULL;
  const Node *call = step ? call_in(follower->program, step, function) : NULL;
  follower->frame = count - 2;
  for (uint32_t i = 0; i < function->parameter_count; i++) {
    Place place;
    if (vm_variable_place(follower->vm, count - 1, function->variables[i], &place))
      set_shadow(follower, &place.location,
                 call && i + 1 < call->count ? term_of(follower, call->children[i + 1]) : NULL);
  }
}

static void note_result(Follower *follower, const Node *step) {
  enter_top_frame(follower);
  bool has_value = step->count && step->children[0] && follower->term_count++ < MOST_TERMS;
  follower->results[vm_frame_function(follower->vm, follower->frame)->index] =
      has_value ? term_of(follower, step->children[0]) : NULL;
}

// A result is taken before its `return` where it can be, since locals in memory go with that.
static bool on_step(void *context, const Node *step) {
  if (step->kind == NODE_RETURN && !node_has_effects(step))
    note_result(context, step);
  return true;
}

static void on_leave(void *context, const Function *function G_GNUC_UNUSED,
                     Value result G_GNUC_UNUSED) {
  Follower *follower = context;
  const Node *step = vm_frame_step(follower->vm, vm_frame_count(follower->vm) - 1);
  if (step && step->kind == NODE_RETURN && node_has_effects(step))
    note_result(follower, step);
}

// ---- What would have been safe ------------------------------------------------------------------

// How many elements lie at the array or pointer; 0 if that cannot be told.
static int64_t length_at(const Follower *follower, const Node *base) {
  if (base->type->kind == TYPE_ARRAY && base->type->length)
    return (int64_t)base->type->length;
  uint64_t size = base->type->target->size;
  Value pointer;
  if (!size || !vm_evaluate(follower->vm, follower->frame, base, &pointer))
    return 0;
  uint64_t inside = 0;
  for (uint64_t outside = VM_MOST_MEMORY / size; inside + 1 < outside;) {
    uint64_t middle = inside + (outside - inside) / 2;
    Place last = {.type = type_of_scalar(SCALAR_U8),
                  .location = {.address = pointer.bits + middle * size - 1, .size = 1}};
    Value ignored;
    *(vm_peek(follower->vm, &last, &ignored) ? &inside : &outside) = middle;
  }
  return (int64_t)inside;
}

static void require_between(const Follower *follower, Z3_ast term, int64_t least, int64_t most,
                            GPtrArray *goals) {
  Z3_context context = follower->solver->context;
  if (!term || most < least)
    return;
  g_ptr_array_add(goals, z3->mk_ge(context, term, number(follower, least)));
  g_ptr_array_add(goals, z3->mk_le(context, term, number(follower, most)));
}

static void require_safe(const Follower *follower, const Node *node, GPtrArray *goals) {
  enum { SAFE_ARRAY_LENGTH = 100000 };
  if (node->kind == NODE_INDEX)
    require_between(follower, term_of(follower, node->children[1]), 0,
                    length_at(follower, node->children[0]) - 1, goals);
  if (node->kind == NODE_ARRAY_LENGTH)
    require_between(follower, term_of(follower, node->children[0]), 1, SAFE_ARRAY_LENGTH, goals);
  if (node->kind != NODE_BINARY && (node->kind != NODE_ASSIGN || !node->operation))
    return;
  Z3_ast right = term_of(follower, node->children[1]);
  if (node->operation == OPERATOR_DIVIDE || node->operation == OPERATOR_REMAINDER) {
    if (right)
      g_ptr_array_add(goals, is_nonzero(follower, right));
  } else if (node->operation == OPERATOR_SHIFT_LEFT || node->operation == OPERATOR_SHIFT_RIGHT) {
    require_between(follower, right, 0, 8 * (int64_t)node->type->size - 2, goals);
  } else if (node->operation <= OPERATOR_SUBTRACT && scalar_is_integer(node->type->scalar)) {
    Z3_ast result = binary_term(follower, node);
    if (result)
      g_ptr_array_add(goals, nearest_fits(follower->solver, result, node->type->scalar));
  }
}

// ---- Solving ------------------------------------------------------------------------------------

// Appends the solution, if any, of the goals and the tests before `end`.
static bool solve(Arena *out, const Follower *follower, const GPtrArray *goals, guint end,
                  const Deadline *deadline, GArray *solutions) {
  g_autoptr(GPtrArray) conditions = g_ptr_array_copy((GPtrArray *)goals, NULL, NULL);
  for (guint i = end - MIN(end, MOST_KEPT_TESTS); i < end; i++)
    g_ptr_array_add(conditions, follower->tests->pdata[i]);
  Solution solution;
  if (!nearest_solve(out, follower->solver, follower->unknowns, conditions, deadline, &solution))
    return false;
  g_array_append_val(solutions, solution);
  return true;
}

static void solve_all(Arena *out, Follower *follower, RunState state, const Deadline *deadline,
                      GArray *solutions) {
  g_autoptr(GPtrArray) goals = g_ptr_array_new();
  enter_top_frame(follower);
  const Node *step = state == RUN_FAULTED && vm_frame_count(follower->vm)
                         ? vm_frame_step(follower->vm, follower->frame)
                         : NULL;
  if (step && step->kind != NODE_BLOCK)
    for (NodeId id = step->id; id <= step->last; id++)
      require_safe(follower, follower->program->nodes[id], goals);
  guint count = follower->tests->len;
  if (goals->len && solve(out, follower, goals, count, deadline, solutions))
    return;
  if (goals->len)
    solve(out, follower, goals, 0, deadline, solutions);
  for (guint i = count; i-- > count - MIN(count, MOST_TURNED_TESTS);) {
    g_ptr_array_set_size(goals, 0);
    g_ptr_array_add(goals, z3->mk_not(follower->solver->context, follower->tests->pdata[i]));
    solve(out, follower, goals, i, deadline, solutions);
  }
}

void follow_input(Arena *out, Vm *vm, const Code *code, RunSetup setup, GArray *solutions) {
  Diag ignored;
  g_autoptr(Solver) solver = solver_new(&ignored);
  if (!solver)
    return;
  const Program *program = vm_code_program(code);
  g_autoptr(GArray) unknowns = g_array_new(false, false, sizeof(Unknown));
  g_autoptr(GHashTable) shadow = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) tests = g_ptr_array_new();
  g_autofree Z3_ast *results = g_new0(Z3_ast, program->function_count);
  Follower follower = {program, vm, setup.input, solver, unknowns, shadow, results, .tests = tests};
  setup.terse = true;
  vm_start(vm, code, &setup);
  Observer observer = {.context = &follower,
                       .step = on_step,
                       .write = on_write,
                       .branch = on_branch,
                       .enter = on_enter,
                       .leave = on_leave,
                       .input = on_input};
  RunState state = vm_run_until(vm, &observer, MOST_STEPS);
  if (unknowns->len)
    solve_all(out, &follower, state, setup.deadline, solutions);
}
