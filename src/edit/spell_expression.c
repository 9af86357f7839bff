// Expressions as text. What the author wrote is copied, and only what is new is printed.
#include "edit/spell.h"

#include <string.h>

const char *spell_gap(const Program *program) {
  int balance = 0;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if ((node->kind == NODE_BINARY || node->kind == NODE_ASSIGN) && node->token.begin)
      balance += sources_text(program->sources, node->token).data[-1] == ' ' ? 1 : -1;
  }
  return balance >= 0 ? " " : "";
}

static bool is_new(const Speller *speller, const Node *node) {
  return node->spelled == SPELLED_NOWHERE && speller->program->nodes[node->id] != node;
}

static int precedence_of(const Node *node) {
  switch (node->kind) {
  case NODE_PROBE:
    return precedence_of(node->children[0]);
  case NODE_BINARY:
  case NODE_UNARY:
    return operator_precedence(node->operation);
  case NODE_ASSIGN:
    return PRECEDENCE_ASSIGN;
  case NODE_CONDITIONAL:
    return PRECEDENCE_CONDITIONAL;
  case NODE_PREFIX:
  case NODE_ADDRESS:
  case NODE_DEREFERENCE:
  case NODE_CAST:
  case NODE_SIZEOF:
    return PRECEDENCE_PREFIX;
  default:
    return PRECEDENCE_POSTFIX;
  }
}

// How tightly child `index` must bind.
static int needed_by(const Node *parent, uint32_t index) {
  switch (parent->kind) {
  case NODE_BINARY:
    if (parent->operation == OPERATOR_AND || parent->operation == OPERATOR_OR) {
      const Node *child = parent->children[index];
      bool continues_run =
          !index && child->kind == NODE_BINARY && child->operation == parent->operation;
      return continues_run ? precedence_of(parent) : operator_precedence(OPERATOR_AND) + 1;
    }
    return precedence_of(parent) + (int)index;
  case NODE_ASSIGN:
    return index ? PRECEDENCE_ASSIGN : PRECEDENCE_PREFIX;
  case NODE_CONDITIONAL:
    return PRECEDENCE_CONDITIONAL + !index;
  case NODE_INDEX:
    return index ? 0 : PRECEDENCE_POSTFIX;
  case NODE_CALL:
    return index ? PRECEDENCE_ASSIGN : PRECEDENCE_POSTFIX;
  case NODE_DECLARE:
  case NODE_PART:
  case NODE_ARRAY_LENGTH:
    return PRECEDENCE_ASSIGN;
  default:
    return node_is_expression(parent) ? precedence_of(parent) : 0;
  }
}

// Whether the two would be read as one token, or as the start of a comment.
static bool would_merge(char left, char right) {
  bool are_words =
      (g_ascii_isalnum(left) || left == '_') && (g_ascii_isalnum(right) || right == '_');
  return are_words || (left == right && left && strchr("+-&", left)) ||
         (left == '/' && right == '*');
}

static const char *joined(Arena *out, const char *left, const char *right) {
  bool merges = left[0] && would_merge(left[strlen(left) - 1], right[0]);
  return arena_printf(out, "%s%s%s", left, merges ? " " : "", right);
}

void spell_replace(Speller *speller, Span span, const char *text) {
  const char *source = sources_file(speller->program->sources, span.file)->text.data;
  if (text[0] && span.begin && would_merge(source[span.begin - 1], text[0]))
    text = arena_printf(speller->out, " %s", text);
  if (text[0] && would_merge(text[strlen(text) - 1], source[span.end]))
    text = arena_printf(speller->out, "%s ", text);
  Replacement replacement = {span, bytes_of(text), 1};
  g_array_append_val(speller->replacements, replacement);
}

static const char *operator_of(Speller *speller, const Node *node) {
  const char *spelling = operator_spelling(node->operation);
  if (node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX)
    return node->operation == OPERATOR_ADD ? "++" : "--";
  return node->kind == NODE_ASSIGN ? arena_printf(speller->out, "%s=", spelling) : spelling;
}

static const char *spell_child(Speller *speller, const Node *node, uint32_t index) {
  return spell_expression(speller, node->children[index], needed_by(node, index));
}

static const char *spell_new(Speller *speller, const Node *node) {
  Arena *out = speller->out;
  const char *text = node->count ? spell_child(speller, node, 0) : "";
  const char *gap =
      node->operation == OPERATOR_AND || node->operation == OPERATOR_OR ? " " : speller->gap;
  switch (node->kind) {
  case NODE_INTEGER:
  case NODE_FLOATING:
  case NODE_STRING:
    return ((const Literal *)node)->text;
  case NODE_VARIABLE:
    return node->variable->name;
  case NODE_FUNCTION:
    return node->function->name;
  case NODE_BINARY:
  case NODE_ASSIGN:
    text = joined(out, text, arena_printf(out, "%s%s%s", gap, operator_of(speller, node), gap));
    return joined(out, text, spell_child(speller, node, 1));
  case NODE_UNARY:
  case NODE_PREFIX:
    return joined(out, operator_of(speller, node), text);
  case NODE_POSTFIX:
    return joined(out, text, operator_of(speller, node));
  case NODE_ADDRESS:
    return joined(out, "&", text);
  case NODE_PROBE:
    return text;
  case NODE_CONDITIONAL:
    return arena_printf(out, "%s ? %s : %s", text, spell_child(speller, node, 1),
                        spell_child(speller, node, 2));
  case NODE_CAST:
    return arena_printf(
        out, "(%s)%s",
        node->type->scalar == SCALAR_I64 ? "long long" : type_spelling(out, node->type), text);
  case NODE_INDEX:
    return arena_printf(out, "%s[%s]", text, spell_child(speller, node, 1));
  case NODE_CALL:
    for (uint32_t index = 1; index < node->count; index++)
      text = arena_printf(out, "%s%s%s%s", text, index > 1 ? "," : "(", index > 1 ? gap : "",
                          spell_child(speller, node, index));
    return arena_printf(out, "%s%s)", text, node->count > 1 ? "" : "(");
  default:
    speller->failed = true;
    return "";
  }
}

static bool is_parenthesised(Bytes text) {
  int depth = 0;
  for (size_t at = 0; at < text.size; at++) {
    depth += (text.data[at] == '(') - (text.data[at] == ')');
    if (!depth)
      return at && at + 1 == text.size;
  }
  return false;
}

// Whether the macro brings its own parentheses, as all of the library's do.
static bool macro_is_closed(const Program *program, const Node *use) {
  Bytes name =
      sources_text(program->sources, program->tokens[tree_token_at(program, use->span)].span);
  for (const Macro *macro = program->macros; macro < program->macros + program->macro_count;
       macro++)
    if (bytes_is(name, macro->name))
      return is_parenthesised(sources_text(program->sources, macro->body));
  return true;
}

const char *spell_expression(Speller *speller, const Node *node, int least) {
  bool is_made = is_new(speller, node);
  speller->failed |= !is_made && node->spelled == SPELLED_NOWHERE;
  const char *text =
      is_made ? spell_new(speller, node)
              : bytes_copy(speller->out, sources_text(speller->program->sources, node->span)).data;
  bool is_bare = precedence_of(node) >= least ||
                 (node->spelled == SPELLED_AS_MACRO && macro_is_closed(speller->program, node));
  return is_bare ? text : arena_printf(speller->out, "(%s)", text);
}

// ---- Changes ------------------------------------------------------------------------------------

// The offset in the literal's source of its byte `wanted`, or 0 if the two cannot be matched.
static uint32_t source_offset(Bytes source, size_t wanted) {
  bool is_inside = false;
  size_t at = 0;
  for (size_t byte = 0; at < source.size; at++) {
    char next = source.data[at];
    if (is_inside && byte == wanted)
      return (uint32_t)at;
    if (next == '"') {
      is_inside = !is_inside;
    } else if (!is_inside && !g_ascii_isspace(next)) {
      return 0;
    } else if (is_inside) {
      byte++;
      if (next == '\\' && !strchr("abfnrtv\\'\"?", source.data[++at]))
        return 0;
    }
  }
  return 0;
}

// Only the bytes that change are written, so that the rest keep their spelling.
static bool spell_string_change(Speller *speller, const Node *target, const Node *node) {
  Bytes source = sources_text(speller->program->sources, target->span);
  Bytes before = string_text(target);
  Bytes after = string_text(node);
  size_t head = common_head(before, after);
  size_t tail = common_tail(before, after, head);
  while (head && (after.data[head] & 0xC0) == 0x80)
    head--;
  while (tail && (after.data[after.size - tail] & 0xC0) == 0x80)
    tail--;
  uint32_t begin = source_offset(source, head);
  uint32_t end = source_offset(source, before.size - tail);
  g_autoptr(GString) text = g_string_new(NULL);
  bytes_append_escaped(text, bytes_slice(after, head, after.size - tail), '"');
  Replacement replacement = {
      {target->span.file, target->span.begin + begin, target->span.begin + end},
      bytes_copy(speller->out, (Bytes){text->str, text->len}),
      1};
  if (begin && end)
    g_array_append_val(speller->replacements, replacement);
  return begin && end;
}

static bool has_parentheses(const Node *node) {
  return node->outer.begin != node->span.begin;
}

// Whether `node` is `target` with another operator that leaves the operands as they group.
static bool only_operator_changes(const Node *target, const Node *node) {
  bool is_infix = (node->kind == NODE_BINARY || node->kind == NODE_ASSIGN) &&
                  (target->kind == NODE_BINARY || target->kind == NODE_ASSIGN);
  if (!target->token.file || !node->operation + !target->operation > 1 ||
      (!is_infix && node->kind != target->kind))
    return false;
  for (uint32_t index = 0; index < node->count; index++)
    if (!node_same(target->children[index], node->children[index]) ||
        (precedence_of(node->children[index]) < needed_by(node, index) &&
         !has_parentheses(target->children[index])))
      return false;
  return true;
}

void spell_expression_change(Speller *speller, const Node *target, const Node *node) {
  const Node *parent = tree_parent(speller->program, target);
  uint32_t index = 0;
  while (parent->children[index] != target)
    index++;
  int least = has_parentheses(target) ? 0 : needed_by(parent, index);
  if (target->kind == NODE_STRING && node->kind == NODE_STRING &&
      spell_string_change(speller, target, node))
    return;
  if (precedence_of(node) >= least && only_operator_changes(target, node))
    spell_replace(speller, target->token, operator_of(speller, node));
  else
    spell_replace(speller, target->span, spell_expression(speller, node, least));
}
