// Edits of declarations: a starting value, an array's size, a type. The tree does not keep how a
// type was written, so the last two work on tokens and are tried by parsing again.
#include "edit/generator.h"

#include <inttypes.h>
#include <math.h>

static Bytes token_text(const Program *program, uint32_t index) {
  return index < program->token_count ? sources_text(program->sources, program->tokens[index].span)
                                      : bytes_of("");
}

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
  for (const Type *type = variable->type; type->length && bytes_is(token_text(program, token), "[");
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
    for (uint64_t factor = 10; factor <= 10000; factor *= 10)
      if (wants(generator, EDIT_ARRAY_SIZE, 0.3 * log10((double)factor)))
        OFFER(generator,
              writing(span, arena_printf(generator->out, "%" PRIu64, type->length * factor + 1)));
  }
}

// ---- Types --------------------------------------------------------------------------------------

typedef struct {
  Scalar from;
  Scalar to;
  const char *spelling;
  double cost;
} Retyping;

// The keywords of one type, and the text that they declare names in.
typedef struct {
  Span keywords;
  Span reach;
  Scalar scalar;
} Specifier;

static Scalar base_scalar(const Type *type) {
  while (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER || type->kind == TYPE_FUNCTION)
    type = type->target;
  return type->scalar;
}

static bool is_type_keyword(Bytes text) {
  static const char *const keywords[] = {"int",   "long",   "short",    "char",
                                         "float", "double", "unsigned", "signed"};
  for (size_t index = 0; index < G_N_ELEMENTS(keywords); index++)
    if (bytes_is(text, keywords[index]))
      return true;
  return false;
}

// Reads the run of keywords at `*token`, and moves past it.
static Specifier read_specifier(const Program *program, uint32_t *token) {
  Specifier specifier = {.keywords = program->tokens[*token].span, .scalar = SCALAR_I32};
  for (; is_type_keyword(token_text(program, *token)); ++*token) {
    Bytes word = token_text(program, *token);
    specifier.keywords.end = program->tokens[*token].span.end;
    specifier.scalar = bytes_is(word, "float")    ? SCALAR_F32
                       : bytes_is(word, "double") ? SCALAR_F64
                       : bytes_is(word, "char")   ? SCALAR_I8
                       : bytes_is(word, "short")  ? SCALAR_I16
                       : bytes_is(word, "long")   ? SCALAR_I64
                                                  : specifier.scalar;
  }
  uint32_t end = *token;
  while (end + 1 < program->token_count && !bytes_is(token_text(program, end), ";") &&
         !is_type_keyword(token_text(program, end)))
    end++;
  specifier.reach = specifier.keywords;
  specifier.reach.end = program->tokens[MIN(end, program->token_count - 1)].span.begin;
  return specifier;
}

static bool is_retyped(const GArray *specifiers, Span name) {
  for (guint index = 0; index < specifiers->len; index++)
    if (span_contains(g_array_index(specifiers, Specifier, index).reach, name))
      return true;
  return false;
}

// The scalar that an argument of printf or scanf will have.
static Scalar scalar_after(const GArray *specifiers, Scalar to, const Node *node) {
  const Function *callee = node_callee(node);
  switch (node->kind) {
  case NODE_VARIABLE:
    return is_retyped(specifiers, node->variable->span) ? to : base_scalar(node->type);
  case NODE_MEMBER:
  case NODE_CAST:
    return base_scalar(node->type);
  case NODE_CALL:
    return callee && callee->body && is_retyped(specifiers, callee->span) ? to
                                                                          : base_scalar(node->type);
  case NODE_CONDITIONAL:
    return scalar_after(specifiers, to, node->children[2]);
  case NODE_BINARY:
    if (node->operation <= OPERATOR_SUBTRACT && node->type->kind == TYPE_ARITHMETIC)
      return MAX(scalar_after(specifiers, to, node->children[0]),
                 scalar_after(specifiers, to, node->children[1]));
    return base_scalar(node->type);
  default:
    return node->count ? scalar_after(specifiers, to, node->children[0]) : base_scalar(node->type);
  }
}

static void add_formats(Generator *generator, const GArray *specifiers, Scalar to,
                        GArray *changes) {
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
        scalars[index] = scalar_after(specifiers, to, conversion->argument);
    }
    Bytes text = format_retyped(generator->out, &format, scalars);
    if (bytes_equal(text, format.text))
      continue;
    Change change =
        writing(format.literal->span, ((const Literal *)build_string(generator, text))->text);
    g_array_append_val(changes, change);
  }
}

static void offer_retyping(Generator *generator, const GArray *specifiers,
                           const Retyping *retyping) {
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  for (guint index = 0; index < specifiers->len; index++) {
    Change change =
        writing(g_array_index(specifiers, Specifier, index).keywords, retyping->spelling);
    g_array_append_val(changes, change);
  }
  add_formats(generator, specifiers, retyping->to, changes);
  offer(generator, (Change *)changes->data, changes->len);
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

// Each of these takes a parse, so one that nothing in the failing run points to comes late.
static double surprise_of(const Generator *generator, const Retyping *retyping) {
  if (has_fault(generator, DIAG_BAD_FORMAT))
    return -2;
  if (scalar_is_floating(retyping->to) && !scalar_is_floating(retyping->from))
    return has_pattern(generator->evidence, "\\d\\.\\d") ? 0 : 4;
  if (retyping->to != SCALAR_I64 || retyping->from > SCALAR_I64)
    return scalar_is_floating(retyping->from) ? 0 : 3;
  return has_fault(generator, DIAG_OVERFLOW)           ? -3.5
         : has_pattern(generator->evidence, "\\d{10}") ? -2
                                                       : 5;
}

static void retype(Generator *generator, const Retyping *retyping) {
  const Program *program = generator->program;
  bool is_widening = retyping->to == SCALAR_I64 && retyping->from < SCALAR_I64;
  double cost = retyping->cost + surprise_of(generator, retyping);
  if (!may_want(generator, EDIT_TYPE, cost - 0.2))
    return;
  g_autoptr(GArray) all = g_array_new(false, false, sizeof(Specifier));
  g_autoptr(GArray) one = g_array_new(false, false, sizeof(Specifier));
  for (uint32_t token = 0; token < program->token_count; token++) {
    if (!is_type_keyword(token_text(program, token)))
      continue;
    Specifier specifier = read_specifier(program, &token);
    if (specifier.scalar != retyping->from || bytes_is(token_text(program, token), "main") ||
        bytes_is(token_text(program, token), "argc"))
      continue;
    g_array_append_val(all, specifier);
    g_array_append_val(one, specifier);
    if (wants(generator, EDIT_TYPE, cost))
      offer_retyping(generator, one, retyping);
    g_array_set_size(one, 0);
  }
  bool is_safe = is_widening || retyping->from == SCALAR_F32;
  if (all->len > 1 && wants(generator, EDIT_TYPE, cost + (is_safe ? -0.2 : 1)))
    offer_retyping(generator, all, retyping);
}

void edit_declarations(Generator *generator) {
  static const Retyping retypings[] = {
      {SCALAR_I32, SCALAR_I64, "long long", 2}, {SCALAR_I32, SCALAR_F32, "float", 1.2},
      {SCALAR_I32, SCALAR_F64, "double", 1.4},  {SCALAR_F32, SCALAR_F64, "double", 0.5},
      {SCALAR_F64, SCALAR_F32, "float", 1.2},   {SCALAR_F32, SCALAR_I32, "int", 1.5},
      {SCALAR_F64, SCALAR_I64, "long long", 2}, {SCALAR_I8, SCALAR_I32, "int", 2},
      {SCALAR_I16, SCALAR_I32, "int", 0.5},     {SCALAR_I32, SCALAR_I8, "char", 2.5},
      {SCALAR_I64, SCALAR_F64, "double", 2.5}};
  const Program *program = generator->program;
  generator->site_cost = 0;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = generator->site = program->nodes[id];
    if (node->kind != NODE_DECLARE || !node->variable->span.file ||
        node->variable->is_static != node_contains(program->initializer->body, id))
      continue;
    initialise(generator, node);
    if (has_fault(generator, DIAG_OUT_OF_BOUNDS) && is_blamed(generator, node->variable))
      enlarge(generator, node->variable);
  }
  generator->site = program->initializer->body;
  generator->needs_parse = true;
  for (size_t index = 0; index < G_N_ELEMENTS(retypings); index++)
    retype(generator, &retypings[index]);
}
