// Going through a program's sites, and keeping the edits that the kinds offer there.
#include "edit/generator.h"

#include <math.h>

#define AS_ROW(kind, name, cost, mistake) {name, cost, mistake},
static const struct {
  const char *name;
  double cost;
  const char *mistake;
} kinds[] = {EDIT_KINDS(AS_ROW)};

const char *edit_kind_name(EditKind kind) {
  return kinds[kind].name;
}

const char *edit_kind_mistake(EditKind kind) {
  return kinds[kind].mistake;
}

bool may_want(const Generator *generator, EditKind kind, double extra) {
  return (float)(generator->site_cost + kinds[kind].cost + extra) <= generator->request->ceiling;
}

bool wants(Generator *generator, EditKind kind, double extra) {
  generator->kind = kind;
  generator->cost = (float)(generator->site_cost + kinds[kind].cost + extra);
  // A parse takes as long as hundreds of overlays, so it waits its turn unless it is very likely.
  float turn = generator->cost + (generator->needs_parse && generator->cost > 4.5F ? 2.0F : 0.0F);
  return turn > generator->request->floor && turn <= generator->request->ceiling;
}

bool is_blamed(const Generator *generator, const Variable *variable) {
  const Diag *fault = generator->evidence->fault;
  return fault && fault->note_count && span_contains(fault->notes[0].span, variable->span);
}

bool has_fault(const Generator *generator, DiagKind kind) {
  return generator->evidence->fault && generator->evidence->fault->kind == kind;
}

static bool is_twin(const Node *left, const Node *right) {
  return left->spelled == SPELLED_IN_ARGUMENT && left->spelled == right->spelled &&
         left->kind == right->kind && span_contains(left->span, right->span) &&
         span_contains(right->span, left->span);
}

// A macro may use its argument several times, and the one text then stands for each of them.
static void add_twins(const Generator *generator, Change change, GArray *changes) {
  const Node *statement = statement_of(generator, change.target);
  for (NodeId id = statement->id; id <= statement->last; id++) {
    Change twin = overlaying(generator->program->nodes[id], change.node);
    if (twin.target != change.target && is_twin(twin.target, change.target))
      g_array_append_val(changes, twin);
  }
}

static bool calls_new_function(const Program *program, const Node *node) {
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && calls_new_function(program, node->children[index]))
      return true;
  return node->kind == NODE_FUNCTION && node->function->index == program->function_count;
}

void offer(Generator *generator, const Change *changes, uint32_t count) {
  Edit edit = {.kind = generator->kind,
               .cost = generator->cost,
               .site = generator->site,
               .has_overlay = generator->retyping,
               .retyping = generator->retyping,
               .family = generator->condition ? generator->family_count : 0,
               .condition = generator->condition};
  g_autoptr(GArray) all = NULL;
  for (uint32_t index = 0; index < count; index++) {
    const Change *change = &changes[index];
    if (change->kind == CHANGE_TEXT)
      continue;
    if (!change->node ||
        (change->kind != CHANGE_OVERLAY && change->target->spelled == SPELLED_NOWHERE))
      return;
    edit.has_overlay = true;
    if (change->kind == CHANGE_REPLACE && change->target->spelled == SPELLED_IN_ARGUMENT) {
      all = all ? all
                : g_array_append_vals(g_array_new(false, false, sizeof(Change)), changes, count);
      add_twins(generator, *change, all);
    }
  }
  for (uint32_t index = 0; generator->has_new_function && index < count; index++)
    edit.has_overlay &=
        !changes[index].node || !calls_new_function(generator->program, changes[index].node);
  edit.family *= edit.has_overlay;
  edit.place = changes[0].kind == CHANGE_TEXT ? changes[0].span : changes[0].target->span;
  edit.count = all ? all->len : count;
  edit.changes =
      arena_copy(generator->out, all ? (void *)all->data : changes, edit.count * sizeof(Change));
  g_ptr_array_add(generator->edits, arena_copy(generator->out, &edit, sizeof edit));
}

void offer_together(Generator *generator, const GArray *changes, double extra) {
  float cost = generator->cost;
  const Node *condition = g_steal_pointer(&generator->condition);
  generator->cost += (float)extra;
  if (changes->len > 1)
    offer(generator, (const Change *)changes->data, changes->len);
  generator->cost = cost;
  generator->condition = condition;
}

void use_as_replacement(Generator *generator, const Node *node, const void *context) {
  (void)context;
  offer_replacement(generator, node);
}

// Written alike, and for a leaf in a parent that is written alike too: a copy of the same mistake.
static bool is_sibling(const Generator *generator, const Node *site, const Node *other) {
  if (other == site || other->spelled == SPELLED_NOWHERE || is_twin(site, other) ||
      !node_same(site, other))
    return false;
  const Node *parent = parent_of(generator, site);
  return site->count || (parent->id - site->id == parent_of(generator, other)->id - other->id &&
                         node_same(parent, parent_of(generator, other)));
}

static bool can_be_named_at(const Node *place, const Node *node) {
  const Variable *variable = node->kind == NODE_VARIABLE ? node->variable : NULL;
  if (variable && variable->function &&
      (place->id < variable->declared || place->id > variable->scope_end))
    return false;
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && !can_be_named_at(place, node->children[index]))
      return false;
  return true;
}

// Nobody writes `x * 1`, `x + 0` or `x < x`: such an edit is another one in disguise.
static bool is_idle(Generator *generator, const Node *site, const Node *replacement) {
  const Node *parent = parent_of(generator, site);
  if (parent->kind == NODE_INDEX && parent->children[1] == site)
    return is_idle(generator, parent,
                   BUILD(generator, KIND(INDEX), parent->children[0], replacement));
  if (!replacement || (parent->kind != NODE_BINARY && parent->kind != NODE_ASSIGN))
    return false;
  bool is_right = parent->children[1] == site;
  Operator operation = parent->operation;
  if (node_same(replacement, parent->children[!is_right]))
    return operation != OPERATOR_MULTIPLY && operation != OPERATOR_ADD;
  if (replacement->kind != NODE_INTEGER || !operation || operation > OPERATOR_SUBTRACT)
    return replacement->kind == NODE_INTEGER && operator_compares(operation) &&
           parent->children[!is_right]->kind == NODE_INTEGER;
  return (is_right || operation == OPERATOR_MULTIPLY || operation == OPERATOR_ADD) &&
         (replacement->integer == 0 ||
          (replacement->integer == 1 && operation <= OPERATOR_REMAINDER));
}

void offer_replacement(Generator *generator, const Node *replacement) {
  const float dearest_with_siblings = 9.5F;
  const Node *site = generator->site;
  if (!replacement || is_idle(generator, site, replacement))
    return;
  Change own = replacing(site, replacement);
  offer(generator, &own, 1);
  if (generator->cost > dearest_with_siblings)
    return;
  g_autoptr(GArray) changes = NULL;
  const Node *body = tree_function_of(generator->program, site->id)->body;
  for (NodeId id = body->id; id <= body->last; id++) {
    Change change = replacing(generator->program->nodes[id], replacement);
    if (change.target->kind != site->kind || !is_sibling(generator, site, change.target) ||
        !can_be_named_at(change.target, replacement))
      continue;
    if (id < site->id && isfinite(generator->request->site_costs[id]))
      return; // that site offers it
    if (!changes)
      changes = g_array_append_vals(g_array_new(false, false, sizeof own), &own, 1);
    g_array_append_val(changes, change);
  }
  if (changes)
    offer_together(generator, changes, site->count ? -0.2 : 0.5);
}

static bool is_first_twin(const Generator *generator, const Node *node) {
  for (NodeId id = node->spelled == SPELLED_IN_ARGUMENT ? statement_of(generator, node)->id
                                                        : node->id;
       id < node->id; id++)
    if (is_twin(generator->program->nodes[id], node))
      return false;
  return true;
}

static void edit_site(Generator *generator, const Node *node) {
  if (!node_is_expression(node)) {
    edit_statement(generator, node);
    edit_loop(generator, node);
    edit_by_insertion(generator, node);
    return;
  }
  if (node->kind == NODE_CALL)
    edit_format(generator, node);
  if (node->kind == NODE_INTEGER || node->kind == NODE_FLOATING)
    edit_constant(generator, node);
  edit_expression(generator, node);
  edit_condition(generator, node);
}

void edit_generate(Arena *out, const EditRequest *request, GPtrArray *edits) {
  const Program *program = request->program;
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  g_autoptr(GArray) values = g_array_new(false, false, sizeof(Term));
  g_autoptr(GArray) constants = g_array_new(false, false, sizeof(Term));
  g_autoptr(GArray) names = g_array_new(false, false, sizeof(Term));
  g_autoptr(GHashTable) unread = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) unset = g_hash_table_new(NULL, NULL);
  Generator generator = {.out = out,
                         .names = names,
                         .unread = unread,
                         .unset = unset,
                         .program = program,
                         .request = request,
                         .evidence = request->evidence,
                         .edits = edits,
                         .scope = {NULL, false, variables, values, constants}};
  scope_survey(&generator);
  edit_output(&generator);
  edit_declarations(&generator);
  edit_types(&generator);
  edit_macros(&generator);
  edit_slips(&generator);
  edit_fillings(&generator);
  for (NodeId id = 1; id < program->node_count && edits->len < EDIT_MOST_AT_ONCE; id++) {
    const Node *node = program->nodes[id];
    generator.site = node;
    generator.site_cost = request->site_costs[id];
    if (!node->span.file || generator.site_cost > request->ceiling ||
        node->spelled == SPELLED_NOWHERE)
      continue;
    if (deadline_passed(request->deadline))
      return;
    if (is_first_twin(&generator, node))
      edit_site(&generator, node);
  }
}

static const Code *retyped_code(Arena *out, const Code *base, const Retyping *retyping) {
  Diag ignored;
  const Program *program = tree_retype(out, vm_code_program(base), retyping);
  return program ? vm_compile(out, program, &ignored) : NULL;
}

const Code *edit_overlay(Arena *out, const Code *base, const Edit *edit) {
  if (edit->retyping && !(base = retyped_code(out, base, edit->retyping)))
    return NULL;
  const Node *const *nodes = vm_code_program(base)->nodes;
  Substitution *substitutions = ARENA_ARRAY(out, Substitution, edit->count);
  uint32_t count = 0;
  for (uint32_t index = 0; index < edit->count; index++) {
    const Change *change = &edit->changes[index];
    const Node *node = change->node;
    bool is_after = change->kind == CHANGE_INSERT_AFTER;
    const Node *pair[] = {is_after ? change->target : node, is_after ? node : change->target};
    if (change->kind == CHANGE_DELETE)
      node = build_at(out, change->target, KIND(EMPTY), NULL, 0);
    else if (is_after || change->kind == CHANGE_INSERT_BEFORE)
      node = build_at(out, change->target, KIND(BLOCK), pair, 2);
    if (change->kind != CHANGE_TEXT)
      substitutions[count++] = (Substitution){nodes[change->target->id], node};
  }
  return vm_compile_overlay(out, base, substitutions, count);
}
