// Edits of declarations: a starting value, or an array's size. The tree does not keep how a size
// was written, so that works on tokens and is tried by parsing again.
#include "edit/generator.h"

#include <inttypes.h>
#include <math.h>

// ---- Starting values ----------------------------------------------------------------------------

static void offer_start(Generator *generator, const Node *declare, const Node *value,
                        const char *text) {
  const Program *program = generator->program;
  uint32_t token = tree_token_at(program, declare->variable->span) + 1;
  for (int depth = 0; token < program->token_count; token++) {
    Bytes next = token_text(program, token);
    if (!depth && (bytes_is(next, ",") || bytes_is(next, ";")))
      break;
    depth += bytes_is(next, "[") - bytes_is(next, "]");
  }
  Span end = program->tokens[token - 1].span;
  end.begin = end.end;
  const char *gap = spell_gap(program);
  OFFER(generator, writing(end, arena_printf(generator->out, "%s=%s%s", gap, gap, text)),
        overlaying(declare, BUILD(generator, *declare, value)));
}

static void initialise(Generator *generator, const Node *declare) {
  static const struct {
    int64_t value;
    double cost;
  } starts[] = {{0, 0}, {1, 0.8}, {-1, 2}, {INT32_MAX, 1.5}, {-INT32_MAX, 1.5}, {2, 3}};
  const Variable *variable = declare->variable;
  bool is_unset =
      has_fault(generator, DIAG_UNINITIALISED) || has_fault(generator, DIAG_OUT_OF_BOUNDS);
  double cost = is_unset && is_blamed(generator, variable) ? 0 : is_unset ? 3 : INFINITY;
  if (variable->is_static)
    cost = 4;
  if ((declare->count && declare->children[0]) || !variable->name[0] ||
      type_is_variably_sized(variable->type))
    return;
  if (!variable->type->scalar && !variable->is_static &&
      wants(generator, EDIT_INITIALISE, cost + 0.5))
    offer_start(generator, declare,
                build(generator, (Node){.kind = NODE_INITIALIZER, .type = variable->type}, NULL, 0),
                "{0}");
  for (size_t index = variable->is_static; variable->type->scalar && index < G_N_ELEMENTS(starts);
       index++) {
    if (!wants(generator, EDIT_INITIALISE, cost + starts[index].cost) ||
        (index && variable->type->kind == TYPE_POINTER))
      continue;
    const Node *value = build_integer(generator, starts[index].value);
    offer_start(generator, declare, value, ((const Literal *)value)->text);
  }
}

// ---- Sizes --------------------------------------------------------------------------------------

static void enlarge(Generator *generator, const Variable *variable) {
  const Program *program = generator->program;
  uint32_t token = tree_token_at(program, variable->span) + 1;
  for (const Type *type = variable->type;
       (type->length || type->length_variable) && token_is(program, token, "[");
       type = type->target) {
    uint32_t first = ++token;
    while (token < program->token_count && !bytes_is(token_text(program, token), "]"))
      token++;
    Span span = program->tokens[first].span;
    span.end = token > first ? program->tokens[token - 1].span.end : span.begin;
    bool is_number = token++ == first + 1 && program->tokens[first].kind == TOKEN_LITERAL;
    Bytes own = sources_text(program->sources, span);
    const char *gap = spell_gap(program);
    if (own.size && wants(generator, EDIT_ARRAY_SIZE, 0))
      OFFER(generator,
            writing(span, is_number ? arena_printf(generator->out, "%" PRIu64, type->length + 1)
                                    : arena_printf(generator->out, "%.*s%s+%s1",
                                                   BYTES_ARGUMENTS(own), gap, gap)));
    if (!type->length && wants(generator, EDIT_ARRAY_SIZE, 1.5))
      OFFER(generator, writing(span, "1000"));
    for (uint64_t factor = 10; type->length && factor <= 10000; factor *= 10)
      if (wants(generator, EDIT_ARRAY_SIZE, 0.3 * log10((double)factor)))
        OFFER(generator,
              writing(span, arena_printf(generator->out, "%" PRIu64, type->length * factor + 1)));
  }
}

void edit_declarations(Generator *generator) {
  const Program *program = generator->program;
  generator->site_cost = 0;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = generator->site = program->nodes[id];
    if (node->kind != NODE_DECLARE || !node->variable->span.file ||
        node->variable->is_static != node_contains(program->initializer->body, id))
      continue;
    initialise(generator, node);
    if ((has_fault(generator, DIAG_OUT_OF_BOUNDS) && is_blamed(generator, node->variable)) ||
        (generator->evidence->fault && type_is_variably_sized(node->variable->type) &&
         span_contains(parent_of(generator, node)->span, generator->evidence->fault->span)))
      enlarge(generator, node->variable);
  }
}
