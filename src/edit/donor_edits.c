// Edits that borrow an expression or a short statement from a program that is known to be right,
// with each of its variables replaced by the one that plays the same part here.
#include "edit/generator.h"

#include <math.h>

enum { LARGEST_GRAFT = 40, MOST_VARIABLES = 8 };

typedef struct {
  Generator *generator;
  const Scope *scope;
  uint32_t count;
  const Variable *theirs[MOST_VARIABLES];
  const Variable *ours[MOST_VARIABLES];
  double cost;
} Grafting;

static const Variable *counterpart(Grafting *grafting, const Variable *theirs) {
  const Donor *donor = grafting->generator->request->donor;
  for (uint32_t index = 0; index < grafting->count; index++)
    if (grafting->theirs[index] == theirs)
      return grafting->ours[index];
  for (uint32_t pair = 0; pair < donor->count && grafting->count < MOST_VARIABLES; pair++) {
    const Counterpart *match = &donor->counterparts[pair];
    for (guint index = 0;
         g_str_equal(match->theirs, theirs->name) && index < grafting->scope->variables->len;
         index++) {
      const Variable *ours = grafting->scope->variables->pdata[index];
      bool is_free =
          g_str_equal(ours->name, match->ours) && !ours->type->target == !theirs->type->target;
      for (uint32_t taken = 0; taken < grafting->count; taken++)
        is_free &= grafting->ours[taken] != ours;
      if (!is_free)
        continue;
      grafting->cost += 0.6 * (1 - MIN(match->likeness, 1));
      grafting->theirs[grafting->count] = theirs;
      return grafting->ours[grafting->count++] = ours;
    }
  }
  return NULL;
}

static const Node *graft_function(Generator *generator, const Function *theirs) {
  for (uint32_t index = 0; !theirs->body && index < generator->program->function_count; index++) {
    Node model = {.kind = NODE_FUNCTION, .function = generator->program->functions[index]};
    if (g_str_equal(model.function->name, theirs->name))
      return build(generator, model, NULL, 0);
  }
  return NULL;
}

static const Node *graft(Grafting *grafting, const Node *node) {
  Generator *generator = grafting->generator;
  const Node *children[LARGEST_GRAFT];
  uint32_t count = node->count;
  while (node->kind == NODE_IF && count > 2 && !node->children[count - 1])
    count--;
  for (uint32_t index = 0; index < count; index++)
    if (!node->children[index] || !(children[index] = graft(grafting, node->children[index])))
      return NULL;
  const Variable *variable =
      node->kind == NODE_VARIABLE ? counterpart(grafting, node->variable) : NULL;
  switch (node->kind) {
  case NODE_INTEGER:
    if (node->span.file &&
        sources_text(generator->request->donor->program->sources, node->span).data[0] == '\'')
      return build_character(generator, node->integer);
    return build_integer(generator, node->integer);
  case NODE_FLOATING:
    return build_floating(generator, (double)node->floating);
  case NODE_STRING:
    return build_string(generator, string_text(node));
  case NODE_VARIABLE:
    return variable ? build_variable(generator, variable) : NULL;
  case NODE_FUNCTION:
    return graft_function(generator, node->function);
  case NODE_IF:
    return count == 2 ? build_if(generator, children[0], children[1], NULL) : NULL;
  case NODE_BLOCK:
    return count == 1 ? children[0] : build(generator, KIND(BLOCK), children, count);
  case NODE_CAST:
    return node->type->kind == TYPE_ARITHMETIC
               ? build(generator,
                       (Node){.kind = NODE_CAST, .type = type_of_scalar(node->type->scalar)},
                       children, 1)
               : NULL;
  case NODE_UNARY:
  case NODE_BINARY:
  case NODE_ASSIGN:
  case NODE_PREFIX:
  case NODE_POSTFIX:
  case NODE_CONDITIONAL:
  case NODE_ADDRESS:
  case NODE_INDEX:
  case NODE_CALL:
  case NODE_EVALUATE:
  case NODE_BREAK:
  case NODE_CONTINUE:
  case NODE_RETURN:
    return build(generator, (Node){.kind = node->kind, .operation = node->operation}, children,
                 count);
  default:
    return NULL;
  }
}

static bool plays_part(const Program *program, const Node *node, DonorPart part) {
  const Node *parent = tree_parent(program, node);
  if (!parent || node->last - node->id >= LARGEST_GRAFT - 1)
    return false;
  if (part == DONOR_STATEMENT)
    return node->kind == NODE_EVALUATE || node->kind == NODE_IF;
  bool is_junction = parent->kind == NODE_BINARY &&
                     (parent->operation == OPERATOR_AND || parent->operation == OPERATOR_OR);
  if (part == DONOR_CONDITION)
    return node_condition(parent) == node || is_junction;
  return node_is_expression(node) && node->count && node->type->kind == TYPE_ARITHMETIC &&
         (parent->kind == NODE_DECLARE || parent->kind == NODE_RETURN ||
          ((parent->kind == NODE_ASSIGN || parent->kind == NODE_CALL) &&
           parent->children[0] != node));
}

void each_graft(Generator *generator, DonorPart part, double extra, UseCondition *use,
                const void *context) {
  const Program *donor = generator->request->donor ? generator->request->donor->program : NULL;
  if (!donor || !may_want(generator, EDIT_GRAFT, extra) ||
      generator->request->floor > generator->site_cost + extra + 11)
    return;
  const Scope *scope = scope_at_site(generator);
  for (NodeId id = 1; id < donor->node_count; id++) {
    const Node *node = donor->nodes[id];
    Grafting grafting = {.generator = generator, .scope = scope};
    const Node *grafted = plays_part(donor, node, part) ? graft(&grafting, node) : NULL;
    if (grafted &&
        wants(generator, EDIT_GRAFT, extra + grafting.cost + 0.06 * (node->last - node->id)))
      use(generator, grafted, context);
  }
}
