// Decides how each node relates to its text. A node is the whole of its text unless a macro used at
// one of its edges also yields tokens outside it. libclang does not show expansions, so we infer
// that from the neighbours: such a use overlaps a sibling, or leaves no room for the parent's own
// tokens.
#include "front/parse.h"

// Whether nothing but the node comes from the text at each of its ends.
typedef struct {
  bool begin;
  bool end;
} Edges;

static const Edges clean_edges = {true, true};

static const Lexed *tokens_of(Parse *parse, Span span) {
  return &parse_file(parse, span.file)->lexed;
}

// Whether the node has no token of its own before its first child.
static bool starts_with_child(const Node *node) {
  switch (node->kind) {
  case NODE_BINARY:
  case NODE_ASSIGN:
  case NODE_POSTFIX:
  case NODE_CONDITIONAL:
  case NODE_INDEX:
  case NODE_MEMBER:
  case NODE_CALL:
  case NODE_EVALUATE:
  case NODE_PART:
  case NODE_ARRAY_LENGTH:
    return true;
  default:
    return false;
  }
}

static bool ends_with_child(const Node *node) {
  switch (node->kind) {
  case NODE_POSTFIX:
  case NODE_INDEX:
  case NODE_MEMBER:
  case NODE_CALL:
  case NODE_BLOCK_VALUE:
  case NODE_INITIALIZER:
  case NODE_BLOCK:
  case NODE_DECLARATION:
  case NODE_EVALUATE:
  case NODE_DO:
  case NODE_RETURN:
    return false;
  default:
    return true;
  }
}

// The text that a child takes up in its parent's: for a child in an argument, the whole use.
static Span reach(Parse *parse, const Node *parent, const Node *child) {
  Span span = child->outer;
  for (const MacroUse *use = spans_use_around(parse, span);
       use && span_contains(parent->span, use->span); use = spans_enclosing_use(parse, use))
    span = use->span;
  return span;
}

// The nearest child before or after child `index` that has text of its own.
static const Node *sibling(const Node *parent, uint32_t index, int step) {
  for (index += step; index < parent->count; index += step) {
    const Node *child = parent->children[index];
    if (child && child->kind != NODE_ARRAY_LENGTH && child->span.file == parent->span.file)
      return child;
  }
  return NULL;
}

// Whether there is room between two children for what must separate them.
static bool stand_apart(Parse *parse, const Node *parent, const Node *left, const Node *right) {
  const Lexed *lexed = tokens_of(parse, parent->span);
  uint32_t after = lexed_at(lexed, reach(parse, parent, left).end);
  uint32_t next = lexed_at(lexed, reach(parse, parent, right).begin);
  return after + (node_is_expression(left) && node_is_expression(right)) <= next;
}

static bool begins_cleanly(Parse *parse, const Node *parent, uint32_t index, Edges outside) {
  const Node *child = parent->children[index];
  const MacroUse *use =
      spans_use_around(parse, (Span){child->span.file, child->span.begin, child->span.begin + 1});
  if (!use || use->span.begin != child->span.begin || child->outer.begin < child->span.begin)
    return true;
  const Node *previous = sibling(parent, index, -1);
  if (previous)
    return stand_apart(parse, parent, previous, child);
  if (starts_with_child(parent))
    return outside.begin;
  // In `while CONDITION`, the macro holds the statement's parentheses.
  const Lexed *lexed = tokens_of(parse, child->span);
  if (child == node_condition(parent) && parent->kind != NODE_FOR &&
      !lexed_is(lexed, lexed_at(lexed, child->span.begin) - 1, "("))
    return false;
  return parent->span.begin < child->span.begin;
}

static bool ends_cleanly(Parse *parse, const Node *parent, uint32_t index, Edges outside) {
  const Node *child = parent->children[index];
  const MacroUse *use =
      spans_use_around(parse, (Span){child->span.file, child->span.end - 1, child->span.end});
  if (!use || use->span.end != child->span.end || child->outer.end > child->span.end)
    return true;
  const Node *next = sibling(parent, index, 1);
  if (next)
    return stand_apart(parse, parent, child, next);
  return ends_with_child(parent) ? outside.end : child->span.end < parent->span.end;
}

static Edges child_edges(Parse *parse, const Node *parent, uint32_t index, Edges outside) {
  const Node *child = parent->children[index];
  if (child->span.file != parent->span.file || child->kind == NODE_ARRAY_LENGTH ||
      !span_contains(child->outer, reach(parse, parent, child)))
    return clean_edges; // its text owes nothing to the parent's
  if (parent->kind == NODE_INITIALIZER && child->type->kind == TYPE_ARRAY &&
      span_contains(child->outer, parent->span))
    return outside; // a string without braces
  return (Edges){begins_cleanly(parse, parent, index, outside),
                 ends_cleanly(parse, parent, index, outside)};
}

static Spelled classify(Parse *parse, const Node *node, Edges edges) {
  if (!edges.begin || !edges.end || node->span.begin == node->span.end)
    return SPELLED_NOWHERE;
  const MacroUse *use = spans_use_around(parse, node->span);
  if (!use)
    return SPELLED_PLAINLY;
  if (!use->enclosing && span_contains(node->span, use->span))
    return SPELLED_AS_MACRO;
  char last = tokens_of(parse, node->span)->text.data[node->span.end - 1];
  bool lacks_ending =
      !node_is_expression(node) && node->kind != NODE_DECLARE && last != ';' && last != '}';
  return lacks_ending ? SPELLED_NOWHERE : SPELLED_IN_ARGUMENT;
}

static const char *token_spelling(Parse *parse, const Node *node) {
  const char *operation = operator_spelling(node->operation);
  switch (node->kind) {
  case NODE_UNARY:
  case NODE_BINARY:
    return operation;
  case NODE_ASSIGN:
    return arena_printf(parse->scratch, "%s=", operation);
  case NODE_PREFIX:
  case NODE_POSTFIX:
    return node->operation == OPERATOR_ADD ? "++" : "--";
  case NODE_ADDRESS:
    return "&";
  case NODE_DEREFERENCE:
    return "*";
  case NODE_MEMBER:
    return node->field->name;
  default:
    return NULL;
  }
}

static Span find_token(Parse *parse, const Node *node) {
  const char *spelling = token_spelling(parse, node);
  if (!spelling)
    return (Span){0};
  const Lexed *lexed = tokens_of(parse, node->span);
  uint32_t index = lexed_at(lexed, node->span.begin);
  if (node->count == 2)
    index = lexed_at(lexed, reach(parse, node, node->children[0]).end);
  else if (starts_with_child(node))
    index = lexed_at(lexed, node->span.end) - 1;
  if (!lexed_is(lexed, index, spelling))
    return (Span){0};
  Span token = lexed->tokens[index].span;
  bool precedes_right = node->count < 2 || token.end <= node->children[1]->outer.begin;
  return span_contains(node->span, token) && precedes_right ? token : (Span){0};
}

// Every statement within a macro has taken the `;` that follows the use, but it ends only one.
static void give_back_semicolon(Parse *parse, const Node *parent, uint32_t index) {
  Node *child = (Node *)parent->children[index];
  if (node_is_expression(child) || child->span.file != parent->span.file)
    return;
  uint32_t end = parent->span.end;
  const Node *next = sibling(parent, index, 1);
  const MacroUse *use =
      next
          ? spans_use_around(parse, (Span){next->span.file, next->span.begin, next->span.begin + 1})
          : NULL;
  if (use)
    end = MIN(end, use->span.end);
  if (child->span.begin < end && end < child->span.end)
    child->span.end = child->outer.end = end;
}

static void settle(Parse *parse, Node *node, Edges edges) {
  if (node->spelled != SPELLED_NOWHERE)
    node->spelled = classify(parse, node, edges);
  if (node->spelled == SPELLED_PLAINLY || node->spelled == SPELLED_IN_ARGUMENT)
    node->token = find_token(parse, node);
  for (uint32_t index = 0; index < node->count; index++) {
    Node *child = (Node *)node->children[index];
    if (!child)
      continue;
    give_back_semicolon(parse, node, index);
    settle(parse, child, child_edges(parse, node, index, edges));
  }
}

void spelling_settle(Parse *parse, Node *root) {
  if (!parse->failed)
    settle(parse, root, clean_edges);
}
