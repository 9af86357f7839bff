// Holes: edits whose numbers are solved for, since they are too far from the original to guess.
//
// For `e + ??` the site's value is moved while the program runs, and the secant method follows the
// first wrong number to its expected value; so calls of the library on the way, such as `pow`, need
// no model. That says what values the site ought to have had, and the solver then writes them as a
// short sum of the variables in scope. Every answer is tried like any other edit.
#include "fix/search.h"

#include <math.h>
#include <string.h>

enum { MOST_SITES = 80, MOST_SUMS = 10, MOST_ROUNDS = 7, MOST_SEEN = 12 };

typedef struct {
  const Vm *vm;
  double shift;
  uint64_t from; // the first time that the site runs at which it applies
  uint64_t count;
  GPtrArray *variables; // to record, or NULL
  LinearRow rows[LINEAR_MOST_ROWS];
  bool is_unknown[LINEAR_MOST_TERMS];
} Shifting;

static void record_row(Shifting *shifting, Value before, Value after) {
  LinearRow *row = &shifting->rows[shifting->count % LINEAR_MOST_ROWS];
  row->total = after.integer;
  row->terms[0] = before.integer;
  for (guint index = 0; shifting->variables && index < shifting->variables->len; index++) {
    Place place;
    Value value = {0};
    shifting->is_unknown[index + 1] |=
        !vm_variable_place(shifting->vm, vm_frame_count(shifting->vm) - 1,
                           shifting->variables->pdata[index], &place) ||
        !vm_peek(shifting->vm, &place, &value) || value_is_uninitialised(value);
    row->terms[index + 1] = value.integer;
  }
}

static void shift_value(void *context, const Node *probe, Value *value) {
  Shifting *shifting = context;
  Scalar scalar = probe->type->scalar;
  Value before = *value;
  if (shifting->count >= shifting->from && !value_is_uninitialised(before))
    *value =
        value_convert(value_floating(SCALAR_F80, value_number(before, scalar) + shifting->shift),
                      SCALAR_F80, scalar);
  record_row(shifting, before, *value);
  shifting->count++;
}

static Outcome run_shifted(Worker *worker, const Version *version, const Node *site,
                           Shifting *shifting) {
  shifting->vm = worker->vm;
  shifting->count = 0;
  return version_probe(worker, version, site,
                       &(Observer){.context = shifting, .probe = shift_value});
}

// Leaves the answer in `shifting`.
static bool solve_shift(Worker *worker, const Version *version, const Node *site,
                        Shifting *shifting) {
  bool is_whole = scalar_is_integer(site->type->scalar);
  double last_shift = shifting->shift = 0;
  double last_gap = run_shifted(worker, version, site, shifting).gap;
  shifting->shift = 1;
  for (int round = 0; round < MOST_ROUNDS && isfinite(last_gap) && fabs(shifting->shift) < 0x1p40;
       round++) {
    Outcome outcome = run_shifted(worker, version, site, shifting);
    if (outcome.passed ||
        (outcome.matched > version->first.matched && worker->search->goals[version->target].wish))
      return true;
    double shift = shifting->shift;
    if (outcome.gap == last_gap || isnan(outcome.gap)) {
      shifting->shift = round % 2 ? -shift * 12 : -shift; // it has no slope here
      continue;
    }
    double next = shift - outcome.gap * (shift - last_shift) / (outcome.gap - last_gap);
    shifting->shift = is_whole ? nearbyint(next) : nearbyint(next * 1e6) / 1e6;
    if (shifting->shift == shift || shifting->shift == last_shift)
      return false;
    last_shift = shift;
    last_gap = outcome.gap;
  }
  return false;
}

// A comparison changes only where its constant crosses a value of the other side.
static void fill_threshold(Worker *worker, const Version *version, const Node *site,
                           GArray *fillings) {
  const Node *parent = tree_parent(version->build.program, site);
  if (site->kind != NODE_INTEGER || parent->kind != NODE_BINARY ||
      parent->operation < OPERATOR_LESS || parent->operation > OPERATOR_GREATER_EQUAL)
    return;
  const Node *other = parent->children[parent->children[0] == site];
  Shifting shifting = {.from = UINT64_MAX};
  if (scalar_is_integer(other->type->scalar))
    run_shifted(worker, version, other, &shifting);
  for (uint64_t index = 0; index < MIN(shifting.count, MOST_SEEN); index++) {
    double seen = (double)shifting.rows[index].total;
    const double places[] = {seen - 1,
                             seen,
                             seen + 1,
                             10 * floor(seen / 10),
                             100 * floor(seen / 100),
                             100 * ceil(seen / 100)};
    for (size_t each = 0; each < G_N_ELEMENTS(places); each++) {
      Filling filling = {.site = site, .own = 1, .constant = places[each] - (double)site->integer};
      if (fabs(filling.constant) > 6)
        g_array_append_val(fillings, filling);
    }
  }
}

static void fill_sums(Worker *worker, const Version *version, const Node *site, Shifting *shifting,
                      GArray *fillings) {
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  if (!node_contains(version->build.program->initializer->body, site->id))
    tree_visible_variables(version->build.program, site, variables);
  for (guint index = variables->len; index-- > 0;)
    if (!scalar_is_integer(((const Variable *)variables->pdata[index])->type->scalar))
      g_ptr_array_remove_index(variables, index);
  g_ptr_array_set_size(variables, (gint)MIN(variables->len, LINEAR_MOST_TERMS - 1));
  shifting->variables = variables;
  run_shifted(worker, version, site, shifting);
  shifting->variables = NULL;
  LinearProblem problem = {shifting->rows, (uint32_t)MIN(shifting->count, LINEAR_MOST_ROWS),
                           variables->len + 1, shifting->is_unknown};
  LinearSum sums[LINEAR_MOST_SUMS];
  uint32_t count = logic_fit_sums(&worker->fitter, &problem, &worker->search->deadline, sums);
  worker->work += BRIEF_STEPS;
  for (uint32_t index = 0; index < count; index++) {
    Filling filling = {
        .site = site, .own = sums[index].factors[0], .constant = (double)sums[index].constant};
    for (guint term = 0; term < variables->len && filling.count < FILLING_MOST_TERMS; term++) {
      filling.variables[filling.count] = variables->pdata[term];
      filling.factors[filling.count] = sums[index].factors[term + 1];
      filling.count += sums[index].factors[term + 1] != 0;
    }
    g_array_append_val(fillings, filling);
  }
}

static bool is_site(const Program *program, const Node *node) {
  const Node *parent = tree_parent(program, node);
  if (!node_is_expression(node) || node->type->kind != TYPE_ARITHMETIC ||
      node->spelled == SPELLED_NOWHERE || node->kind == NODE_PART)
    return false;
  if (node->kind <= NODE_FLOATING)
    return true;
  bool is_second = parent->count > 1 && parent->children[0] != node;
  return parent->kind == NODE_DECLARE || parent->kind == NODE_RETURN || parent->kind == NODE_PART ||
         (is_second &&
          (parent->kind == NODE_ASSIGN || parent->kind == NODE_CALL || parent->kind == NODE_INDEX ||
           (parent->kind == NODE_BINARY && operator_compares(parent->operation))));
}

static int likeliest_first(const void *left, const void *right, void *costs) {
  float difference = ((float *)costs)[(*(const Node *const *)left)->id] -
                     ((float *)costs)[(*(const Node *const *)right)->id];
  return (difference > 0) - (difference < 0);
}

// The site may have been wrong every time, or only the last.
static bool fill_site(Worker *worker, const Version *version, const Node *site, bool with_sums,
                      GArray *fillings) {
  Shifting shifting = {0};
  bool is_solved = solve_shift(worker, version, site, &shifting);
  Filling filling = {.site = site, .own = 1, .constant = shifting.shift};
  if (!with_sums) {
    if (is_solved)
      g_array_append_val(fillings, filling);
    fill_threshold(worker, version, site, fillings);
    return false;
  }
  if (is_solved)
    fill_sums(worker, version, site, &shifting, fillings);
  shifting.shift = 0;
  run_shifted(worker, version, site, &shifting);
  shifting.from = shifting.count - 1;
  if (shifting.count < 2 || !solve_shift(worker, version, site, &shifting))
    return is_solved;
  fill_sums(worker, version, site, &shifting, fillings);
  return true;
}

void holes_fill(Worker *worker, Version *version, bool with_sums) {
  const Program *program = version->build.program;
  g_autoptr(GPtrArray) sites = g_ptr_array_new();
  g_autoptr(GArray) fillings = g_array_new(false, false, sizeof(Filling));
  g_array_append_vals(fillings, version->fillings, version->filling_count);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (isfinite(version->site_costs[id]) && is_site(program, node) &&
        (!with_sums || (scalar_is_integer(node->type->scalar) && !node_has_effects(node))))
      g_ptr_array_add(sites, (void *)node);
  }
  g_ptr_array_sort_with_data(sites, likeliest_first, version->site_costs);
  uint32_t summed = 0;
  for (guint index = 0; index < MIN(sites->len, MOST_SITES) && summed < MOST_SUMS &&
                        !deadline_passed(&worker->search->deadline);
       index++)
    summed += fill_site(worker, version, sites->pdata[index], with_sums, fillings);
  // What Z3 answers depends on what it was asked before, and so would on the threads.
  g_clear_pointer(&worker->fitter, logic_fitter_free);
  version->filling_count = fillings->len;
  version->fillings = arena_copy(version->arena, fillings->data, fillings->len * sizeof(Filling));
}
