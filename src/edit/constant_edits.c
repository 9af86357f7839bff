// Edits of constants, in the code and in `#define`.
#include "edit/generator.h"

#include <math.h>
#include <string.h>

typedef void UseConstant(Generator *generator, const Node *constant, const void *context);

typedef struct {
  Generator *generator;
  const Node *node;
  UseConstant *use;
  const void *context;
  bool is_character;
  uint32_t count;
  int64_t tried[80];
} Variation;

static void try_integer(Variation *variation, int64_t value, double cost) {
  Generator *generator = variation->generator;
  for (uint32_t index = 0; index < variation->count; index++)
    if (variation->tried[index] == value)
      return;
  if (variation->count < G_N_ELEMENTS(variation->tried))
    variation->tried[variation->count++] = value;
  if (!wants(generator, EDIT_CONSTANT, cost))
    return;
  const Node *constant = variation->is_character ? build_character(generator, value) : NULL;
  constant = constant ? constant : build_integer(generator, value);
  if (constant && variation->node->type->scalar > constant->type->scalar)
    constant = build_suffixed(generator, constant, variation->node->type);
  variation->use(generator, constant, variation->context);
}

static void vary_character(Variation *variation) {
  static const char usual[] = "\n \0000\t9azAZ1";
  char own = (char)variation->node->integer;
  try_integer(variation, g_ascii_isupper(own) ? g_ascii_tolower(own) : g_ascii_toupper(own), 0.5);
  for (size_t index = 0; index + 1 < sizeof usual; index++)
    try_integer(variation, usual[index], 1 + 0.1 * (double)index);
  try_integer(variation, own + 1, 2);
  try_integer(variation, own - 1, 2);
  try_integer(variation, -1, 2);
}

static void vary_integer(Variation *variation) {
  int64_t own = variation->node->integer;
  if (own > INT64_MAX / 1000 || own < INT64_MIN / 1000)
    return;
  try_integer(variation, own + 1, 0.1);
  try_integer(variation, own - 1, own ? 0.1 : 0.9);
  try_integer(variation, 0, 1.2);
  try_integer(variation, 1, 1.4);
  for (int64_t factor = 10; own >= 10 && factor <= 1000; factor *= 10)
    try_integer(variation, own * factor, 0.6 + 0.3 * log10((double)factor));
  if (own >= 100 && own % 10 == 0)
    try_integer(variation, own / 10, 1.2);
  for (int64_t distance = 10; own >= 100 && own % 10 == 0 && distance <= 100;
       distance += distance < 50 ? 10 : 50) {
    try_integer(variation, own + distance, distance % 50 ? 2.4 : 1.6);
    try_integer(variation, own - distance, distance % 50 ? 2.4 : 1.6);
  }
  try_integer(variation, own + 2, 1.8);
  try_integer(variation, own - 2, 2);
  try_integer(variation, own * 2, 2);
  try_integer(variation, own / 2, 2.3);
  try_integer(variation, -own, 2.3);
  try_integer(variation, 10, 2.8);
  for (int64_t distance = 3; distance <= 6; distance++) {
    try_integer(variation, own + distance, 2 + 0.4 * (double)distance);
    try_integer(variation, own - distance, 2.3 + 0.4 * (double)distance);
  }
}

static void vary_floating(Variation *variation) {
  Generator *generator = variation->generator;
  double own = (double)variation->node->floating;
  const double values[] = {own + 1, own - 1, own * 10, own / 10, own * 2, own / 2, 0, 0.5};
  for (size_t index = 0; index < G_N_ELEMENTS(values); index++)
    if (values[index] != own && wants(generator, EDIT_CONSTANT, 1.5))
      variation->use(generator, build_floating(generator, values[index]), variation->context);
  if (fabs(own - G_PI) < 0.01 && wants(generator, EDIT_CONSTANT, 0))
    variation->use(generator, build_floating(generator, G_PI), variation->context);
}

static void vary(Generator *generator, const Node *node, UseConstant *use, const void *context) {
  Variation variation = {generator, node, use, context, false, 1, {node->integer}};
  if (node->kind == NODE_FLOATING) {
    vary_floating(&variation);
    return;
  }
  variation.is_character = is_character(generator, node);
  if (variation.is_character)
    vary_character(&variation);
  else
    vary_integer(&variation);
  const Scope *scope = may_want(generator, EDIT_CONSTANT, 1.2) ? scope_at_site(generator) : NULL;
  for (guint index = 0; scope && index < scope->constants->len; index++) {
    Term term = TERM(scope->constants, index);
    if (term.node->kind == NODE_INTEGER &&
        is_character(generator, term.node) == variation.is_character)
      try_integer(&variation, term.node->integer, 1.2 + term.cost);
  }
}

static void use_at_site(Generator *generator, const Node *constant, const void *context) {
  (void)context;
  offer_replacement(generator, constant);
}

// The start of a search for the least or the greatest must lie beyond every value.
static void offer_extremes(Generator *generator, const Node *node) {
  const Node *parent = parent_of(generator, node);
  if (parent->kind != NODE_DECLARE && !(parent->kind == NODE_ASSIGN && !parent->operation))
    return;
  for (int sign = -1; sign <= 1; sign += 2)
    if (wants(generator, EDIT_CONSTANT, 2.4))
      offer_replacement(generator, build_integer(generator, (int64_t)sign * INT32_MAX));
}

// One name for another: an enumerator or a macro that the function also uses.
static void swap_name(Generator *generator, const Node *node) {
  const Scope *scope = scope_at_site(generator);
  for (guint index = 0; index < scope->constants->len; index++) {
    Term term = TERM(scope->constants, index);
    if (is_named(generator, term.node) && !node_same(term.node, node) &&
        wants(generator, EDIT_CONSTANT, term.cost - 1))
      offer_replacement(generator, term.node);
  }
}

void edit_constant(Generator *generator, const Node *node) {
  if (is_named(generator, node)) {
    swap_name(generator, node);
    generator->site_cost += 1.5F; // the name is lost
  }
  vary(generator, node, use_at_site, NULL);
  generator->site_cost = generator->request->site_costs[node->id];
  offer_extremes(generator, node);
}

// ---- Macros -------------------------------------------------------------------------------------

typedef struct {
  const Macro *macro;
  GPtrArray *uses;
  uint32_t size_count;  // its other mentions: as the size of an array,
  uint32_t other_count; // and anywhere else
} Definition;

static void use_in_definition(Generator *generator, const Node *constant, const void *context) {
  const Definition *definition = context;
  if (!constant)
    return;
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  Change text = writing(definition->macro->body, ((const Literal *)constant)->text);
  g_array_append_val(changes, text);
  for (guint index = 0; !definition->other_count && index < definition->uses->len; index++) {
    Change change = overlaying(definition->uses->pdata[index], constant);
    g_array_append_val(changes, change);
  }
  offer(generator, (Change *)changes->data, changes->len);
  if (definition->size_count && changes->len > 1) {
    const Edit *stand_in = g_ptr_array_steal_index(generator->edits, generator->edits->len - 1);
    offer(generator, &text, 1);
    ((Edit *)generator->edits->pdata[generator->edits->len - 1])->stand_in = stand_in;
  }
}

static bool is_use(const Definition *definition, Span mention) {
  for (guint index = 0; index < definition->uses->len; index++)
    if (span_contains(((const Node *)definition->uses->pdata[index])->span, mention))
      return true;
  return false;
}

// A program that asks for sizes may notice more of an array's than whether it is enough.
static void count_mentions(const Program *program, Definition *definition) {
  bool asks_sizes = false;
  for (NodeId id = 1; id < program->node_count; id++)
    asks_sizes |= program->nodes[id]->kind == NODE_SIZEOF &&
                  program->nodes[id]->measured->kind != TYPE_ARITHMETIC;
  for (uint32_t index = 1; index < program->token_count; index++) {
    Span span = program->tokens[index].span;
    if (!bytes_is(token_text(program, index), definition->macro->name) ||
        span_contains(definition->macro->span, span) || is_use(definition, span))
      continue;
    bool is_size = !asks_sizes && bytes_is(token_text(program, index - 1), "[");
    for (uint32_t other = 0; other < program->macro_count; other++)
      is_size &= !span_contains(program->macros[other].body, span);
    definition->size_count += is_size;
    definition->other_count += !is_size;
  }
}

static void edit_constant_macro(Generator *generator, const Macro *macro, const Node *model) {
  const Program *program = generator->program;
  g_autoptr(GPtrArray) uses = g_ptr_array_new();
  float cost = INFINITY;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->spelled == SPELLED_AS_MACRO &&
        bytes_is(sources_text(program->sources, node->span), macro->name)) {
      g_ptr_array_add(uses, (void *)node);
      cost = MIN(cost, generator->request->site_costs[id]);
    }
  }
  Definition definition = {.macro = macro, .uses = uses};
  count_mentions(program, &definition);
  if (!uses->len && !definition.other_count && !generator->evidence->fault)
    return; // it only sizes arrays, and they were large enough
  generator->site = uses->len ? uses->pdata[0] : program->initializer->body;
  generator->needs_parse = definition.size_count || definition.other_count;
  generator->site_cost = !generator->needs_parse                    ? cost + 0.2F
                         : has_fault(generator, DIAG_OUT_OF_BOUNDS) ? -1
                                                                    : MIN(cost + 0.7F, 4);
  vary(generator, model, use_in_definition, &definition);
}

// An operator in a macro's body, and the parentheses that it lacks.
static void edit_macro_body(Generator *generator, const Macro *macro) {
  static const char *const swaps[][2] = {{"<", ">"},   {">", "<"},  {"<", "<="}, {">", ">="},
                                         {"<=", "<"},  {">=", ">"}, {"+", "-"},  {"-", "+"},
                                         {"&&", "||"}, {"||", "&&"}};
  const Program *program = generator->program;
  generator->site = NULL;
  generator->needs_parse = true;
  generator->site_cost = 0.5F;
  uint32_t first = tree_token_at(program, macro->body);
  const Token *tokens = &program->tokens[first];
  if (first + 2 < program->token_count && tokens[2].span.end == macro->body.end &&
      tokens[0].kind == TOKEN_LITERAL && wants(generator, EDIT_EXTRA_OPERAND, -2))
    OFFER(generator, writing((Span){macro->body.file, tokens[0].span.end, macro->body.end}, ""));
  for (uint32_t index = first;
       index < program->token_count && span_contains(macro->body, program->tokens[index].span);
       index++)
    for (size_t swap = 0; swap < G_N_ELEMENTS(swaps); swap++)
      if (bytes_is(sources_text(program->sources, program->tokens[index].span), swaps[swap][0]) &&
          wants(generator, EDIT_OPERATOR, 0))
        OFFER(generator, writing(program->tokens[index].span, swaps[swap][1]));
  Bytes body = sources_text(program->sources, macro->body);
  if (tokens[0].span.end < macro->body.end && wants(generator, EDIT_PRECEDENCE, -1))
    OFFER(generator,
          writing(macro->body, arena_printf(generator->out, "(%.*s)", BYTES_ARGUMENTS(body))));
}

void edit_macros(Generator *generator) {
  const Program *program = generator->program;
  for (uint32_t index = 0; index < program->macro_count; index++) {
    const Macro *macro = &program->macros[index];
    const char *body = bytes_copy(generator->out, sources_text(program->sources, macro->body)).data;
    char *end = NULL;
    Literal model = {{.kind = NODE_INTEGER, .type = type_of_scalar(SCALAR_I32)}, body};
    model.node.integer = g_ascii_strtoll(body, &end, 0);
    if (*end) {
      model.node = (Node){.kind = NODE_FLOATING, .type = type_of_scalar(SCALAR_F64)};
      model.node.floating = g_ascii_strtod(body, &end);
    }
    if (body[0] && !*end && !macro->has_parameters)
      edit_constant_macro(generator, macro, &model.node);
    else if (body[0])
      edit_macro_body(generator, macro);
  }
}
