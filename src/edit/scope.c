// What surrounds a site, and what could be written there. A programmer's mistake usually lies
// between things that the program already says, so those are the terms, and the nearer the cheaper.
#include "edit/generator.h"

#include <math.h>
#include <string.h>

enum { MOST_VALUES = 40, MOST_CONSTANTS = 14, LARGEST_TERM = 7 };

const Node *parent_of(const Generator *generator, const Node *node) {
  return tree_parent(generator->program, node);
}

const Node *statement_of(const Generator *generator, const Node *node) {
  while (node_is_expression(node) || node->kind == NODE_DECLARE)
    node = parent_of(generator, node);
  return node;
}

const Node *loop_of(const Generator *generator, const Node *node) {
  do
    node = parent_of(generator, node);
  while (node && !node_is_loop(node));
  return node;
}

const Node *neighbour_of(const Generator *generator, const Node *statement, int distance) {
  const Node *block = parent_of(generator, statement);
  for (int64_t index = 0; block && block->kind == NODE_BLOCK && index < block->count; index++)
    if (block->children[index] == statement && index + distance >= 0 &&
        index + distance < block->count)
      return block->children[index + distance];
  return NULL;
}

const Node *chain_of(const Generator *generator, const Node *node) {
  const Node *chain = NULL;
  for (const Node *parent; (parent = parent_of(generator, node)); node = parent) {
    if (parent->kind == NODE_IF || parent->kind == NODE_SWITCH)
      chain = parent;
    else if (chain && node_is_loop(parent))
      break;
  }
  return chain ? chain : node;
}

bool is_free_statement(const Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  return parent && node->kind != NODE_DECLARE &&
         (node->kind < NODE_CASE || node->kind > NODE_LABEL) &&
         !(parent->kind == NODE_FOR && parent->children[0] == node) &&
         !node_is_expression(parent) && parent->spelled == SPELLED_PLAINLY &&
         parent != generator->program->initializer->body;
}

bool is_named(const Generator *generator, const Node *node) {
  bool is_new = node->spelled == SPELLED_NOWHERE && generator->program->nodes[node->id] != node;
  if (node->spelled == SPELLED_NOWHERE && !(is_new && node->kind == NODE_INTEGER))
    return false;
  char first = (is_new ? ((const Literal *)node)->text
                       : sources_text(generator->program->sources, node->span).data)[0];
  return g_ascii_isalpha(first) || first == '_';
}

bool includes(const Generator *generator, const char *header) {
  const Program *program = generator->program;
  for (uint32_t token = 0; token + 2 < program->token_count; token++) {
    Span name = program->tokens[token + 2].span;
    if (name.file == generator->site->span.file && token_is(program, token, "include") &&
        g_str_has_prefix(sources_text(program->sources, name).data, header))
      return true;
  }
  return false;
}

// Whether only automatic variables have that name.
static bool is_local(const Program *program, const char *name) {
  for (uint32_t index = 0; index < program->static_count; index++)
    if (g_str_equal(program->statics[index]->name, name))
      return false;
  bool is_found = false;
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    if (g_str_equal(function->name, name))
      return false;
    for (uint32_t slot = 0; slot < function->variable_count; slot++)
      is_found |= g_str_equal(function->variables[slot]->name, name);
  }
  return is_found;
}

// glibc's headers declare these beyond what C does, and darn's do not.
bool may_include(const Generator *generator) {
  static const char *const taken[] = {"y0",     "y1",     "yn",   "j0",    "j1",      "jn",
                                      "gamma",  "finite", "drem", "scalb", "signgam", "select",
                                      "random", "alloca", "uint", "ulong", "ushort",  NULL};
  const Program *program = generator->program;
  for (uint32_t token = 0; token < program->token_count; token++) {
    if (program->tokens[token].kind != TOKEN_IDENTIFIER)
      continue;
    g_autofree char *name =
        g_strndup(token_text(program, token).data, token_text(program, token).size);
    if (g_strv_contains(taken, name) && !is_local(program, name))
      return false;
  }
  return true;
}

Change including(const Generator *generator, const char *header) {
  const Program *program = generator->program;
  uint32_t file = generator->site->span.file;
  uint32_t first = tree_token_at(program, (Span){file, 0, 0});
  // Not before the first, since macros above that may choose what headers declare.
  for (uint32_t token = first;
       token < program->token_count && program->tokens[token].span.file == file; token++) {
    if (token_is(program, token, "#") && token_is(program, token + 1, "include")) {
      first = token;
      break;
    }
  }
  Span start = {file, program->tokens[first].span.begin, program->tokens[first].span.begin};
  bool has_returns = strchr(sources_file(program->sources, file)->text.data, '\r');
  return writing(
      start, arena_printf(generator->out, "#include <%s>%s", header, has_returns ? "\r\n" : "\n"));
}

// Whether it is assigned to, stepped, or has its address taken.
bool is_written(const Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  return parent->children[0] == node &&
         (parent->kind == NODE_ASSIGN || parent->kind == NODE_PREFIX ||
          parent->kind == NODE_POSTFIX || parent->kind == NODE_ADDRESS);
}

bool is_condition(const Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  return node_condition(parent) == node ||
         (parent->kind == NODE_UNARY && parent->operation == OPERATOR_NOT) ||
         (parent->kind == NODE_BINARY &&
          (parent->operation == OPERATOR_AND || parent->operation == OPERATOR_OR));
}

// A character constant, or a value that is one or that the function compares with one.
bool is_character(const Generator *generator, const Node *node) {
  const Program *program = generator->program;
  if (node->kind == NODE_INTEGER) {
    if (!node->span.file && program->nodes[node->id] == node)
      return false;
    bool is_new = node->spelled == SPELLED_NOWHERE && program->nodes[node->id] != node;
    return (is_new ? ((const Literal *)node)->text
                   : sources_text(program->sources, node->span).data)[0] == '\'';
  }
  if (node->kind != NODE_VARIABLE || node->type->scalar != SCALAR_I32)
    return node->type->scalar == SCALAR_I8;
  const Node *body = tree_function_of(program, node->id)->body;
  for (NodeId id = body->id; id <= body->last; id++) {
    const Node *other = program->nodes[id];
    const Function *reader = other->kind == NODE_ASSIGN ? node_callee(other->children[1]) : NULL;
    if (reader && strstr(reader->name, "getc") && node_same(other->children[0], node))
      return true;
    if (other->kind == NODE_BINARY && operator_compares(other->operation) &&
        other->children[1]->kind == NODE_INTEGER && node_same(other->children[0], node) &&
        is_character(generator, other->children[1]))
      return true;
  }
  return false;
}

bool is_print(const Node *node) {
  static const char *const names[] = {"printf",  "puts", "putchar", "fputs",
                                      "fprintf", "putc", "fputc",   NULL};
  const Function *callee = node_callee(node->kind == NODE_EVALUATE ? node->children[0] : node);
  return callee && !callee->body && g_strv_contains(names, callee->name);
}

bool reads_input(const Generator *generator, const Node *node) {
  for (NodeId id = node->id; id <= node->last; id++) {
    const Function *callee = node_callee(generator->program->nodes[id]);
    if (callee && !callee->body && (strstr(callee->name, "scanf") || strstr(callee->name, "get")))
      return true;
  }
  return false;
}

bool mentions(const Node *node, const Variable *variable) {
  if ((node->kind == NODE_VARIABLE || node->kind == NODE_DECLARE) && node->variable == variable)
    return true;
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && mentions(node->children[index], variable))
      return true;
  return false;
}

static bool allows(const Scope *scope, const Node *whole, const Node *node) {
  if (node->kind == NODE_VARIABLE && !node_contains(whole, node->variable->declared))
    return g_ptr_array_find(scope->variables, node->variable, NULL);
  if ((node->kind >= NODE_CASE && node->kind <= NODE_LABEL) || node->kind == NODE_COMPOUND_LITERAL)
    return false;
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && !allows(scope, whole, node->children[index]))
      return false;
  return true;
}

bool scope_allows(const Scope *scope, const Node *node) {
  return allows(scope, node, node);
}

static void add_term(GArray *terms, const Node *node, double cost) {
  Term term = {node, (float)cost};
  for (guint index = 0; index < terms->len; index++) {
    if (node_same(TERM(terms, index).node, node)) {
      TERM(terms, index).cost = MIN(TERM(terms, index).cost, term.cost);
      return;
    }
  }
  g_array_append_val(terms, term);
}

static bool is_pure_call(const Node *node) {
  static const char *const names[] = {"strlen", "abs", "labs", "llabs", "fabs", "sqrt", NULL};
  const Function *callee = node_callee(node);
  return callee && node->count == 2 && !callee->body && g_strv_contains(names, callee->name) &&
         !node_has_effects(node->children[1]);
}

// What it costs to reuse this expression, apart from its distance; infinite if it is no term.
static double reuse_cost(const Node *node) {
  if (!node_is_expression(node) || node->spelled == SPELLED_NOWHERE ||
      node->last - node->id >= LARGEST_TERM)
    return INFINITY;
  if (node->kind == NODE_VARIABLE)
    return 0;
  if (node->type->kind != TYPE_ARITHMETIC || (node_has_effects(node) && !is_pure_call(node)))
    return INFINITY;
  if (node->kind == NODE_INDEX || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE)
    return 0.5;
  if (node->kind == NODE_BINARY && node->operation <= OPERATOR_SUBTRACT)
    return 1.3;
  return node->kind == NODE_CALL ? 0.8 : INFINITY;
}

static double distance_cost(const Generator *generator, const Node *statement, const Node *node) {
  const Node *other = statement_of(generator, node);
  if (other == statement)
    return 0.2;
  if (node_contains(other, statement->id)) // in the header of a loop or an `if` around it
    return 0.3;
  NodeId gap = node->id > statement->id ? node->id - statement->id : statement->id - node->id;
  return 0.3 + 0.4 * log1p(gap / 10.0);
}

static int cheapest_first(const void *left, const void *right) {
  float difference = ((const Term *)left)->cost - ((const Term *)right)->cost;
  return (difference > 0) - (difference < 0);
}

static void survey_names(Generator *generator) {
  const Program *program = generator->program;
  for (uint32_t index = 0; index + 4 < program->token_count; index++) {
    const Token *tokens = &program->tokens[index];
    if (tokens[2].kind != TOKEN_LITERAL ||
        !bytes_is(sources_text(program->sources, tokens[0].span), "define"))
      continue;
    const char *name =
        bytes_copy(generator->out, sources_text(program->sources, tokens[1].span)).data;
    const char *digits =
        bytes_copy(generator->out, sources_text(program->sources, tokens[2].span)).data;
    gint64 number = 0;
    bool is_used = false;
    for (uint32_t macro = 0; macro < program->macro_count; macro++)
      is_used |= g_str_equal(program->macros[macro].name, name);
    if (sources_position(program->sources, tokens[3].span).line !=
            sources_position(program->sources, tokens[2].span).line &&
        g_ascii_string_to_signed(digits, 10, 0, INT32_MAX, &number, NULL)) {
      Term term = {build_named(generator, name, (int)number), is_used ? 1.6F : 0.1F};
      g_array_append_val(generator->names, term);
    }
  }
}

static void survey_globals(Generator *generator) {
  const Program *program = generator->program;
  for (uint32_t index = 0; index < program->static_count; index++)
    if (!program->statics[index]->is_addressed)
      g_hash_table_add(generator->unset, program->statics[index]);
  for (NodeId id = 1; program->static_count && id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->kind == NODE_DECLARE ? node->count && node->children[0]
                                   : node->kind == NODE_VARIABLE && is_written(generator, node) &&
                                         !parent_of(generator, node)->operation)
      g_hash_table_remove(generator->unset, node->variable);
  }
}

// A name that is defined or set and then never used is often just what a mistake left out.
void scope_survey(Generator *generator) {
  const Program *program = generator->program;
  generator->site = program->initializer->body;
  survey_names(generator);
  survey_globals(generator);
  for (int reads = 0; reads < 2; reads++) {
    for (NodeId id = 1; id < program->node_count; id++) {
      const Node *node = program->nodes[id];
      const Node *parent = parent_of(generator, node);
      bool is_set =
          node->kind == NODE_DECLARE
              ? node->count && node->children[0]
              : node->kind == NODE_VARIABLE && is_written(generator, node) && !parent->operation;
      if (!reads && is_set)
        g_hash_table_add(generator->unread, (void *)node->variable);
      else if (reads && node->kind == NODE_VARIABLE && !is_set)
        g_hash_table_remove(generator->unread, node->variable);
    }
  }
}

// Calls of the program's functions that take nothing, from anywhere: they stand for a value.
static void gather_calls(Generator *generator, Scope *scope) {
  const Program *program = generator->program;
  for (uint32_t index = 0; index < program->function_count; index++) {
    Node callee = {.kind = NODE_FUNCTION, .function = program->functions[index]};
    const Function *function = callee.function;
    if (function->body && !function->parameter_count &&
        function->type->target->kind == TYPE_ARITHMETIC &&
        function->span.begin < scope->statement->span.begin &&
        !node_contains(function->body, scope->statement->id) &&
        !g_str_equal(function->name, "main"))
      add_term(scope->values, BUILD(generator, KIND(CALL), build(generator, callee, NULL, 0)), 1.5);
  }
}

static void gather_terms(Generator *generator, Scope *scope) {
  const NodeId reach = 1000;
  const Program *program = generator->program;
  const Node *statement = scope->statement;
  const Node *body = tree_function_of(program, statement->id)->body;
  for (NodeId id = MAX(body->id + reach, statement->id) - reach;
       id <= MIN(body->last, statement->id + reach); id++) {
    const Node *node = program->nodes[id];
    bool is_constant = node->kind == NODE_INTEGER || node->kind == NODE_FLOATING;
    if (is_constant && node->spelled != SPELLED_NOWHERE)
      add_term(scope->constants, node, 0.7 + distance_cost(generator, statement, node));
    else if (isfinite(reuse_cost(node)) && scope_allows(scope, node))
      add_term(scope->values, node, reuse_cost(node) + distance_cost(generator, statement, node));
  }
  for (guint index = 0; index < MIN(scope->variables->len, MOST_VALUES); index++) {
    const Variable *variable = scope->variables->pdata[index];
    const Node *node = build_variable(generator, variable);
    add_term(scope->values, node, g_hash_table_contains(generator->unread, variable) ? -0.2 : 2);
    // The first element is where a search for the least or the greatest starts.
    if (variable->type->target && variable->type->target->kind == TYPE_ARITHMETIC &&
        mentions(body, variable))
      add_term(scope->values, BUILD(generator, KIND(INDEX), node, build_integer(generator, 0)),
               1.2);
  }
  gather_calls(generator, scope);
  for (guint index = 0; index < generator->names->len; index++)
    add_term(scope->constants, TERM(generator->names, index).node,
             TERM(generator->names, index).cost);
}

const Scope *scope_at_site(Generator *generator) {
  static const struct {
    int value;
    double cost;
  } usual[] = {{0, 0}, {1, 0.4}, {2, 1.3}, {-1, 1.6}};
  Scope *scope = &generator->scope;
  const Node *statement = statement_of(generator, generator->site);
  // A `for` loop's own variables can be named only within it.
  const Node *at = statement->kind == NODE_FOR ? generator->site : statement;
  if (scope->statement == statement && scope->is_within == (at != statement))
    return scope;
  scope->statement = statement;
  scope->is_within = at != statement;
  g_ptr_array_set_size(scope->variables, 0);
  g_array_set_size(scope->values, 0);
  g_array_set_size(scope->constants, 0);
  for (size_t index = 0; index < G_N_ELEMENTS(usual); index++)
    add_term(scope->constants, build_integer(generator, usual[index].value), usual[index].cost);
  if (!node_contains(generator->program->initializer->body, statement->id)) {
    tree_visible_variables(generator->program, at, scope->variables);
    gather_terms(generator, scope);
  }
  g_array_sort(scope->values, cheapest_first);
  g_array_sort(scope->constants, cheapest_first);
  g_array_set_size(scope->values, MIN(scope->values->len, MOST_VALUES));
  g_array_set_size(scope->constants, MIN(scope->constants->len, MOST_CONSTANTS));
  return scope;
}
