// Edits of the statements that are there: deleting, moving and guarding them, and their nesting.
#include "edit/generator.h"

#include <math.h>
#include <string.h>

static Span at_start(const Node *node) {
  return (Span){node->span.file, node->span.begin, node->span.begin};
}

static const Node *body_of(const Node *node) {
  return node->children[node->kind == NODE_DO ? 0 : node->kind == NODE_IF ? 1 : node->count - 1];
}

static double size_cost(const Node *node) {
  return 0.5 * log1p((node->last - node->id) / 8.0);
}

static void delete (Generator *generator, const Node *node) {
  const Function *callee = node->kind == NODE_EVALUATE ? node_callee(node->children[0]) : NULL;
  bool leaks = callee && g_str_equal(callee->name, "free"); // which no test would notice
  if (node->kind == NODE_BLOCK ||
      !wants(generator, EDIT_DELETE, size_cost(node) - 0.5 * is_print(node) + 3 * leaks))
    return;
  OFFER(generator, deleting(node));
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  const Node *body = tree_function_of(generator->program, node->id)->body;
  for (NodeId id = body->id; id <= body->last; id++) {
    Change change = deleting(generator->program->nodes[id]);
    if (node_same(change.target, node))
      g_array_append_val(changes, change);
  }
  offer_together(generator, changes, 0.3);
}

static void move_to(Generator *generator, const Node *node, const Node *target, bool is_after,
                    double cost) {
  if (!target || target->spelled != SPELLED_PLAINLY ||
      !wants(generator, EDIT_MOVE, cost + size_cost(node) / 2))
    return;
  generator->site = target;
  bool is_allowed = scope_allows(scope_at_site(generator), node);
  generator->site = node;
  if (is_allowed)
    OFFER(generator, deleting(node), inserting(target, is_after, build_copy(generator, node)));
}

static void move_into(Generator *generator, const Node *node, const Node *holder, bool is_after,
                      double cost) {
  if (!holder || (!node_is_loop(holder) && holder->kind != NODE_IF))
    return;
  const Node *body = holder->kind == NODE_IF && holder->children[2] && is_after
                         ? holder->children[2]
                         : body_of(holder);
  if (body->kind == NODE_BLOCK)
    body = body->count ? body->children[is_after ? body->count - 1 : 0] : NULL;
  move_to(generator, node, body, is_after, cost);
  if (is_after)
    move_into(generator, node, body, is_after, cost + 0.7);
}

static void move(Generator *generator, const Node *node) {
  if (!may_want(generator, EDIT_MOVE, -0.5))
    return;
  for (int distance = 1; distance <= 6; distance++) {
    const Node *before = neighbour_of(generator, node, -distance);
    const Node *after = neighbour_of(generator, node, distance);
    if (distance > 1)
      move_to(generator, node, before, false, 0.25 * distance);
    move_to(generator, node, after, true, 0.25 * distance);
    move_into(generator, node, before, true, 0.4 * (distance - 1));
    move_into(generator, node, after, false, 0.3 * distance);
  }
  double cost = 0;
  for (const Node *outer = parent_of(generator, node); outer && cost < 2;
       outer = parent_of(generator, outer)) {
    if (!node_is_loop(outer) && outer->kind != NODE_IF)
      continue;
    if (parent_of(generator, outer)->kind == NODE_IF &&
        parent_of(generator, outer)->children[2] == outer)
      continue;
    move_to(generator, node, outer, true, cost + (neighbour_of(generator, node, 1) ? 0.8 : -0.3));
    move_to(generator, node, outer, false, cost + (neighbour_of(generator, node, -1) ? 1 : 0.3));
    cost += 0.7;
  }
}

static void guard(Generator *generator, const Node *condition, const void *context) {
  (void)context;
  OFFER(generator,
        replacing(generator->site, build_if(generator, condition, generator->site, NULL)));
}

static const Node *with_child(Generator *generator, const Node *node, uint32_t index,
                              const Node *child) {
  const Node *children[4] = {0};
  for (uint32_t each = 0; each < node->count; each++)
    children[each] = each == index ? child : node->children[each];
  return build_at(generator->out, node, *node, children, node->count);
}

static const Node *build_nothing(Generator *generator) {
  return build(generator, KIND(EMPTY), NULL, 0);
}

// The `else` before `branch`, with the space after it.
static Span else_of(const Generator *generator, const Node *branch) {
  Span span = generator->program->tokens[tree_token_at(generator->program, branch->span) - 1].span;
  span.end += sources_text(generator->program->sources, span).data[span.end - span.begin] == ' ';
  return span;
}

// One that an `else` can follow with no doubt about whose it is.
static bool is_lone_if(const Node *node) {
  return node && node->kind == NODE_IF && !node->children[2] && node->spelled == SPELLED_PLAINLY &&
         (node->children[1]->kind == NODE_BLOCK || node->children[1]->kind == NODE_EVALUATE);
}

// A row of three or more `if`s, of which only one was meant to run.
static void chain_ifs(Generator *generator, const Node *first) {
  int count = 0;
  while (is_lone_if(neighbour_of(generator, first, count)))
    count++;
  const Node *chain = neighbour_of(generator, first, count);
  if (!chain || chain->kind != NODE_IF || chain->spelled != SPELLED_PLAINLY)
    chain = neighbour_of(generator, first, --count);
  if (count < 2 || is_lone_if(neighbour_of(generator, first, -1)) ||
      !wants(generator, EDIT_STRUCTURE, -0.9))
    return;
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  chain = build_copy(generator, chain);
  for (; count; count--) {
    const Node *joined = neighbour_of(generator, first, count);
    const Node *holder = neighbour_of(generator, first, count - 1);
    Change pair[] = {writing(at_start(joined), "else "),
                     overlaying(joined, build_nothing(generator))};
    g_array_prepend_vals(changes, pair, 2);
    chain = with_child(generator, holder, 2, chain);
  }
  Change whole = overlaying(first, chain);
  g_array_append_val(changes, whole);
  offer(generator, (const Change *)changes->data, changes->len);
}

static void edit_if(Generator *generator, const Node *node) {
  const Node *then = node->children[1];
  const Node *otherwise = node->children[2];
  const Node *next = neighbour_of(generator, node, 1);
  const Node *last = node;
  chain_ifs(generator, node);
  while (last->children[2] && last->children[2]->kind == NODE_IF)
    last = last->children[2];
  if (next && !last->children[2] && next->kind != NODE_DECLARATION &&
      next->spelled == SPELLED_PLAINLY &&
      wants(generator, EDIT_STRUCTURE, next->kind == NODE_IF ? -0.7 : 0.2))
    OFFER(generator, writing(at_start(next), "else "), overlaying(next, build_nothing(generator)),
          overlaying(last, with_child(generator, last, 2, build_copy(generator, next))));
  bool is_in_block = parent_of(generator, node)->kind == NODE_BLOCK;
  if (otherwise && otherwise->spelled == SPELLED_PLAINLY && is_in_block &&
      wants(generator, EDIT_STRUCTURE, 0))
    OFFER(generator, writing(else_of(generator, otherwise), ""),
          overlaying(node, BUILD(generator, KIND(BLOCK), with_child(generator, node, 2, NULL),
                                 otherwise)));
  if (otherwise && otherwise->kind == NODE_IF && !otherwise->children[2] &&
      wants(generator, EDIT_STRUCTURE, 0))
    OFFER(generator, replacing(otherwise, otherwise->children[1]));
  if (otherwise)
    return;
  if (wants(generator, EDIT_STRUCTURE, 0.5))
    OFFER(generator, replacing(node, then));
  Span keyword = {node->span.file, node->span.begin, node->span.begin + sizeof "if" - 1};
  if (wants(generator, EDIT_STRUCTURE, 0.5))
    OFFER(generator, writing(keyword, "while"),
          overlaying(node, BUILD(generator, KIND(WHILE), node->children[0], then)));
}

// A body with no braces, followed by statements that were meant to be in it.
static void add_braces(Generator *generator, const Node *node) {
  enum { MOST_ADDED = 6 };
  const Sources *sources = generator->program->sources;
  const Node *body = node->kind == NODE_IF && node->children[2] ? node->children[2] : body_of(node);
  if (node->kind == NODE_DO || body->kind == NODE_BLOCK || body->kind == NODE_EMPTY ||
      body->spelled != SPELLED_PLAINLY)
    return;
  Position start = sources_position(sources, body->span);
  Span header = sources_line(sources, node->span.file, sources_position(sources, node->span).line);
  const char *line = sources_text(sources, header).data;
  Span opening = generator->program->tokens[tree_token_at(generator->program, body->span) - 1].span;
  const Node *statements[MOST_ADDED + 1] = {body};
  Change changes[MOST_ADDED + 3] = {writing((Span){opening.file, opening.end, opening.end}, " {")};
  for (int count = 1; count <= MOST_ADDED; count++) {
    const Node *next = neighbour_of(generator, node, count);
    if (!next || next->kind == NODE_DECLARATION || next->spelled != SPELLED_PLAINLY)
      return;
    Position place = sources_position(sources, next->span);
    if (place.line != start.line && (place.column != start.column ||
                                     start.column <= sources_position(sources, node->span).column))
      return; // it is not laid out as part of the body, so it is a move
    statements[count] = build_copy(generator, next);
    changes[2 + count] = overlaying(next, build_nothing(generator));
    if (!wants(generator, EDIT_STRUCTURE, -2.5 - 0.1 * count))
      continue;
    Span last =
        sources_line(sources, next->span.file,
                     sources_position(sources, (Span){next->span.file, next->span.end, 0}).line);
    const Node *after = neighbour_of(generator, node, count + 1);
    bool is_inline = place.line == start.line ||
                     (after ? after->span.begin : parent_of(generator, node)->span.end) <= last.end;
    uint32_t end = is_inline ? next->span.end : last.end;
    const char *ending = line[header.end - header.begin] == '\r' ? "\r\n" : "\n";
    changes[1] = writing((Span){last.file, end, end},
                         is_inline ? " }"
                                   : arena_printf(generator->out, "%s%.*s}", ending,
                                                  (int)strspn(line, " \t"), line));
    changes[2] = overlaying(
        body, build_at(generator->out, body, KIND(BLOCK), statements, (uint32_t)count + 1));
    offer(generator, changes, (uint32_t)count + 3);
  }
}

static void edit_nesting(Generator *generator, const Node *node) {
  add_braces(generator, node);
  const Node *body = body_of(node);
  const Node *next = neighbour_of(generator, node, 1);
  if (body->kind == NODE_EMPTY && next && node->kind != NODE_DO &&
      body->span.end == node->span.end &&
      wants(generator, EDIT_SEMICOLON, next->kind == NODE_BLOCK ? 0 : 1.5))
    OFFER(generator, writing(body->span, ""), overlaying(body, build_copy(generator, next)),
          overlaying(next, build_nothing(generator)));
  Span keyword = {node->span.file, node->span.begin, node->span.begin + sizeof "while" - 1};
  if (node->kind == NODE_WHILE && parent_of(generator, node)->kind == NODE_BLOCK &&
      wants(generator, EDIT_STRUCTURE, 1))
    OFFER(generator, writing(keyword, "if"),
          overlaying(node, build_if(generator, node->children[0], body, NULL)));
  if (node->kind == NODE_IF)
    edit_if(generator, node);
}

static void change_jump(Generator *generator, const Node *node) {
  for (NodeKind kind = NODE_BREAK; kind <= NODE_CONTINUE; kind++)
    if (kind != node->kind && loop_of(generator, node) && wants(generator, EDIT_STRUCTURE, 0.5))
      OFFER(generator, replacing(node, build(generator, (Node){.kind = kind}, NULL, 0)));
  if (node->kind == NODE_BREAK && wants(generator, EDIT_STRUCTURE, 1))
    OFFER(generator, replacing(node, build_exit(generator)));
}

static void return_result(Generator *generator, const Node *node) {
  const Function *function = tree_function_of(generator->program, node->id);
  const Function *callee = node_callee(node->children[0]);
  if (callee && callee->body && callee->type->target->scalar && function->type->target->scalar &&
      wants(generator, EDIT_RETURN, has_fault(generator, DIAG_MISSING_RETURN) ? 0 : 3))
    offer_replacement(generator, BUILD(generator, KIND(RETURN), node->children[0]));
}

void edit_statement(Generator *generator, const Node *node) {
  if (!is_free_statement(generator, node) || node->kind == NODE_DECLARATION ||
      node->kind == NODE_EMPTY)
    return;
  delete (generator, node);
  if (node->kind == NODE_BLOCK)
    return;
  move(generator, node);
  if (node->spelled != SPELLED_PLAINLY)
    return;
  if (node->kind == NODE_IF || node_is_loop(node))
    edit_nesting(generator, node);
  else if (node->kind >= NODE_BREAK && node->kind <= NODE_RETURN)
    change_jump(generator, node);
  else if (node->kind == NODE_EVALUATE)
    return_result(generator, node);
  if (node->kind == NODE_EVALUATE)
    each_graft(generator, DONOR_STATEMENT, 0.7, use_as_replacement, NULL);
  // The sole statement under an `if` is guarded by adding to that condition.
  const Node *parent = parent_of(generator, node);
  const Node *holder =
      parent->kind == NODE_BLOCK && parent->count == 1 ? parent_of(generator, parent) : parent;
  bool is_sole = holder && holder->kind == NODE_IF && !holder->children[2];
  if (!is_sole && node->kind != NODE_IF && parent->kind != NODE_IF)
    each_condition(generator, EDIT_GUARD, node_is_loop(node) ? 0.7 : 0, node, guard, NULL);
  else if (parent->kind == NODE_IF && parent->children[2] == node && node->kind != NODE_IF)
    each_condition(generator, EDIT_GUARD, 0, parent->children[0], guard, NULL);
}
