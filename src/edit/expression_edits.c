// Edits of expressions that calculate: operators, variables, operands and their order.
#include "edit/generator.h"

#include <math.h>

// The same change of operator all through an `if` chain.
static void offer_across_chain(Generator *generator, const Node *node, Operator operation) {
  const Node *chain = chain_of(generator, node);
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  NodeId end = 0;
  for (NodeId id = chain->id; id <= chain->last; id++) {
    const Node *other = generator->program->nodes[id];
    if (id <= end || other->kind != node->kind || other->operation != node->operation ||
        other->spelled != SPELLED_PLAINLY || node_is_loop(statement_of(generator, other)))
      continue;
    if (id < node->id && isfinite(generator->request->site_costs[id]))
      return;
    Change change = replacing(
        other, build_binary(generator, operation, other->children[0], other->children[1]));
    g_array_append_val(changes, change);
    end = other->last;
  }
  if (!node_is_loop(statement_of(generator, node)))
    offer_together(generator, changes, chain->kind == NODE_IF ? 0.1 : 0.6);
}

// Which variables it names, whatever their order.
static uint64_t variables_of(const Node *node) {
  uint64_t sum = node->kind == NODE_VARIABLE
                     ? (uint64_t)node->variable->span.begin * node->variable->span.end
                     : 1;
  for (uint32_t index = 0; index < node->count; index++)
    sum += node->children[index] ? variables_of(node->children[index]) : 0;
  return sum;
}

// `a + b < c || b + c < a || c + a < b`: cases that mirror each other are wrong in the same way.
static void offer_across_mirrors(Generator *generator, const Node *node, Operator operation) {
  const Node *test = node_condition(statement_of(generator, node));
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  for (NodeId id = test ? test->id : 1; test && id <= test->last; id++) {
    const Node *other = generator->program->nodes[id];
    if (other->kind != NODE_BINARY || other->operation != node->operation ||
        other->spelled != SPELLED_PLAINLY || variables_of(other) != variables_of(node))
      continue;
    if (id < node->id)
      return;
    Change change = replacing(
        other, build_binary(generator, operation, other->children[0], other->children[1]));
    g_array_append_val(changes, change);
  }
  offer_together(generator, changes, -0.8);
}

static double comparison_cost(Operator from, Operator to) {
  bool from_order = from <= OPERATOR_GREATER_EQUAL;
  bool to_order = to <= OPERATOR_GREATER_EQUAL;
  if (from_order && to_order) {
    bool keeps_direction = (from <= OPERATOR_LESS_EQUAL) == (to <= OPERATOR_LESS_EQUAL);
    bool keeps_strictness = (from - to) % 2 == 0;
    return keeps_direction ? 0 : keeps_strictness ? 0.9 : 1.3;
  }
  if (from_order)
    return 2.2;
  bool keeps_equal =
      (to == OPERATOR_LESS_EQUAL || to == OPERATOR_GREATER_EQUAL) == (from == OPERATOR_EQUAL);
  return !to_order ? 1.0 : keeps_equal ? 0.8 : 2.0;
}

// A loop that counts up wants a test that the counter is still below something.
static double heading_cost(const Generator *generator, const Node *node, Operator operation) {
  const Node *statement = statement_of(generator, node);
  int direction = loop_direction(statement, node->children[0]);
  bool is_against =
      operation == OPERATOR_EQUAL || (operation <= OPERATOR_GREATER_EQUAL &&
                                      (operation <= OPERATOR_LESS_EQUAL) != (direction > 0));
  return direction && is_against ? 3.5 : 0;
}

static double arithmetic_cost(Operator from, Operator to) {
  if (from == to)
    return INFINITY;
  bool from_bits = from > OPERATOR_SUBTRACT;
  bool to_bits = to > OPERATOR_SUBTRACT;
  if (from_bits != to_bits)
    return from_bits ? 1.5 : 4;
  bool from_sum = from == OPERATOR_ADD || from == OPERATOR_SUBTRACT;
  bool to_sum = to == OPERATOR_ADD || to == OPERATOR_SUBTRACT;
  return from_sum == to_sum ? (from_sum ? 0 : 0.5) : 1.5;
}

static bool is_arithmetic(Operator operation) {
  return operation >= OPERATOR_MULTIPLY && operation <= OPERATOR_BIT_OR &&
         !operator_compares(operation);
}

static void change_operator(Generator *generator, const Node *node) {
  const Node *left = node->children[0];
  const Node *right = node->children[1];
  Operator from = node->operation;
  for (Operator to = OPERATOR_MULTIPLY; to <= OPERATOR_BIT_OR; to++) {
    if (operator_compares(from) && operator_compares(to) && to != from &&
        wants(generator, EDIT_COMPARISON,
              comparison_cost(from, to) + heading_cost(generator, node, to))) {
      offer_replacement(generator, build_binary(generator, to, left, right));
      offer_across_chain(generator, node, to);
      offer_across_mirrors(generator, node, to);
    }
    double cost = from                 ? arithmetic_cost(from, to)
                  : to == OPERATOR_ADD ? -0.2
                                       : 1.8 + arithmetic_cost(OPERATOR_ADD, to);
    if ((is_arithmetic(from) || !from) && is_arithmetic(to) &&
        wants(generator, EDIT_OPERATOR, cost))
      offer_replacement(generator, build_operator(generator, node->kind, to, left, right));
  }
  if (node->kind == NODE_ASSIGN && from && wants(generator, EDIT_OPERATOR, 0.6))
    offer_replacement(generator,
                      build_operator(generator, NODE_ASSIGN, OPERATOR_NONE, left, right));
}

static void change_step(Generator *generator, const Node *node) {
  const Node *target = node->children[0];
  Operator other = node->operation == OPERATOR_ADD ? OPERATOR_SUBTRACT : OPERATOR_ADD;
  const Node *parent = parent_of(generator, node);
  const Node *test = parent->kind == NODE_FOR ? parent->children[1] : NULL;
  bool suits_test = test && test->kind == NODE_BINARY && operator_compares(test->operation) &&
                    test->operation <= OPERATOR_GREATER_EQUAL &&
                    node_same(test->children[0], target) &&
                    heading_cost(generator, test, test->operation) == 0;
  if (wants(generator, EDIT_OPERATOR, suits_test ? 3.5 : parent->kind == NODE_INDEX ? 1 : 0))
    offer_replacement(generator, build_operator(generator, node->kind, other, target, NULL));
  if (wants(generator, EDIT_CONSTANT, 2.5))
    offer_replacement(generator, build_operator(generator, NODE_ASSIGN, node->operation, target,
                                                build_integer(generator, 2)));
  if (parent->kind == NODE_EVALUATE || parent->kind == NODE_FOR)
    return;
  NodeKind kind = node->kind == NODE_PREFIX ? NODE_POSTFIX : NODE_PREFIX;
  if (wants(generator, EDIT_ORDER, -0.5))
    offer_replacement(generator, build_operator(generator, kind, node->operation, target, NULL));
  if (wants(generator, EDIT_OPERATOR, 0.5))
    offer_replacement(generator,
                      build_shifted(generator, target, node->operation == OPERATOR_ADD ? 1 : -1));
}

// (a x b) y c and a x (b y c) for one another.
static void regroup(Generator *generator, const Node *node) {
  for (int side = 0; side < 2; side++) {
    const Node *inner = node->children[side];
    if (node->kind != NODE_BINARY || inner->kind != NODE_BINARY)
      continue;
    bool is_alike = inner->operation == node->operation && node->operation != OPERATOR_SUBTRACT &&
                    node->operation != OPERATOR_DIVIDE;
    bool was_chosen = inner->outer.begin != inner->span.begin;
    bool mixes = is_arithmetic(inner->operation) != is_arithmetic(node->operation) ||
                 operator_compares(inner->operation) != operator_compares(node->operation);
    bool is_trap = node->operation >= OPERATOR_BIT_AND && node->operation <= OPERATOR_BIT_OR;
    if (is_alike || !wants(generator, EDIT_PRECEDENCE, was_chosen + (mixes && !is_trap ? 5 : 0.5)))
      continue;
    const Node *middle = inner->children[!side];
    const Node *joined =
        build_operator(generator, node->kind, node->operation, side ? node->children[0] : middle,
                       side ? middle : node->children[1]);
    offer_replacement(generator, build_operator(generator, inner->kind, inner->operation,
                                                side ? joined : inner->children[0],
                                                side ? inner->children[1] : joined));
  }
}

static const Node *build_cast(Generator *generator, Scalar scalar, const Node *operand) {
  return BUILD(generator, ((Node){.kind = NODE_CAST, .type = type_of_scalar(scalar)}), operand);
}

static void widen(Generator *generator, const Node *node) {
  const Node *left = node->children[0];
  const Node *right = node->children[1];
  if (!scalar_is_integer(node->type->scalar) || node->kind != NODE_BINARY)
    return;
  if (node->operation == OPERATOR_DIVIDE && wants(generator, EDIT_TYPE, 0)) {
    if (right->kind == NODE_INTEGER && right->spelled == SPELLED_PLAINLY)
      OFFER(generator, replacing(right, build_floating(generator, (double)right->integer)));
    else
      OFFER(generator, replacing(left, build_cast(generator, SCALAR_F64, left)));
  }
  if (has_fault(generator, DIAG_OVERFLOW) && node->type->scalar == SCALAR_I32 &&
      span_contains(generator->evidence->fault->span, node->span) &&
      wants(generator, EDIT_TYPE, -1))
    OFFER(generator, replacing(left, build_cast(generator, SCALAR_I64, left)));
}

static void swap_children(Generator *generator, const Node *node, uint32_t first, double cost) {
  for (uint32_t left = first; left < MIN(node->count, 8); left++) {
    for (uint32_t right = left + 1; right < MIN(node->count, 8); right++) {
      const Node *one = node->children[left];
      const Node *other = node->children[right];
      if (one && other && type_same(node_value_type(one), node_value_type(other)) &&
          !node_same(one, other) && wants(generator, EDIT_ORDER, cost))
        OFFER(generator, replacing(one, build_copy(generator, other)),
              replacing(other, build_copy(generator, one)));
    }
  }
}

// One argument goes two or more places back, past others of its type.
static void move_argument(Generator *generator, const Node *call, double cost) {
  enum { MOST = 8 };
  for (uint32_t from = 3; from < MIN(call->count, MOST) && wants(generator, EDIT_ORDER, cost);
       from++) {
    const Node *moved = call->children[from];
    Change changes[MOST];
    for (uint32_t to = from - 1;
         to && type_same(node_value_type(call->children[to]), node_value_type(moved)); to--) {
      changes[from - to - 1] =
          replacing(call->children[to + 1], build_copy(generator, call->children[to]));
      changes[from - to] = replacing(call->children[to], build_copy(generator, moved));
      if (from - to > 1)
        offer(generator, changes, from - to + 1);
    }
  }
}

static void edit_binary(Generator *generator, const Node *node) {
  Operator operation = node->operation;
  change_operator(generator, node);
  regroup(generator, node);
  widen(generator, node);
  if (node->kind == NODE_ASSIGN ? !operation
                                : operation == OPERATOR_SUBTRACT || operation == OPERATOR_DIVIDE ||
                                      operation == OPERATOR_REMAINDER)
    swap_children(generator, node, 0, 0.1);
  for (int side = 0; node->kind == NODE_BINARY && is_arithmetic(operation) && side < 2; side++) {
    const Node *dropped = node->children[!side];
    bool is_one = dropped->kind == NODE_INTEGER && dropped->integer == 1;
    if (wants(generator, is_one ? EDIT_OFF_BY_ONE : EDIT_EXTRA_OPERAND,
              is_one ? -0.9
                     : (dropped->kind == NODE_INTEGER ? 0 : 0.5) +
                           0.15 * (dropped->last - dropped->id) +
                           (node->children[side]->kind == NODE_INTEGER)))
      offer_replacement(generator, node->children[side]);
  }
}

// Every use of the variable in the statement, or in a loop's header.
static void offer_renaming(Generator *generator, const Node *node, const Node *replacement) {
  const Node *statement = statement_of(generator, node);
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  for (NodeId id = statement->id; id <= statement->last; id++) {
    Change change = replacing(generator->program->nodes[id], replacement);
    if (!node_same(change.target, node) || statement_of(generator, change.target) != statement ||
        change.target->spelled != SPELLED_PLAINLY)
      continue;
    if (id < node->id)
      return;
    g_array_append_val(changes, change);
  }
  offer_together(generator, changes, node_is_loop(statement) ? 1.5 : 0.3);
}

static double mismatch_cost(const Type *from, const Type *to) {
  if (type_same(from, to))
    return 0;
  if (from->kind == TYPE_ARITHMETIC && to->kind == TYPE_ARITHMETIC)
    return scalar_is_floating(from->scalar) == scalar_is_floating(to->scalar) ? 1 : 2;
  const Type *first = from->decayed ? from->decayed : from;
  return type_same(first, to->decayed ? to->decayed : to) ? 0.3 : INFINITY;
}

// What else the function puts in the node's place in an expression that is otherwise the same: the
// other indices of that array, say. People repeat themselves, so those are the likely ones.
static void find_stand_ins(const Generator *generator, const Node *node, GPtrArray *stand_ins) {
  const Node *parent = parent_of(generator, node);
  const Node *body = tree_function_of(generator->program, node->id)->body;
  uint32_t side = parent->children[0] != node;
  for (NodeId id = body->id; parent->count == 2 && node_is_expression(parent) && id <= body->last;
       id++) {
    const Node *other = generator->program->nodes[id];
    bool is_alike = other->operation == parent->operation ||
                    (operator_compares(other->operation) && operator_compares(parent->operation));
    if (other != parent && other->kind == parent->kind && other->count == 2 && is_alike &&
        node_same(other->children[!side], parent->children[!side]))
      g_ptr_array_add(stand_ins, (void *)other->children[side]);
  }
}

static bool is_among(const GPtrArray *nodes, const Node *node) {
  for (guint index = 0; index < nodes->len; index++)
    if (node_same(nodes->pdata[index], node))
      return true;
  return false;
}

// An index that should have been looked up in an array.
static void look_up(Generator *generator, const Node *node, Term array) {
  const Type *element = array.node->type->target;
  if (node->kind == NODE_VARIABLE && element && element->kind == TYPE_ARITHMETIC &&
      scalar_is_integer(node->type->scalar) && wants(generator, EDIT_VARIABLE, 1.6 + array.cost))
    offer_replacement(generator, BUILD(generator, KIND(INDEX), array.node, node));
}

static void substitute_term(Generator *generator, const Node *node) {
  bool is_variable = node->kind == NODE_VARIABLE;
  bool is_constant = node->kind == NODE_INTEGER || node->kind == NODE_FLOATING;
  double base = is_variable ? 0 : is_constant ? 0.7 : 1.5 + 0.2 * (node->last - node->id);
  bool written = is_written(generator, node);
  if (!may_want(generator, EDIT_VARIABLE, base - 0.6))
    return;
  g_autoptr(GPtrArray) stand_ins = g_ptr_array_new();
  find_stand_ins(generator, node, stand_ins);
  base += is_among(stand_ins, node) ? 0.3 : 0;
  const Scope *scope = scope_at_site(generator);
  for (guint index = 0; index < scope->values->len; index++) {
    Term term = TERM(scope->values, index);
    double cost = base + term.cost + mismatch_cost(node->type, term.node->type) + 0.7 * written +
                  (term.node->kind == NODE_VARIABLE ? 0 : 0.6) +
                  (is_among(stand_ins, term.node) ? -0.6 : 0.2);
    if (!written)
      look_up(generator, node, term);
    if (!wants(generator, EDIT_VARIABLE, cost) || node_same(term.node, node) ||
        (node_contains(term.node, node->id) && term.node->count))
      continue;
    offer_replacement(generator, term.node);
    if (is_variable)
      offer_renaming(generator, node, term.node);
  }
  for (guint index = 0; !is_constant && !written && node->type->kind == TYPE_ARITHMETIC &&
                        index < scope->constants->len;
       index++)
    if (wants(generator, EDIT_VARIABLE, base + 2.2 + TERM(scope->constants, index).cost))
      offer_replacement(generator, TERM(scope->constants, index).node);
}

static void change_member(Generator *generator, const Node *node) {
  const Type *holder = node->children[0]->type;
  holder = type_is_record(holder) ? holder : holder->target;
  for (uint32_t index = 0; node->token.file && index < holder->count; index++) {
    Node model = {.kind = NODE_MEMBER, .field = &holder->fields[index]};
    if (model.field != node->field && model.field->name[0] &&
        wants(generator, EDIT_VARIABLE, mismatch_cost(node->type, model.field->type)))
      OFFER(generator, writing(node->token, model.field->name),
            overlaying(node, BUILD(generator, model, node->children[0])));
  }
}

static void change_rounding(Generator *generator, const Node *node) {
  static const char *const names[] = {"floor", "ceil", "round", NULL};
  for (size_t index = 0;
       !node->function->body && g_strv_contains(names, node->function->name) && names[index];
       index++)
    if (!g_str_equal(names[index], node->function->name) && wants(generator, EDIT_FUNCTION, -1.5))
      OFFER(generator, writing(node->span, names[index]));
}

static bool truncates(const Node *call) {
  const Function *callee = node_callee(call);
  return callee && !callee->body && g_str_equal(callee->name, "abs") && call->count == 2 &&
         call->children[0]->spelled == SPELLED_PLAINLY &&
         scalar_is_floating(call->children[1]->type->scalar);
}

// `abs` of a floating value, wherever the program takes one; the first such call offers them all.
static void keep_fractions(Generator *generator, const Node *node) {
  const Program *program = generator->program;
  if (!truncates(parent_of(generator, node)) || !wants(generator, EDIT_FUNCTION, -3))
    return;
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  for (NodeId id = 1; id < program->node_count; id++) {
    if (!truncates(program->nodes[id]))
      continue;
    if (id + 1 < node->id && isfinite(generator->request->site_costs[id]))
      return;
    Change change = writing(program->nodes[id]->children[0]->span, "fabs");
    g_array_append_val(changes, change);
  }
  offer(generator, (Change *)changes->data, changes->len);
}

static void change_function(Generator *generator, const Node *node) {
  change_rounding(generator, node);
  keep_fractions(generator, node);
  const Program *program = generator->program;
  const Type *type = node->function->type;
  for (uint32_t index = 0; index < program->function_count; index++) {
    Node model = {.kind = NODE_FUNCTION, .function = program->functions[index]};
    const Type *other = model.function->type;
    if (model.function != node->function && model.function != program->initializer &&
        !model.function->body == !node->function->body && other->count == type->count &&
        !other->is_variadic && type_same(other->target, type->target) &&
        wants(generator, EDIT_FUNCTION, 0))
      offer_replacement(generator, build(generator, model, NULL, 0));
  }
}

// Whether a change to its value is not just as well made to a sum around it.
static bool is_whole_number(const Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  bool is_addend = parent->kind == NODE_BINARY &&
                   (parent->operation == OPERATOR_ADD || parent->operation == OPERATOR_SUBTRACT);
  return node->type->kind == TYPE_ARITHMETIC && !is_addend && !is_written(generator, node) &&
         parent->kind != NODE_EVALUATE && !is_condition(generator, node) &&
         !(parent->kind == NODE_FOR && parent->children[2] == node) && node->kind != NODE_PART &&
         !(parent->kind == NODE_BINARY && parent->operation == OPERATOR_COMMA);
}

static void shift_by_one(Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  bool ends_in_constant =
      node->kind == NODE_BINARY && node->children[1]->kind == NODE_INTEGER &&
      (node->operation == OPERATOR_ADD || node->operation == OPERATOR_SUBTRACT) &&
      node->children[1]->spelled == SPELLED_PLAINLY;
  bool is_left_side = parent->kind == NODE_BINARY && operator_compares(parent->operation) &&
                      parent->children[0] == node;
  bool is_factor = parent->kind == NODE_BINARY && !operator_compares(parent->operation);
  double cost = 0.2 + 1.2 * is_left_side + 0.8 * is_factor + scalar_is_floating(node->type->scalar);
  if (ends_in_constant || (node->kind == NODE_INTEGER && node->spelled != SPELLED_AS_MACRO))
    return;
  for (int amount = -2; amount <= 2; amount++)
    if (amount && wants(generator, EDIT_OFF_BY_ONE, cost + 2.5 * (amount % 2 == 0)))
      offer_replacement(generator, build_shifted(generator, node, amount));
}

// A forgotten operand: `sum` for `sum / count`.
static void add_operand(Generator *generator, const Node *node) {
  static const double costs[] = {[OPERATOR_ADD] = 0.3,
                                 [OPERATOR_SUBTRACT] = 0.3,
                                 [OPERATOR_MULTIPLY] = 1,
                                 [OPERATOR_DIVIDE] = 1,
                                 [OPERATOR_REMAINDER] = 1.3};
  if (!may_want(generator, EDIT_EXPRESSION, 0))
    return;
  if (wants(generator, EDIT_EXPRESSION, 0))
    offer_replacement(generator,
                      build_operator(generator, NODE_UNARY, OPERATOR_NEGATE, node, NULL));
  const Scope *scope = scope_at_site(generator);
  for (guint index = 0; index < scope->values->len + scope->constants->len; index++) {
    bool is_value = index < scope->values->len;
    Term term =
        is_value ? TERM(scope->values, index) : TERM(scope->constants, index - scope->values->len);
    if (term.node->type->kind != TYPE_ARITHMETIC ||
        (term.node->kind == NODE_INTEGER && term.node->integer < 2))
      continue;
    for (Operator operation = OPERATOR_MULTIPLY; operation <= OPERATOR_SUBTRACT; operation++)
      if (wants(generator, EDIT_EXPRESSION, costs[operation] + term.cost - 0.6 * !is_value))
        offer_replacement(generator, build_binary(generator, operation, node, term.node));
    if (wants(generator, EDIT_EXPRESSION, 1.5 + term.cost))
      offer_replacement(generator, build_binary(generator, OPERATOR_SUBTRACT, term.node, node));
  }
}

static void take_magnitude(Generator *generator, const Node *node) {
  bool is_difference = node->kind == NODE_BINARY && node->operation == OPERATOR_SUBTRACT;
  NodeKind holder = parent_of(generator, node)->kind;
  bool is_result = node->kind == NODE_BINARY && node->operation <= OPERATOR_DIVIDE &&
                   (holder == NODE_ASSIGN || holder == NODE_DECLARE || holder == NODE_CALL);
  if (!(is_difference || is_result) || !wants(generator, EDIT_EXPRESSION, is_difference ? -0.5 : 0))
    return;
  const char *name = scalar_is_floating(node->type->scalar) ? "fabs"
                     : node->type->size > 4                 ? "llabs"
                                                            : "abs";
  const Node *call = build_call(generator, name, node);
  if (call) {
    offer_replacement(generator, call);
    return;
  }
  Scalar scalar = node->type->scalar;
  const char *header = scalar_is_floating(scalar) ? "math.h" : "stdlib.h";
  // The program has no such function to call yet, but a choice does the same.
  const Node *zero = build_integer(generator, 0);
  const Node *choice =
      BUILD(generator, KIND(CONDITIONAL), build_binary(generator, OPERATOR_GREATER, node, zero),
            node, build_binary(generator, OPERATOR_SUBTRACT, zero, node));
  if (!includes(generator, header) && !may_include(generator)) {
    offer_replacement(generator, node_has_effects(node) ? NULL : choice);
    return;
  }
  bool is_same = !node_has_effects(node) && node->spelled == SPELLED_PLAINLY &&
                 (scalar == SCALAR_I32 || scalar == SCALAR_I64 || scalar == SCALAR_F64);
  Change changes[4] = {writing((Span){node->span.file, node->span.begin, node->span.begin},
                               arena_printf(generator->out, "%s(", name)),
                       writing((Span){node->span.file, node->span.end, node->span.end}, ")")};
  uint32_t count = 2;
  if (is_same)
    changes[count++] = overlaying(node, choice);
  if (!includes(generator, header))
    changes[count++] = including(generator, header);
  offer(generator, changes, count);
}

static void edit_shape(Generator *generator, const Node *node) {
  const Node *first = node->count ? node->children[0] : NULL;
  switch (node->kind) {
  case NODE_BINARY:
  case NODE_ASSIGN:
    edit_binary(generator, node);
    break;
  case NODE_PREFIX:
  case NODE_POSTFIX:
    change_step(generator, node);
    break;
  case NODE_UNARY:
  case NODE_CAST:
    if (node->operation != OPERATOR_NOT && wants(generator, EDIT_EXTRA_OPERAND, 0.3))
      offer_replacement(generator, first);
    break;
  case NODE_CONDITIONAL:
    swap_children(generator, node, 1, 0);
    break;
  case NODE_CALL:
    swap_children(generator, node, 1,
                  is_print(node)                 ? -0.7
                  : reads_input(generator, node) ? 1.8
                                                 : 0);
    move_argument(generator, node, 1.2);
    if (node->count == 2 && !is_print(node) && wants(generator, EDIT_EXTRA_OPERAND, 1.5))
      offer_replacement(generator, node->children[1]);
    break;
  case NODE_INDEX:
    if (node->type->scalar && wants(generator, EDIT_EXTRA_OPERAND, 0.8))
      offer_replacement(generator, node->children[1]);
    if (first->kind == NODE_INDEX && !node_same(first->children[1], node->children[1]) &&
        wants(generator, EDIT_ORDER, 0.3))
      OFFER(generator, replacing(first->children[1], build_copy(generator, node->children[1])),
            replacing(node->children[1], build_copy(generator, first->children[1])));
    break;
  case NODE_MEMBER:
    change_member(generator, node);
    break;
  case NODE_FUNCTION:
    change_function(generator, node);
    break;
  default:
    break;
  }
}

void edit_expression(Generator *generator, const Node *node) {
  if (node->spelled != SPELLED_AS_MACRO)
    edit_shape(generator, node);
  bool is_number = is_whole_number(generator, node);
  if (node->kind == NODE_VARIABLE || node->kind == NODE_MEMBER ||
      (node->kind <= NODE_FLOATING && !is_condition(generator, node)) ||
      (is_number && !node_has_effects(node)) || (node->kind == NODE_INDEX && node->type->scalar))
    substitute_term(generator, node);
  if (!is_number)
    return;
  shift_by_one(generator, node);
  take_magnitude(generator, node);
  if (parent_of(generator, node)->kind != NODE_BINARY)
    each_graft(generator, DONOR_VALUE, 0.3, use_as_replacement, NULL);
  if (node->kind != NODE_INTEGER || node->spelled == SPELLED_AS_MACRO)
    add_operand(generator, node);
}
