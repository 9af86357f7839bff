// Edits that add a statement: an assignment, a jump, a print, or a copy of another statement.
#include "edit/generator.h"

#include <math.h>

typedef enum { BEFORE, AFTER, AS_ELSE } Side;

typedef struct {
  Generator *generator;
  const Node *target;
  Side side;
  double cost;
} Gap;

static void fill(const Gap *gap, const Node *statement) {
  const Node *target = gap->target;
  if (!statement)
    return;
  if (gap->side == AS_ELSE)
    OFFER(gap->generator, replacing(target, build_if(gap->generator, target->children[0],
                                                     target->children[1], statement)));
  else
    OFFER(gap->generator, inserting(target, gap->side == AFTER, statement));
}

static void insert_jumps(const Gap *gap) {
  Generator *generator = gap->generator;
  const Node *holder = parent_of(generator, gap->target);
  holder = holder->kind == NODE_BLOCK ? parent_of(generator, holder) : holder;
  const Node *next = gap->side == BEFORE ? gap->target : NULL;
  if (next && (next->kind == NODE_CASE || next->kind == NODE_DEFAULT) &&
      wants(generator, EDIT_INSERT, -2.5))
    fill(gap, build(generator, KIND(BREAK), NULL, 0));
  if (gap->side == BEFORE || !holder || (holder->kind != NODE_IF && gap->side != AS_ELSE))
    return;
  for (NodeKind kind = NODE_BREAK; loop_of(generator, gap->target) && kind <= NODE_CONTINUE; kind++)
    if (wants(generator, EDIT_INSERT, gap->cost + (kind == NODE_BREAK ? -1.2 : 0)))
      fill(gap, build(generator, (Node){.kind = kind}, NULL, 0));
  if (wants(generator, EDIT_INSERT, gap->cost - 0.8))
    fill(gap, build_exit(generator));
}

static void insert_prints(const Gap *gap) {
  Generator *generator = gap->generator;
  Bytes texts[MOST_MISSING];
  float costs[MOST_MISSING];
  uint32_t count = missing_texts(generator->evidence, texts, costs);
  // Text that ends a line or the output is likeliest where a loop or the function ends.
  const Node *previous =
      gap->side == BEFORE ? neighbour_of(generator, gap->target, -1) : gap->target;
  double place = previous && (node_is_loop(previous) || previous->kind == NODE_IF) ? -0.8 : 0;
  for (uint32_t index = 0; index < count; index++)
    if (wants(generator, EDIT_INSERT_PRINT, gap->cost + place + costs[index]))
      fill(gap, build_print(generator, texts[index]));
}

static void assign(const Gap *gap, Operator operation, const Node *target, const Node *value) {
  Generator *generator = gap->generator;
  fill(gap, build_statement(generator,
                            build_operator(generator, NODE_ASSIGN, operation, target, value)));
}

static void insert_assignments_to(const Gap *gap, const Scope *scope, Term target) {
  Generator *generator = gap->generator;
  double cost = gap->cost + target.cost;
  // Resetting a variable just before the loop that changes it is the commonest omission.
  bool starts_loop = gap->side == BEFORE && node_is_loop(gap->target) &&
                     target.node->kind == NODE_VARIABLE &&
                     mentions(gap->target, target.node->variable);
  for (guint index = 0; index < scope->constants->len; index++)
    if (wants(generator, EDIT_INSERT,
              cost + TERM(scope->constants, index).cost - (starts_loop ? 1.2 : 0.3)))
      assign(gap, OPERATOR_NONE, target.node, TERM(scope->constants, index).node);
  for (Operator operation = OPERATOR_ADD; operation <= OPERATOR_SUBTRACT; operation++)
    if (wants(generator, EDIT_INSERT, cost + (operation == OPERATOR_ADD ? 0.5 : 1)))
      fill(gap, build_statement(generator, build_operator(generator, NODE_POSTFIX, operation,
                                                          target.node, NULL)));
  for (guint index = 0; index < scope->values->len; index++) {
    Term value = TERM(scope->values, index);
    if (!type_same(value.node->type, target.node->type) || value.node == target.node)
      continue;
    if (wants(generator, EDIT_INSERT, cost + 0.8 + value.cost - 0.5 * starts_loop))
      assign(gap, OPERATOR_NONE, target.node, value.node);
    for (Operator operation = OPERATOR_REMAINDER; operation <= OPERATOR_SUBTRACT; operation++)
      if (wants(generator, EDIT_INSERT, cost + 3 + value.cost))
        assign(gap, operation, target.node, value.node);
  }
  for (guint index = 0; index < scope->constants->len; index++) {
    Term divisor = TERM(scope->constants, index);
    if (divisor.node->kind == NODE_INTEGER && divisor.node->integer > 1 &&
        wants(generator, EDIT_INSERT, cost + 1.5 + divisor.cost))
      assign(gap, OPERATOR_DIVIDE, target.node, divisor.node);
    // Letters wrap round.
    bool is_last_letter =
        divisor.node->kind == NODE_INTEGER && (divisor.node->integer | ' ') == 'z';
    if (divisor.node->kind == NODE_INTEGER && divisor.node->integer > 1 &&
        wants(generator, EDIT_INSERT, cost + (is_last_letter ? 0.5 : 2.5) + divisor.cost))
      assign(gap, OPERATOR_REMAINDER, target.node,
             is_last_letter ? build_integer(generator, 26) : divisor.node);
  }
}

// `text[length] = '\0'`, for a string that was built and never ended.
static void insert_terminator(const Gap *gap, const Scope *scope, Term text) {
  Generator *generator = gap->generator;
  for (guint index = 0; index < scope->values->len; index++) {
    Term length = TERM(scope->values, index);
    if (length.node->kind == NODE_VARIABLE && length.node->type->scalar >= SCALAR_I32 &&
        wants(generator, EDIT_INSERT,
              gap->cost + text.cost + length.cost - (generator->evidence->fault ? 3 : 1)))
      assign(gap, OPERATOR_NONE, BUILD(generator, KIND(INDEX), text.node, length.node),
             build_character(generator, 0));
  }
}

static void insert_copies(const Gap *gap, const Scope *scope) {
  Generator *generator = gap->generator;
  const Node *body = tree_function_of(generator->program, gap->target->id)->body;
  for (NodeId id = body->id; id <= body->last; id++) {
    const Node *node = generator->program->nodes[id];
    bool is_small_if = node->kind == NODE_IF && node->last - node->id < 30;
    if ((node->kind == NODE_EVALUATE || is_small_if) && node->spelled == SPELLED_PLAINLY &&
        wants(generator, EDIT_INSERT, gap->cost + 0.8 + 0.4 * is_small_if) &&
        scope_allows(scope, node))
      fill(gap, build_copy(generator, node));
  }
}

static void insert_returns(const Gap *gap, const Scope *scope) {
  Generator *generator = gap->generator;
  for (guint index = 0; index < scope->values->len + scope->constants->len; index++) {
    bool is_value = index < scope->values->len;
    Term term =
        is_value ? TERM(scope->values, index) : TERM(scope->constants, index - scope->values->len);
    if (term.node->type->scalar && wants(generator, EDIT_RETURN, 0.5 + term.cost))
      fill(gap, BUILD(generator, KIND(RETURN), term.node));
  }
}

static void leave_if(Generator *generator, const Node *condition, const void *context) {
  fill(context, build_if(generator, condition, build(generator, KIND(BREAK), NULL, 0), NULL));
}

static void skip_if(Generator *generator, const Node *condition, const void *context) {
  fill(context, build_if(generator, condition, build(generator, KIND(CONTINUE), NULL, 0), NULL));
}

static void fill_with(Generator *generator, const Node *statement, const void *context) {
  (void)generator;
  fill(context, statement);
}

// A result that is never printed, or a variable that is never read in.
static void insert_transfer(const Gap *gap, Term term) {
  Generator *generator = gap->generator;
  const Evidence *evidence = generator->evidence;
  const Variable *variable = term.node->kind == NODE_VARIABLE ? term.node->variable : NULL;
  bool is_unset =
      variable && ((has_fault(generator, DIAG_UNINITIALISED) && is_blamed(generator, variable)) ||
                   g_hash_table_contains(generator->unset, variable));
  if (is_unset && wants(generator, EDIT_INSERT, gap->cost - 2))
    fill(gap, build_formatted(generator, "scanf", term.node, bytes_of("")));
  if (!evidence->differs || !wants(generator, EDIT_INSERT, gap->cost + term.cost - 0.5))
    return;
  const char *rest = evidence->expected.data + evidence->expected_offset;
  size_t size = 0;
  while (evidence->expected_offset + size < evidence->expected.size &&
         (g_ascii_isdigit(rest[size]) || rest[size] == '-'))
    size++;
  if (size)
    fill(gap, build_formatted(
                  generator, "printf", term.node,
                  (Bytes){rest + size, evidence->expected_offset + size < evidence->expected.size &&
                                           g_ascii_isspace(rest[size])}));
}

typedef struct {
  const Gap *gap;
  const Node *answer;
} Shortcut;

static void answer_if(Generator *generator, const Node *condition, const void *context) {
  const Shortcut *shortcut = context;
  const Node *both =
      BUILD(generator, KIND(BLOCK), build_copy(generator, shortcut->answer), build_exit(generator));
  fill(shortcut->gap, build_if(generator, condition, both, NULL));
}

// A forgotten special case. Its answer must be one that the program already prints somewhere, so
// that it cannot be a test's own.
static void insert_special_cases(const Gap *gap) {
  Generator *generator = gap->generator;
  const Evidence *evidence = generator->evidence;
  const Node *body = parent_of(generator, gap->target);
  const Node *previous = neighbour_of(generator, gap->target, -1);
  if (gap->side != BEFORE || parent_of(generator, body) || !previous ||
      !reads_input(generator, previous) || evidence->output_offset)
    return;
  for (NodeId id = body->id; id <= body->last; id++) {
    const Node *node = generator->program->nodes[id];
    const Node *text =
        node->kind == NODE_EVALUATE && is_print(node) && node->children[0]->count == 2
            ? node->children[0]->children[1]
            : NULL;
    if (text && text->kind == NODE_STRING && string_text(text).size &&
        node->spelled == SPELLED_PLAINLY &&
        bytes_equal(string_text(text),
                    bytes_slice(evidence->expected, 0,
                                MIN(evidence->expected.size, string_text(text).size)))) {
      each_condition(generator, EDIT_SPECIAL_CASE, 0, NULL, answer_if, &(Shortcut){gap, node});
      return;
    }
  }
}

// Two messages, for less and for greater, where the tests expect a third for equal. It has no
// digits, so that it cannot be a test's own answer.
static void insert_third_message(Generator *generator, const Node *node) {
  const Evidence *evidence = generator->evidence;
  const Node *test = node->children[0];
  const Node *then = node->children[1];
  then = then->kind == NODE_BLOCK && then->count == 1 ? then->children[0] : then;
  if (!evidence->differs || test->kind != NODE_BINARY || test->operation < OPERATOR_LESS ||
      test->operation > OPERATOR_GREATER_EQUAL || node_has_effects(test) ||
      !prints_only_text(then) || !wants(generator, EDIT_SPECIAL_CASE, -3.5))
    return;
  for (int side = 0; side < 2; side++)
    if (test->children[side]->kind == NODE_INTEGER && test->children[side]->integer > 1 &&
        !is_named(generator, test->children[side]))
      return;
  Bytes expected = evidence->expected;
  size_t begin = evidence->expected_offset;
  while (begin && expected.data[begin - 1] != '\n')
    begin--;
  size_t end = begin;
  while (end < expected.size && (end == begin || expected.data[end - 1] != '\n'))
    if (g_ascii_isdigit(expected.data[end++]))
      return;
  if (begin == end)
    return;
  const Node *equal = build_binary(generator, OPERATOR_EQUAL, test->children[0], test->children[1]);
  OFFER(generator,
        replacing(node, build_if(generator, equal,
                                 build_print(generator, bytes_slice(expected, begin, end)), node)));
}

static void insert_into(const Gap *gap) {
  Generator *generator = gap->generator;
  insert_jumps(gap);
  insert_prints(gap);
  each_graft(generator, DONOR_STATEMENT, gap->cost + 0.5, fill_with, gap);
  bool lacks_result = has_fault(generator, DIAG_MISSING_RETURN) && gap->side == AFTER &&
                      !parent_of(generator, parent_of(generator, gap->target));
  if (!may_want(generator, EDIT_INSERT, gap->cost - 3) && !lacks_result)
    return;
  const Scope *scope = scope_at_site(generator);
  if (lacks_result)
    insert_returns(gap, scope);
  for (guint index = 0; index < scope->values->len; index++) {
    Term term = TERM(scope->values, index);
    const Type *type = node_value_type(term.node);
    if (type->kind == TYPE_ARITHMETIC)
      insert_transfer(gap, term);
    if (type->kind == TYPE_ARITHMETIC && node_is_lvalue(term.node))
      insert_assignments_to(gap, scope, term);
    else if (type->kind == TYPE_POINTER && type->target->scalar == SCALAR_I8)
      insert_terminator(gap, scope, term);
  }
  insert_copies(gap, scope);
  insert_special_cases(gap);
  if (loop_of(generator, gap->target) && gap->side != AS_ELSE) {
    each_condition(generator, EDIT_SPECIAL_CASE, gap->cost, NULL, leave_if, gap);
    if (gap->side == BEFORE && !neighbour_of(generator, gap->target, -1))
      each_condition(generator, EDIT_SPECIAL_CASE, gap->cost, NULL, skip_if, gap);
  }
}

// Each gap belongs to the statement after it, or to the last of its block. But a gap that the run
// reached before a statement that it did not reach belongs to the statement before.
void edit_by_insertion(Generator *generator, const Node *node) {
  bool is_label = node->kind >= NODE_CASE && node->kind <= NODE_LABEL;
  if (node->kind == NODE_BLOCK || !(is_free_statement(generator, node) || is_label))
    return;
  const Node *parent = parent_of(generator, node);
  const Node *next = neighbour_of(generator, node, 1);
  double braces = parent->kind == NODE_BLOCK ? 0 : 0.3;
  bool is_else_if = parent->kind == NODE_IF && node->kind == NODE_IF;
  if (is_else_if || (is_label && parent->kind != NODE_BLOCK))
    braces = INFINITY;
  insert_into(&(Gap){generator, node, BEFORE, braces});
  bool is_jump = node->kind >= NODE_GOTO && node->kind <= NODE_RETURN;
  if (!is_jump && !is_label && (!next || !isfinite(generator->request->site_costs[next->id])))
    insert_into(&(Gap){generator, node, AFTER, braces});
  if (node->kind == NODE_IF && node->spelled == SPELLED_PLAINLY)
    insert_third_message(generator, node);
  if (node->kind == NODE_IF && !node->children[2] && node->spelled == SPELLED_PLAINLY)
    insert_into(&(Gap){generator, node, AS_ELSE, 0.5});
}
