// Laying probes over a program, at each value that a formula or an observer may change.
#include "logic/logic.h"

typedef struct {
  Arena *out;
  const Program *program;
  bool with_edits;
  GArray *sites;
  GArray *probes;
  GHashTable *statement_sites; // from a statement or a macro to 1 + its site
  GHashTable *edit_sites;      // from a macro
} Placer;

// Where a node stands.
typedef struct {
  const Node *statement;
  const Node *parent;
  bool is_inner;
} Setting;

static const Node *make(const Placer *placer, const Node *at, Node model, const Node *first,
                        const Node *second, const Node *third) {
  model.spelled = SPELLED_NOWHERE;
  model.id = at->id;
  model.last = at->last;
  model.span = model.outer = at->span;
  const Node *children[] = {first, second, third};
  return tree_make(placer->out, &model, children, !!first + !!second + !!third);
}

static const Node *make_integer(const Placer *placer, const Node *at, int64_t integer) {
  Node model = {.kind = NODE_INTEGER, .type = type_of_scalar(SCALAR_I32), .integer = integer};
  return make(placer, at, model, NULL, NULL, NULL);
}

static const Node *make_operator(const Placer *placer, const Node *at, Operator operation,
                                 const Node *left, const Node *right) {
  Node model = {.kind = right ? NODE_BINARY : NODE_UNARY, .operation = operation};
  return make(placer, at, model, left, right, NULL);
}

static bool is_junction(const Node *node) {
  return node->kind == NODE_BINARY &&
         (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR);
}

static bool is_truth(const Node *node) {
  return is_junction(node) || (node->kind == NODE_UNARY && node->operation == OPERATOR_NOT) ||
         (node->kind == NODE_BINARY && operator_compares(node->operation));
}

static const Node *make_truth(const Placer *placer, const Node *node) {
  if (is_truth(node))
    return node;
  return make_operator(placer, node, OPERATOR_NOT,
                       make_operator(placer, node, OPERATOR_NOT, node, NULL), NULL);
}

// With a table, all that have one key share a site.
static uint32_t add_site(const Placer *placer, GHashTable *table, const void *key, Site site) {
  uint32_t known = table ? GPOINTER_TO_UINT(g_hash_table_lookup(table, key)) : 0;
  if (known)
    return known - 1;
  g_array_append_val(placer->sites, site);
  if (table)
    g_hash_table_insert(table, (void *)key, GUINT_TO_POINTER(placer->sites->len));
  return placer->sites->len - 1;
}

static const Node *add_probe(const Placer *placer, Probe probe, const Node *value) {
  probe.scalar = value->type->scalar;
  g_array_append_val(placer->probes, probe);
  Node model = {.kind = NODE_PROBE, .integer = placer->probes->len - 1};
  return make(placer, probe.node, model, value, NULL, NULL);
}

// ---- Edits --------------------------------------------------------------------------------------

static Probe edit_probe(const Placer *placer, SiteKind kind, const Node *node, const Macro *macro) {
  Site site = {kind, node, macro, macro ? macro->body : node->span};
  return (Probe){.site = add_site(placer, macro ? placer->edit_sites : NULL, macro, site),
                 .node = node};
}

static const Node *allow_off_by_one(const Placer *placer, const Node *node, const Node *value,
                                    const Macro *macro) {
  if (!placer->with_edits || !scalar_is_integer(value->type->scalar) ||
      (!macro && node->spelled != SPELLED_PLAINLY))
    return value;
  return add_probe(placer, edit_probe(placer, SITE_OFF_BY_ONE, node, macro), value);
}

// `a < b` becomes `probe((long)a - b) < 0`, so that one probe sees how the two sides stand.
static const Node *allow_relation(const Placer *placer, const Node *node, const Node *value) {
  for (int side = 0; side < 2; side++)
    if (node_promoted_type(value->children[side])->scalar != SCALAR_I32 &&
        node_promoted_type(value->children[side])->scalar != SCALAR_I64)
      return value;
  Node cast = {.kind = NODE_CAST, .type = type_of_scalar(SCALAR_I64)};
  const Node *difference =
      make_operator(placer, node, OPERATOR_SUBTRACT,
                    make(placer, node, cast, value->children[0], NULL, NULL), value->children[1]);
  return make_operator(placer, node, node->operation,
                       add_probe(placer, edit_probe(placer, SITE_RELATION, node, NULL), difference),
                       make_integer(placer, node, 0));
}

// Either junction is `a != decisive ? b : decisive`, where that is 0 for && and 1 for ||.
static const Node *allow_junction(const Placer *placer, const Node *node, const Node *value) {
  Probe probe = edit_probe(placer, SITE_JUNCTION, node, NULL);
  const Node *decisive =
      add_probe(placer, probe, make_integer(placer, node, node->operation == OPERATOR_OR));
  const Node *goes_on = make_operator(placer, node, OPERATOR_NOT_EQUAL,
                                      make_truth(placer, value->children[0]), decisive);
  return make(placer, node, (Node){.kind = NODE_CONDITIONAL}, goes_on,
              make_truth(placer, value->children[1]), decisive);
}

static const Node *allow_edits(const Placer *placer, const Node *node, const Node *value) {
  if (!placer->with_edits || node->spelled != SPELLED_PLAINLY)
    return value;
  if (is_junction(node))
    return allow_junction(placer, node, value);
  if (node->kind == NODE_BINARY && operator_compares(node->operation))
    return allow_relation(placer, node, value);
  return node->kind == NODE_INTEGER ? allow_off_by_one(placer, node, value, NULL) : value;
}

// ---- Statements ---------------------------------------------------------------------------------

static bool reads_input(const Node *node) {
  static const char *const readers[] = {"atoi",   "atol",    "atoll", "atof",  "strtol",
                                        "strtod", "getchar", "getc",  "fgetc", NULL};
  const Function *callee = node_callee(node);
  return callee && !callee->body && g_strv_contains(readers, callee->name);
}

static const Macro *constant_macro(const Program *program, const Node *node) {
  if (node->spelled != SPELLED_AS_MACRO || !node_is_expression(node) ||
      node->type->kind != TYPE_ARITHMETIC)
    return NULL;
  for (NodeId id = node->id; id <= node->last; id++)
    if (program->nodes[id]->kind == NODE_VARIABLE || program->nodes[id]->kind == NODE_CALL)
      return NULL;
  for (uint32_t index = 0; index < program->macro_count; index++)
    if (bytes_is(sources_text(program->sources, node->span), program->macros[index].name))
      return &program->macros[index];
  return NULL;
}

static bool is_test_of(const Node *parent, const Node *child) {
  return !node_is_expression(parent) && node_condition(parent) == child;
}

static bool deserves_probe(const Node *parent, uint32_t index) {
  const Node *child = parent->children[index];
  if (is_test_of(parent, child))
    return true;
  if (!node_is_expression(child) || child->type->kind != TYPE_ARITHMETIC || reads_input(child))
    return false;
  switch (parent->kind) {
  case NODE_ASSIGN:
  case NODE_INDEX:
  case NODE_CALL:
    return index > 0;
  default:
    return parent->kind == NODE_DECLARE || parent->kind == NODE_PART ||
           parent->kind == NODE_RETURN || parent->kind == NODE_SWITCH;
  }
}

static const Node *probe_value(const Placer *placer, Setting setting, const Node *node,
                               const Node *value) {
  bool is_condition = is_test_of(setting.parent, node);
  Site site = {SITE_STATEMENT, setting.statement, NULL, setting.statement->span};
  Probe probe = {.site = add_site(placer, placer->statement_sites, setting.statement, site),
                 .node = node,
                 .parent = setting.parent,
                 .is_condition = is_condition || is_truth(node),
                 .is_inner = setting.is_inner};
  return add_probe(placer, probe, is_condition ? make_truth(placer, value) : value);
}

static const Node *visit(const Placer *placer, const Node *node, Setting setting);

static const Node *visit_child(const Placer *placer, const Node *node, uint32_t index,
                               Setting setting) {
  const Node *child = node->children[index];
  bool is_clause = !node_is_expression(node) && node->kind != NODE_DECLARE &&
                   node->kind != NODE_RETURN && node->kind != NODE_EVALUATE;
  if (is_clause || !node_is_expression(child))
    setting = (Setting){.statement = child};
  setting.parent = node;
  if (!deserves_probe(node, index))
    return visit(placer, child, setting);
  const Node *value = visit(placer, child, (Setting){setting.statement, node, true});
  if (child->kind != NODE_INTEGER && !is_truth(child) && !is_test_of(node, child))
    value = allow_off_by_one(placer, child, value, NULL);
  // An integer that sets a floating variable may need to become a fraction.
  const Type *target = node->kind == NODE_DECLARE ? node->variable->type : node->type;
  bool sets = node->kind == NODE_DECLARE || (node->kind == NODE_ASSIGN && !node->operation);
  if (sets && scalar_is_floating(target->scalar) && !is_truth(child))
    value = make(placer, child, (Node){.kind = NODE_CAST, .type = target}, value, NULL, NULL);
  return probe_value(placer, setting, child, value);
}

// `i++` on its own is `i += 1`, and `int n;` sets n to what it held, which is no value.
static const Node *spell_out(const Placer *placer, const Node *node, const Node *const *children,
                             Setting setting) {
  bool is_alone =
      setting.parent && (setting.parent->kind == NODE_EVALUATE ||
                         (setting.parent->kind == NODE_FOR && !is_test_of(setting.parent, node)));
  setting.parent = node;
  if ((node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX) && is_alone &&
      node->type->kind == TYPE_ARITHMETIC)
    return make(placer, node, (Node){.kind = NODE_ASSIGN, .operation = node->operation},
                children[0], probe_value(placer, setting, node, make_integer(placer, node, 1)),
                NULL);
  if (node->kind != NODE_DECLARE || (node->count && children[0]) || node->variable->is_static ||
      node->variable->type->kind != TYPE_ARITHMETIC)
    return NULL;
  Node variable = {.kind = NODE_VARIABLE, .variable = node->variable};
  const Node *value =
      probe_value(placer, setting, node, make(placer, node, variable, NULL, NULL, NULL));
  return tree_make(placer->out, node, &value, 1);
}

static const Node *visit(const Placer *placer, const Node *node, Setting setting) {
  const Macro *macro = constant_macro(placer->program, node);
  if (macro) {
    Site site = {SITE_MACRO, node, macro, macro->span};
    Probe probe = {.site = add_site(placer, placer->statement_sites, macro, site),
                   .node = node,
                   .parent = node,
                   .is_inner = true};
    return add_probe(placer, probe, allow_off_by_one(placer, node, node, macro));
  }
  if (reads_input(node) || node_is_assertion(node))
    return node;
  const Node **children = ARENA_ARRAY(placer->out, const Node *, node->count);
  for (uint32_t index = 0; index < node->count; index++)
    children[index] = node->children[index] ? visit_child(placer, node, index, setting) : NULL;
  const Node *made = spell_out(placer, node, children, setting);
  if (made)
    return made;
  // A probe is no null pointer constant, so now and then the types no longer fit.
  made = node->count ? tree_make(placer->out, node, children, node->count) : node;
  return made ? allow_edits(placer, node, made) : node;
}

const Probes *logic_place_probes(Arena *out, const Code *code, bool with_edits) {
  const Program *program = vm_code_program(code);
  g_autoptr(GArray) sites = g_array_new(false, false, sizeof(Site));
  g_autoptr(GArray) probes = g_array_new(false, false, sizeof(Probe));
  g_autoptr(GHashTable) statement_sites = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) edit_sites = g_hash_table_new(NULL, NULL);
  Placer placer = {out, program, with_edits, sites, probes, statement_sites, edit_sites};
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Node *body = program->functions[index]->body;
    if (!body)
      continue;
    Substitution whole = {body, visit(&placer, body, (Setting){.statement = body})};
    const Code *probed = vm_compile_overlay(out, code, &whole, 1);
    code = probed ? probed : code;
  }
  Probes result = {code, sites->len, arena_copy(out, sites->data, sites->len * sizeof(Site)),
                   probes->len, arena_copy(out, probes->data, probes->len * sizeof(Probe))};
  return arena_copy(out, &result, sizeof result);
}

bool logic_probe_steps(const Probe *probe) {
  return probe->parent == probe->node &&
         (probe->node->kind == NODE_PREFIX || probe->node->kind == NODE_POSTFIX);
}

const char *logic_probe_name(Arena *out, const Program *program, const Probe *probe) {
  const Node *parent = probe->parent;
  if (parent->kind == NODE_DECLARE)
    return parent->variable->name;
  bool sets = (parent->kind == NODE_ASSIGN && !parent->operation) || logic_probe_steps(probe);
  return tree_quote(out, program, sets ? parent->children[0] : probe->node);
}
