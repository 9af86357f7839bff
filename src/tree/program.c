// Finishing a program, and questions that need all of it.
#include "tree/tree.h"

#include <string.h>

typedef struct {
  GPtrArray *nodes;
  GArray *parents;
  GPtrArray *strings;
} Numbering;

// The front end still owns the nodes and variables here, so the casts below are sound.
static void number(Numbering *numbering, const Node *borrowed, NodeId parent) {
  Node *node = (Node *)borrowed;
  node->id = numbering->nodes->len;
  g_ptr_array_add(numbering->nodes, node);
  g_array_append_val(numbering->parents, parent);
  if (node->kind == NODE_STRING) {
    g_ptr_array_add(numbering->strings, node);
    node->string.number = numbering->strings->len;
  }
  if (node->kind == NODE_ADDRESS && node->children[0]->kind == NODE_VARIABLE)
    ((Variable *)node->children[0]->variable)->is_addressed = true;
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index])
      number(numbering, node->children[index], node->id);
  node->last = numbering->nodes->len - 1;
}

static void record_scope(const Program *program, const Node *declare) {
  Variable *variable = (Variable *)declare->variable;
  bool is_in_initializer = node_contains(program->initializer->body, declare->id);
  if (is_in_initializer && variable->declared)
    return; // a static local, already met in its function
  const Node *scope = tree_parent(program, declare);
  while (scope->kind != NODE_BLOCK && scope->kind != NODE_FOR)
    scope = tree_parent(program, scope);
  variable->declared = declare->id;
  variable->scope_end = scope->last;
}

static void record_scopes(const Program *program) {
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    for (uint32_t slot = 0; function->body && slot < function->parameter_count; slot++) {
      function->variables[slot]->declared = function->body->id;
      function->variables[slot]->scope_end = function->body->last;
    }
  }
  for (NodeId id = 1; id < program->node_count; id++)
    if (program->nodes[id]->kind == NODE_DECLARE)
      record_scope(program, program->nodes[id]);
}

bool tree_finish(Program *program, Diag *diag) {
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  g_autoptr(GArray) parents = g_array_new(false, true, sizeof(NodeId));
  g_autoptr(GPtrArray) strings = g_ptr_array_new();
  g_ptr_array_add(nodes, NULL);
  g_array_set_size(parents, 1);
  Numbering numbering = {nodes, parents, strings};
  for (uint32_t index = 0; index < program->function_count; index++)
    if (program->functions[index]->body)
      number(&numbering, program->functions[index]->body, 0);
  if (nodes->len > TREE_MOST_NODES)
    return diag_fail(diag, DIAG_SOURCE_LIMIT, (Span){0},
                     "the program has more than %d expressions and statements", TREE_MOST_NODES);
  program->node_count = nodes->len;
  program->nodes = arena_copy(program->arena, nodes->pdata, nodes->len * sizeof(Node *));
  program->parents = arena_copy(program->arena, parents->data, parents->len * sizeof(NodeId));
  program->string_count = strings->len;
  program->strings = arena_copy(program->arena, strings->pdata, strings->len * sizeof(Node *));
  record_scopes(program);
  return true;
}

void tree_free(Program *program) {
  if (program)
    arena_free(program->arena);
}

const Node *tree_parent(const Program *program, const Node *node) {
  return program->nodes[program->parents[node->id]];
}

bool tree_shares_step(const Program *program, const Node *node) {
  const Node *parent = tree_parent(program, node);
  return parent &&
         (node->kind == NODE_DECLARE ||
          (node_is_expression(node) && parent->kind != NODE_FOR && parent->kind != NODE_DO));
}

const Function *tree_function_of(const Program *program, NodeId id) {
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    if (function->body && node_contains(function->body, id))
      return function;
  }
  return NULL;
}

const Function *tree_find_function(const Program *program, const char *name) {
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    if (function->body && !strcmp(function->name, name))
      return function;
  }
  return NULL;
}

static bool is_in_scope(const Variable *variable, const Node *node) {
  if (variable->function)
    return variable->declared <= node->id && node->id <= variable->scope_end;
  return variable->span.file != node->span.file || variable->span.begin < node->span.begin;
}

static int innermost_first(const void *left, const void *right) {
  const Variable *first = *(const Variable *const *)left;
  const Variable *second = *(const Variable *const *)right;
  if (!first->function != !second->function)
    return first->function ? -1 : 1;
  return (first->declared < second->declared) - (first->declared > second->declared);
}

void tree_visible_variables(const Program *program, const Node *node, GPtrArray *variables) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  const Function *function = tree_function_of(program, node->id);
  for (uint32_t index = 0; index < function->variable_count; index++)
    g_ptr_array_add(found, function->variables[index]);
  for (uint32_t index = 0; index < program->static_count; index++)
    g_ptr_array_add(found, program->statics[index]);
  g_ptr_array_sort(found, innermost_first);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint index = 0; index < found->len; index++) {
    Variable *variable = found->pdata[index];
    if (variable->name[0] && is_in_scope(variable, node) &&
        g_hash_table_add(names, (void *)variable->name))
      g_ptr_array_add(variables, variable);
  }
}

uint32_t tree_token_at(const Program *program, Span span) {
  uint32_t low = 0;
  uint32_t high = program->token_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    Span token = program->tokens[middle].span;
    if (token.file < span.file || (token.file == span.file && token.begin < span.begin))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const char *tree_quote(Arena *out, const Program *program, const Node *node) {
  const size_t longest = 60;
  if (node->kind == NODE_VARIABLE && node->variable->name[0])
    return node->variable->name;
  Bytes text = sources_text(program->sources, node->span);
  g_autoptr(GString) quote = g_string_new(NULL);
  for (size_t at = 0; at < text.size; at++) {
    bool continues_character = (text.data[at] & 0xC0) == 0x80;
    if (quote->len >= longest && !continues_character) {
      g_string_append(quote, "...");
      break;
    }
    if (text.data[at] != '\n' && text.data[at] != '\r') {
      g_string_append_c(quote, text.data[at]);
      continue;
    }
    while (at + 1 < text.size && g_ascii_isspace(text.data[at + 1]))
      at++;
    g_string_append_c(quote, ' ');
  }
  return arena_string(out, quote->str);
}
