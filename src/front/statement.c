// Statements. libclang leaves the final `;` out of most extents; our spans include it.
#include "front/parse.h"

#include <string.h>

typedef struct {
  uint32_t number;
  bool is_placed;
} Label;

static Node *simple(Parse *parse, CXCursor cursor, Node model, Node **children, uint32_t count) {
  model.span = span_with_semicolon(parse, span_of(parse, cursor));
  return parse_make(parse, model, children, count);
}

// A statement that ends where its last child does.
static Node *compound(Parse *parse, CXCursor cursor, Node model, Node **children, uint32_t count) {
  if (parse->failed)
    return NULL;
  model.span = span_of(parse, cursor);
  const Node *last = children[count - 1] ? children[count - 1] : children[count - 2];
  if (last->span.file == model.span.file)
    model.span.end = MAX(model.span.end, last->span.end);
  return parse_make(parse, model, children, count);
}

// `if`, `while` and `switch`: an expression, then statements.
static Node *headed(Parse *parse, CXCursor cursor, NodeKind kind, Cursors children) {
  Node *nodes[3] = {convert_expression(parse, children.items[0])};
  for (uint32_t index = 1; index < children.count; index++)
    nodes[index] = convert_statement(parse, children.items[index]);
  return compound(parse, cursor, (Node){.kind = kind}, nodes, kind == NODE_IF ? 3 : 2);
}

static Node *do_loop(Parse *parse, CXCursor cursor, Cursors children) {
  Node *nodes[2];
  nodes[0] = convert_statement(parse, children.items[0]);
  nodes[1] = convert_expression(parse, children.items[1]);
  return simple(parse, cursor, (Node){.kind = NODE_DO}, nodes, 2);
}

static Node *for_loop(Parse *parse, CXCursor cursor, Cursors children) {
  bool is_full = children.count == 4;
  bool present[3] = {is_full, is_full, is_full};
  if (!is_full && children.count > 1)
    printed_for_parts(parse, cursor, present);
  if (1U + present[0] + present[1] + present[2] != children.count)
    return parse_unsupported(parse, cursor, "a `for` in this position");
  Node *nodes[4] = {0};
  const CXCursor *next = children.items;
  for (int part = 0; part < 3; part++)
    if (present[part])
      nodes[part] = part ? convert_expression(parse, *next++) : convert_statement(parse, *next++);
  nodes[3] = convert_statement(parse, *next);
  return compound(parse, cursor, (Node){.kind = NODE_FOR}, nodes, 4);
}

static Node *labelled(Parse *parse, CXCursor cursor, Node model, Cursors children) {
  CXCursor inner = children.items[children.count - 1];
  Node *statement = convert_statement(parse, inner);
  // A label just before `}` is given an empty statement that nobody wrote.
  if (statement && statement->kind == NODE_EMPTY &&
      strcmp(unit_token(parse, clang->getCursorLocation(inner)), ";") != 0)
    statement->spelled = SPELLED_NOWHERE;
  return compound(parse, cursor, model, &statement, 1);
}

static Node *case_label(Parse *parse, CXCursor cursor, Cursors children) {
  Node model = {.kind = NODE_CASE};
  refuse_variables(parse, children.items[0], "a case label");
  if (!fold_integer(children.items[0], &model.range.low) ||
      !fold_integer(children.items[children.count - 2], &model.range.high))
    return parse_unsupported(parse, cursor, "this case label");
  return labelled(parse, cursor, model, children);
}

static Label *find_label(Parse *parse, CXCursor cursor) {
  const char *name = clang_text(parse->scratch, clang->getCursorSpelling(cursor));
  Label *label = g_hash_table_lookup(parse->definition.labels, name);
  if (!label) {
    label = ARENA_NEW(parse->scratch, Label);
    label->number = g_hash_table_size(parse->definition.labels);
    g_hash_table_insert(parse->definition.labels, (char *)name, label);
  }
  return label;
}

static Node *named_label(Parse *parse, CXCursor cursor, Cursors children) {
  Label *label = find_label(parse, cursor);
  if (label->is_placed)
    return parse_unsupported(parse, cursor, "local labels that share a name");
  label->is_placed = true;
  return labelled(parse, cursor, (Node){.kind = NODE_LABEL, .label = label->number}, children);
}

Node *convert_block(Parse *parse, CXCursor cursor, Node *first) {
  Cursors children = cursor_children(parse->scratch, cursor);
  Node **nodes = ARENA_ARRAY(parse->scratch, Node *, children.count + 1);
  uint32_t count = 0;
  if (first)
    nodes[count++] = first;
  for (uint32_t index = 0; index < children.count && !parse->failed; index++) {
    Node *node = convert_statement(parse, children.items[index]);
    // Where a macro ends with `;` and another follows its use, the statement has taken that one.
    if (!node || node->kind != NODE_EMPTY || !count ||
        !span_contains(nodes[count - 1]->span, node->span))
      nodes[count++] = node;
  }
  return parse_make(parse, (Node){.kind = NODE_BLOCK, .span = span_of(parse, cursor)}, nodes,
                    count);
}

static Node *dispatch(Parse *parse, CXCursor cursor) {
  if (clang->isExpression(cursor.kind)) {
    Node *value = convert_expression(parse, cursor);
    return simple(parse, cursor, (Node){.kind = NODE_EVALUATE}, &value, 1);
  }
  if (cursor.kind == CXCursor_CompoundStmt)
    return convert_block(parse, cursor, NULL);
  Cursors children = cursor_children(parse->scratch, cursor);
  switch (cursor.kind) {
  case CXCursor_DeclStmt:
    return convert_declaration(parse, cursor);
  case CXCursor_IfStmt:
    return headed(parse, cursor, NODE_IF, children);
  case CXCursor_WhileStmt:
    return headed(parse, cursor, NODE_WHILE, children);
  case CXCursor_SwitchStmt:
    return headed(parse, cursor, NODE_SWITCH, children);
  case CXCursor_DoStmt:
    return do_loop(parse, cursor, children);
  case CXCursor_ForStmt:
    return for_loop(parse, cursor, children);
  case CXCursor_CaseStmt:
    return case_label(parse, cursor, children);
  case CXCursor_DefaultStmt:
    return labelled(parse, cursor, (Node){.kind = NODE_DEFAULT}, children);
  case CXCursor_LabelStmt:
    return named_label(parse, cursor, children);
  case CXCursor_GotoStmt: {
    Node model = {.kind = NODE_GOTO, .label = find_label(parse, children.items[0])->number};
    return simple(parse, cursor, model, NULL, 0);
  }
  case CXCursor_BreakStmt:
    return simple(parse, cursor, (Node){.kind = NODE_BREAK}, NULL, 0);
  case CXCursor_ContinueStmt:
    return simple(parse, cursor, (Node){.kind = NODE_CONTINUE}, NULL, 0);
  case CXCursor_ReturnStmt: {
    Node *value = children.count ? convert_expression(parse, children.items[0]) : NULL;
    return simple(parse, cursor, (Node){.kind = NODE_RETURN}, &value, 1);
  }
  case CXCursor_NullStmt:
    return parse_make(parse, (Node){.kind = NODE_EMPTY, .span = span_of(parse, cursor)}, NULL, 0);
  case CXCursor_IndirectGotoStmt:
    return parse_unsupported(parse, cursor, "a computed goto");
  case CXCursor_GCCAsmStmt:
    return parse_unsupported(parse, cursor, "inline assembly");
  default:
    if (cursor.kind == CXCursor_UnexposedStmt && children.count == 1) // it has attributes
      return convert_statement(parse, children.items[0]);
    return parse_unsupported(parse, cursor, "this statement");
  }
}

Node *convert_statement(Parse *parse, CXCursor cursor) {
  return parse_enter(parse, cursor) ? parse_leave(parse, dispatch(parse, cursor)) : NULL;
}
