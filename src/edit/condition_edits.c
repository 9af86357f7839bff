// Edits of conditions, and the conditions that other edits may add.
#include "edit/generator.h"

#include <math.h>

static bool shares_variable(const Node *node, const Node *near) {
  if (node->kind == NODE_VARIABLE)
    return mentions(near, node->variable);
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && shares_variable(node->children[index], near))
      return true;
  return false;
}

typedef struct {
  Generator *generator;
  EditKind kind;
  UseCondition *use;
  const void *context;
} Comparing;

static void use_in_family(const Comparing *comparing, const Node *condition) {
  Generator *generator = comparing->generator;
  generator->condition = condition;
  comparing->use(generator, BUILD(generator, KIND(PROBE), condition), comparing->context);
  generator->condition = NULL;
}

static void compare_terms(const Comparing *comparing, const Node *left, const Node *right,
                          double cost) {
  static const double costs[] = {
      [OPERATOR_EQUAL] = 0,      [OPERATOR_NOT_EQUAL] = 0.1,  [OPERATOR_LESS] = 0.15,
      [OPERATOR_GREATER] = 0.05, [OPERATOR_LESS_EQUAL] = 0.5, [OPERATOR_GREATER_EQUAL] = 0.4};
  Generator *generator = comparing->generator;
  for (Operator operation = OPERATOR_LESS; operation <= OPERATOR_NOT_EQUAL; operation++) {
    // An equality with an arbitrary number is how a patch would single out one test.
    bool singles_out = operation >= OPERATOR_EQUAL && right->kind == NODE_INTEGER &&
                       (right->integer > 1 || right->integer < -1) &&
                       !is_character(generator, right) && !is_named(generator, right);
    if (!singles_out && wants(generator, comparing->kind, cost + costs[operation]))
      use_in_family(comparing, build_binary(generator, operation, left, right));
  }
}

static void compare_with_constants(const Comparing *comparing, const Scope *scope, const Node *left,
                                   double cost) {
  static const char usual[] = "\n ";
  Generator *generator = comparing->generator;
  bool is_text = is_character(generator, left);
  for (guint index = 0; index < scope->constants->len; index++) {
    Term term = TERM(scope->constants, index);
    bool is_zero = term.node->kind == NODE_INTEGER && !term.node->integer;
    bool suits = is_zero || is_text == is_character(generator, term.node);
    compare_terms(comparing, left, term.node,
                  cost + (is_text ? 0.5 : 1) * term.cost + (suits ? 0 : 2));
  }
  for (size_t index = 0; is_text && index + 1 < sizeof usual; index++)
    compare_terms(comparing, left, build_character(generator, usual[index]), cost + 0.7);
  // A loop that runs away is often one that reads past the end of the input.
  for (Operator operation = OPERATOR_EQUAL;
       is_text && left->kind == NODE_VARIABLE && operation <= OPERATOR_NOT_EQUAL; operation++)
    if (wants(generator, comparing->kind, cost + (generator->evidence->fault ? -2.5 : 0.5)) &&
        includes(generator, "stdio.h"))
      use_in_family(comparing,
                    build_binary(generator, operation, left, build_named(generator, "EOF", -1)));
}

// The tests that the function already makes, which a forgotten case often repeats.
static void reuse_conditions(const Comparing *comparing, const Scope *scope, double extra) {
  Generator *generator = comparing->generator;
  const Node *body = tree_function_of(generator->program, generator->site->id)->body;
  for (NodeId id = body->id; id <= body->last; id++) {
    const Node *node = generator->program->nodes[id];
    if (!node_is_expression(node) || node->spelled == SPELLED_NOWHERE || node == generator->site ||
        !is_condition(generator, node) || node->last - node->id < 3 || node_has_effects(node))
      continue;
    if (wants(generator, comparing->kind, extra + 1.2) && scope_allows(scope, node))
      use_in_family(comparing, node);
    if (wants(generator, comparing->kind, extra + 1.8) && scope_allows(scope, node))
      use_in_family(comparing, build_negation(generator, node));
  }
}

void each_condition(Generator *generator, EditKind kind, double extra, const Node *near,
                    UseCondition *use, const void *context) {
  each_graft(generator, DONOR_CONDITION, extra + 0.5 * (kind != EDIT_CONDITION) + 0.7, use,
             context);
  if (!may_want(generator, kind, extra - 2.5))
    return;
  const Comparing comparing = {generator, kind, use, context};
  const Scope *scope = scope_at_site(generator);
  generator->family_count++;
  reuse_conditions(&comparing, scope, extra);
  for (guint first = 0; first < scope->values->len; first++) {
    Term left = TERM(scope->values, first);
    double cost = extra + left.cost + (near && !shares_variable(left.node, near) ? 0.4 : 0);
    if (!left.node->type->scalar || !may_want(generator, kind, cost - 2.5))
      continue;
    if (left.node->type->kind == TYPE_POINTER) {
      if (wants(generator, kind, cost))
        use_in_family(&comparing, left.node);
      if (wants(generator, kind, cost + 0.2))
        use_in_family(&comparing, build_negation(generator, left.node));
      continue;
    }
    compare_with_constants(&comparing, scope, left.node, cost);
    for (guint second = first + 1; second < scope->values->len; second++) {
      Term right = TERM(scope->values, second);
      if (right.node->type->kind == TYPE_ARITHMETIC)
        compare_terms(&comparing, left.node, right.node,
                      cost + 0.3 + right.cost +
                          1.5 * !type_same(left.node->type, right.node->type));
    }
  }
}

typedef struct {
  Operator operation;
  bool comes_first;
} Joining;

static void join(Generator *generator, const Node *condition, const void *context) {
  const Joining *joining = context;
  const Node *own = generator->site;
  offer_replacement(generator, build_binary(generator, joining->operation,
                                            joining->comes_first ? condition : own,
                                            joining->comes_first ? own : condition));
}

static bool is_junction(const Node *node) {
  return node->kind == NODE_BINARY &&
         (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR);
}

static void add_case(Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  // A test that protects an access must come before it.
  const Diag *fault = generator->evidence->fault;
  bool protects = fault && diag_class(fault->kind) == DIAG_CLASS_UNDEFINED &&
                  span_contains(node->span, fault->span);
  for (Operator operation = OPERATOR_AND; operation <= OPERATOR_OR; operation++) {
    if (is_junction(parent) && parent->operation == operation)
      continue;
    double cost = (is_junction(parent) ? 1 : 0) + (operation == OPERATOR_OR ? 0.2 : 0) - protects;
    each_condition(generator, EDIT_CONDITION, cost, node, join, &(Joining){operation, protects});
  }
  if (!is_junction(node) && !node_has_effects(node))
    each_condition(generator, EDIT_CONDITION, 0.8, node, use_as_replacement, NULL);
}

// Every `&&` of a run of them for `||`, or the reverse.
static const Node *flip_all(Generator *generator, const Node *node, Operator from,
                            GArray *changes) {
  if (node->kind != NODE_BINARY || node->operation != from || !node->token.file)
    return node;
  Operator to = from == OPERATOR_AND ? OPERATOR_OR : OPERATOR_AND;
  Change text = writing(node->token, operator_spelling(to));
  g_array_append_val(changes, text);
  const Node *left = flip_all(generator, node->children[0], from, changes);
  return build_binary(generator, to, left, flip_all(generator, node->children[1], from, changes));
}

static void edit_junction(Generator *generator, const Node *node) {
  Operator other = node->operation == OPERATOR_AND ? OPERATOR_OR : OPERATOR_AND;
  const Node *left = node->children[0];
  const Node *right = node->children[1];
  if (wants(generator, EDIT_LOGIC, 0.2))
    offer_replacement(generator, build_binary(generator, other, left, right));
  bool is_run = is_junction(left) && left->operation == node->operation;
  if (is_run && !is_junction(parent_of(generator, node)) && wants(generator, EDIT_LOGIC, 0.1)) {
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    Change whole = overlaying(node, flip_all(generator, node, node->operation, changes));
    g_array_append_val(changes, whole);
    offer_together(generator, changes, 0);
  }
  for (int side = 0; side < 2; side++)
    if (wants(generator, EDIT_EXTRA_OPERAND,
              0.3 + 0.05 * (node->children[!side]->last - node->children[!side]->id)))
      offer_replacement(generator, node->children[side]);
  if (generator->evidence->fault && wants(generator, EDIT_ORDER, -1))
    OFFER(generator, replacing(left, build_copy(generator, right)),
          replacing(right, build_copy(generator, left)));
}

// What mathematics or another language would mean: `a < b < c`, `x == 1 || 2`, `=` as a test.
static void mend_idiom(Generator *generator, const Node *node) {
  const Node *left = node->children[0];
  const Node *right = node->children[1];
  bool left_compares = left->kind == NODE_BINARY && operator_compares(left->operation);
  bool is_tested = is_condition(generator, node);
  if (node->kind == NODE_ASSIGN && !node->operation && is_tested) {
    if (wants(generator, EDIT_EQUALITY, 2.0 * node_has_effects(right)))
      offer_replacement(generator, build_binary(generator, OPERATOR_EQUAL, left, right));
    if (right->kind == NODE_BINARY && operator_compares(right->operation) &&
        wants(generator, EDIT_PRECEDENCE, -2.5))
      offer_replacement(generator,
                        build_binary(generator, right->operation,
                                     build_operator(generator, NODE_ASSIGN, OPERATOR_NONE, left,
                                                    right->children[0]),
                                     right->children[1]));
  }
  if (node->kind != NODE_BINARY)
    return;
  if (node->operation == OPERATOR_EQUAL && parent_of(generator, node)->kind == NODE_EVALUATE &&
      wants(generator, EDIT_EQUALITY, -0.5))
    offer_replacement(generator,
                      build_operator(generator, NODE_ASSIGN, OPERATOR_NONE, left, right));
  bool divides = left->kind == NODE_BINARY && left->operation == OPERATOR_DIVIDE &&
                 right->kind == NODE_BINARY && right->operation == OPERATOR_DIVIDE;
  if (divides && operator_compares(node->operation) && wants(generator, EDIT_EXPRESSION, -1.5))
    offer_replacement(generator, build_binary(generator, node->operation,
                                              build_binary(generator, OPERATOR_MULTIPLY,
                                                           left->children[0], right->children[1]),
                                              build_binary(generator, OPERATOR_MULTIPLY,
                                                           right->children[0], left->children[1])));
  if (is_tested && node->operation == OPERATOR_COMMA && wants(generator, EDIT_LOGIC, -1))
    offer_replacement(generator, build_binary(generator, OPERATOR_AND, left, right));
  if (left_compares && operator_compares(node->operation) && wants(generator, EDIT_LOGIC, -2))
    offer_replacement(generator, build_binary(generator, OPERATOR_AND, left,
                                              build_binary(generator, node->operation,
                                                           left->children[1], right)));
  if (left_compares && is_junction(node) && !right->count && wants(generator, EDIT_LOGIC, -1))
    offer_replacement(generator, build_binary(generator, node->operation, left,
                                              build_binary(generator, left->operation,
                                                           left->children[0], right)));
  if (is_tested && node->operation >= OPERATOR_BIT_AND && node->operation <= OPERATOR_BIT_OR &&
      wants(generator, EDIT_LOGIC, -0.5))
    offer_replacement(generator,
                      build_binary(generator,
                                   node->operation == OPERATOR_BIT_OR ? OPERATOR_OR : OPERATOR_AND,
                                   left, right));
}

// A value that is tested bare where it should be compared.
static void compare_bare(Generator *generator, const Node *node) {
  const Scope *scope = scope_at_site(generator);
  for (guint index = 0; index < scope->constants->len; index++) {
    Term term = TERM(scope->constants, index);
    for (Operator operation = OPERATOR_LESS; operation <= OPERATOR_NOT_EQUAL; operation++)
      if (wants(generator, EDIT_COMPARISON,
                term.cost +
                    (operation == OPERATOR_GREATER || operation == OPERATOR_EQUAL ? 1.2 : 2.2)))
        offer_replacement(generator, build_binary(generator, operation, node, term.node));
  }
}

void edit_condition(Generator *generator, const Node *node) {
  bool is_plain = node->spelled != SPELLED_AS_MACRO;
  if (is_plain && (node->kind == NODE_BINARY || node->kind == NODE_ASSIGN))
    mend_idiom(generator, node);
  if (is_plain && is_junction(node))
    edit_junction(generator, node);
  bool compares = node->kind == NODE_BINARY && operator_compares(node->operation);
  if (!is_condition(generator, node) && !is_junction(node) && !compares)
    return;
  if (!compares && wants(generator, EDIT_LOGIC, is_junction(node) ? 2 : 0.8))
    offer_replacement(generator, build_negation(generator, node));
  if (!compares && !is_junction(node) && node->kind != NODE_UNARY &&
      may_want(generator, EDIT_COMPARISON, 1))
    compare_bare(generator, node);
  each_graft(generator, DONOR_CONDITION, 0, use_as_replacement, NULL);
  add_case(generator, node);
}
