// Edits that give variables, results or casts another type, and their formats with them.
#include "edit/generator.h"

typedef struct {
  Scalar from;
  Scalar to;
  const char *spelling;
  double cost;
} TypeSwap;

static bool widens(const TypeSwap *swap) {
  return swap->from < SCALAR_I64 && (swap->to == SCALAR_I64 || swap->to == SCALAR_U64);
}

static Scalar base_scalar(const Type *type) {
  while (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER || type->kind == TYPE_FUNCTION)
    type = type->target;
  return type->scalar;
}

static bool is_retyped(const Retyping *retyping, Span place) {
  for (uint32_t index = 0; index < retyping->count; index++)
    if (span_contains(place, retyping->places[index]) &&
        span_contains(retyping->places[index], place))
      return true;
  return false;
}

// The scalar that an argument of printf or scanf will have.
static Scalar scalar_after(const Retyping *retyping, const Node *node) {
  const Function *callee = node_callee(node);
  switch (node->kind) {
  case NODE_VARIABLE:
    return is_retyped(retyping, node->variable->span) ? retyping->to : base_scalar(node->type);
  case NODE_CAST:
    return is_retyped(retyping, node->span) ? retyping->to : base_scalar(node->type);
  case NODE_MEMBER:
    return base_scalar(node->type);
  case NODE_CALL:
    return callee && callee->body && is_retyped(retyping, callee->span) ? retyping->to
                                                                        : base_scalar(node->type);
  case NODE_CONDITIONAL:
    return scalar_after(retyping, node->children[2]);
  case NODE_BINARY:
    if (node->operation <= OPERATOR_SUBTRACT && node->type->kind == TYPE_ARITHMETIC)
      return MAX(scalar_after(retyping, node->children[0]),
                 scalar_after(retyping, node->children[1]));
    return base_scalar(node->type);
  default:
    return node->count ? scalar_after(retyping, node->children[0]) : base_scalar(node->type);
  }
}

static void add_formats(Generator *generator, const Retyping *retyping, GArray *changes) {
  const Program *program = generator->program;
  for (NodeId id = 1; id < program->node_count; id++) {
    FormatCall format;
    if (!format_parse(generator->out, program->nodes[id], &format) ||
        format.literal->spelled != SPELLED_PLAINLY)
      continue;
    Scalar *scalars = ARENA_ARRAY(generator->out, Scalar, format.count);
    for (uint32_t index = 0; index < format.count; index++) {
      const Conversion *conversion = &format.conversions[index];
      if (conversion->argument && conversion->letter != 's' && conversion->letter != 'p')
        scalars[index] = scalar_after(retyping, conversion->argument);
    }
    Bytes text = format_retyped(generator->out, &format, scalars);
    if (bytes_equal(text, format.text))
      continue;
    generator->site = format.literal;
    const Node *literal = build_string(generator, text);
    generator->site = program->initializer->body;
    Change pair[] = {writing(format.literal->span, ((const Literal *)literal)->text),
                     overlaying(format.literal, literal)};
    g_array_append_vals(changes, pair, generator->retyping ? 2 : 1);
  }
}

// A prototype has to change with its definition.
static bool goes_with(const Specifier *specifier, const Specifier *chosen) {
  return specifier == chosen ||
         (specifier->is_prototype && specifier->function == chosen->function &&
          specifier->position == chosen->position);
}

// `chosen` is one of the specifiers, or NULL for all that the swap suits.
static void offer_swap(Generator *generator, const GArray *specifiers, const Specifier *chosen,
                       const TypeSwap *swap, double cost) {
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  g_autoptr(GArray) places = g_array_new(false, false, sizeof(Span));
  generator->needs_parse = false;
  for (guint index = 0; index < specifiers->len; index++) {
    const Specifier *specifier = &g_array_index(specifiers, Specifier, index);
    if (specifier->scalar != swap->from || (chosen && !goes_with(specifier, chosen)))
      continue;
    Change change = writing(specifier->keywords, swap->spelling);
    g_array_insert_val(changes, specifier == chosen ? 0 : changes->len, change);
    g_array_append_vals(places, specifier->places, specifier->count);
    generator->needs_parse |= !specifier->is_in_tree && !specifier->is_prototype;
  }
  if (!wants(generator, EDIT_TYPE, cost))
    return;
  Retyping retyping = {swap->to, places->len,
                       arena_copy(generator->out, places->data, places->len * sizeof(Span))};
  if (!generator->needs_parse)
    generator->retyping = arena_copy(generator->out, &retyping, sizeof retyping);
  add_formats(generator, &retyping, changes);
  offer(generator, (Change *)changes->data, changes->len);
  generator->retyping = NULL;
}

static bool has_pattern(const Evidence *evidence, const char *pattern) {
  const size_t most = 4096;
  const Bytes texts[] = {evidence->input, evidence->expected, evidence->output};
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
    if (texts[index].size &&
        g_regex_match_full(regex, texts[index].data, (gssize)MIN(texts[index].size, most), 0, 0,
                           NULL, NULL))
      return true;
  return false;
}

// A swap that nothing in the failing run points to is unlikely.
static double surprise_of(const Generator *generator, const TypeSwap *swap) {
  if (has_fault(generator, DIAG_BAD_FORMAT))
    return -2;
  if (scalar_is_floating(swap->to) && !scalar_is_floating(swap->from))
    return has_pattern(generator->evidence, "\\d\\.\\d") ? 0 : 4;
  if (!widens(swap))
    return scalar_is_floating(swap->from) ? 0 : 3;
  return has_fault(generator, DIAG_OVERFLOW)           ? -3.5
         : has_pattern(generator->evidence, "\\d{10}") ? -2
                                                       : 5;
}

static void swap_types(Generator *generator, GArray *specifiers, const TypeSwap *swap) {
  double cost = swap->cost + surprise_of(generator, swap);
  if (!may_want(generator, EDIT_TYPE, cost - 0.2))
    return;
  if (!specifiers->len)
    find_specifiers(generator->out, generator->program, specifiers);
  uint32_t count = 0;
  for (guint index = 0; index < specifiers->len; index++) {
    const Specifier *specifier = &g_array_index(specifiers, Specifier, index);
    if (specifier->scalar != swap->from || specifier->is_prototype)
      continue;
    offer_swap(generator, specifiers, specifier, swap, cost);
    count++;
  }
  bool is_safe = widens(swap) || swap->from == SCALAR_F32;
  if (count > 1)
    offer_swap(generator, specifiers, NULL, swap, cost + (is_safe ? -0.2 : 1));
}

void edit_types(Generator *generator) {
  static const TypeSwap swaps[] = {
      {SCALAR_I32, SCALAR_I64, "long long", 2}, {SCALAR_I32, SCALAR_F32, "float", 1.2},
      {SCALAR_I32, SCALAR_F64, "double", 1.4},  {SCALAR_F32, SCALAR_F64, "double", 0.5},
      {SCALAR_F64, SCALAR_F32, "float", 1.2},   {SCALAR_F32, SCALAR_I32, "int", 1.5},
      {SCALAR_F64, SCALAR_I64, "long long", 2}, {SCALAR_I8, SCALAR_I32, "int", 2},
      {SCALAR_I16, SCALAR_I32, "int", 0.5},     {SCALAR_I32, SCALAR_I8, "char", 2.5},
      {SCALAR_I64, SCALAR_F64, "double", 2.5},  {SCALAR_U32, SCALAR_U64, "unsigned long long", 1.5},
      {SCALAR_U32, SCALAR_I32, "int", -1.5},    {SCALAR_U32, SCALAR_F64, "double", 1.4}};
  g_autoptr(GArray) specifiers = g_array_new(false, false, sizeof(Specifier));
  generator->site = generator->program->initializer->body;
  generator->site_cost = 0;
  for (size_t index = 0; index < G_N_ELEMENTS(swaps); index++)
    swap_types(generator, specifiers, &swaps[index]);
}
