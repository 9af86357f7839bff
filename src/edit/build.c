// New nodes for edits.
#include "edit/generator.h"

#include <inttypes.h>
#include <string.h>

static Node placed(const Node *site, Node model) {
  model.spelled = SPELLED_NOWHERE;
  model.id = site->id;
  model.last = site->last;
  model.span = model.outer = site->span;
  return model;
}

const Node *build_at(Arena *out, const Node *site, Node model, const Node *const *children,
                     uint32_t count) {
  model = placed(site, model);
  return tree_make(out, &model, children, count);
}

const Node *build(Generator *generator, Node model, const Node *const *children, uint32_t count) {
  for (uint32_t index = 0; index < count; index++)
    if (!children[index])
      return NULL;
  return build_at(generator->out, generator->site, model, children, count);
}

static const Node *build_literal(Generator *generator, Node model, const char *text) {
  Literal *literal = ARENA_NEW(generator->out, Literal);
  *literal = (Literal){placed(generator->site, model), text};
  return &literal->node;
}

const Node *build_integer(Generator *generator, int64_t integer) {
  const Type *type =
      type_of_scalar(integer > INT32_MIN && integer <= INT32_MAX ? SCALAR_I32 : SCALAR_I64);
  if (integer == INT64_MIN)
    return NULL;
  return build_literal(generator, (Node){.kind = NODE_INTEGER, .type = type, .integer = integer},
                       arena_printf(generator->out, "%" PRId64, integer));
}

static const char *quoted(Arena *out, Bytes bytes, char quote) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_append_c(text, quote);
  bytes_append_escaped(text, bytes, quote);
  g_string_append_c(text, quote);
  return arena_string(out, text->str);
}

const Node *build_character(Generator *generator, int64_t character) {
  char byte = (char)character;
  if (byte != character || (byte && !g_ascii_isprint(byte) && !g_ascii_isspace(byte)))
    return NULL;
  Node model = {.kind = NODE_INTEGER, .type = type_of_scalar(SCALAR_I32), .integer = character};
  return build_literal(generator, model,
                       byte ? quoted(generator->out, (Bytes){&byte, 1}, '\'') : "'\\0'");
}

const Node *build_named(Generator *generator, const char *name, int integer) {
  Node model = {.kind = NODE_INTEGER, .type = type_of_scalar(SCALAR_I32), .integer = integer};
  return build_literal(generator, model, name);
}

const Node *build_floating(Generator *generator, double floating) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, "%.15g", floating);
  if (strpbrk(digits, "ni")) // nan or inf
    return NULL;
  Node model = {.kind = NODE_FLOATING,
                .type = type_of_scalar(SCALAR_F64),
                .floating = g_ascii_strtod(digits, NULL)};
  return build_literal(
      generator, model,
      arena_printf(generator->out, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0"));
}

const Node *build_string(Generator *generator, Bytes bytes) {
  Arena *out = generator->out;
  Node model = {.kind = NODE_STRING,
                .type = type_array(out, type_of_scalar(SCALAR_I8), bytes.size + 1, NULL),
                .string.bytes = {bytes_copy(out, bytes).data, bytes.size + 1}};
  return build_literal(generator, model, quoted(out, bytes, '"'));
}

const Node *build_variable(Generator *generator, const Variable *variable) {
  return build(generator, (Node){.kind = NODE_VARIABLE, .variable = variable}, NULL, 0);
}

const Node *build_operator(Generator *generator, NodeKind kind, Operator operation,
                           const Node *left, const Node *right) {
  bool has_two = kind == NODE_BINARY || kind == NODE_ASSIGN;
  return build(generator, (Node){.kind = kind, .operation = operation},
               (const Node *[]){left, right}, 1 + has_two);
}

const Node *build_binary(Generator *generator, Operator operation, const Node *left,
                         const Node *right) {
  return build_operator(generator, NODE_BINARY, operation, left, right);
}

const Node *build_shifted(Generator *generator, const Node *node, int64_t amount) {
  bool is_sum = node->kind == NODE_BINARY &&
                (node->operation == OPERATOR_ADD || node->operation == OPERATOR_SUBTRACT);
  const Node *last = is_sum ? node->children[1] : node;
  if (last->kind == NODE_INTEGER && last->spelled == SPELLED_PLAINLY &&
      last->integer == (int16_t)last->integer && !is_named(generator, last) &&
      !is_character(generator, last)) {
    amount += node->operation == OPERATOR_SUBTRACT ? -last->integer : last->integer;
    if (!is_sum)
      return build_integer(generator, amount);
    node = node->children[0];
  }
  if (!amount)
    return node;
  return build_binary(generator, amount < 0 ? OPERATOR_SUBTRACT : OPERATOR_ADD, node,
                      build_integer(generator, amount < 0 ? -amount : amount));
}

// Code for a function that the program never calls does not exist, so such an edit has no overlay.
static const Node *build_first_transfer(Generator *generator, const char *name,
                                        const Node *argument) {
  const Program *program = generator->program;
  bool is_scan = g_str_equal(name, "scanf");
  if (!is_scan && !g_str_equal(name, "printf"))
    return NULL;
  for (NodeId id = 1; id < program->node_count; id++)
    if (is_scan
            ? program->nodes[id]->kind == NODE_CALL && reads_input(generator, program->nodes[id])
            : is_print(program->nodes[id]))
      return NULL;
  Function *function = ARENA_NEW(generator->out, Function);
  *function = (Function){
      .name = is_scan ? "scanf" : "printf",
      .index = program->function_count,
      .type = type_function(generator->out, type_of_scalar(SCALAR_I32), NULL, 0, false, true)};
  generator->has_new_function = true;
  return BUILD(generator, KIND(CALL),
               build(generator, (Node){.kind = NODE_FUNCTION, .function = function}, NULL, 0),
               argument);
}

const Node *build_call(Generator *generator, const char *name, const Node *argument) {
  const Program *program = generator->program;
  for (uint32_t index = 0; index < program->function_count; index++) {
    Node callee = {.kind = NODE_FUNCTION, .function = program->functions[index]};
    if (g_str_equal(callee.function->name, name))
      return BUILD(generator, KIND(CALL), build(generator, callee, NULL, 0), argument);
  }
  return build_first_transfer(generator, name, argument);
}

const Node *build_formatted(Generator *generator, const char *name, const Node *value, Bytes tail) {
  FormatCall format = {.text = bytes_of("%?"), .is_scan = g_str_equal(name, "scanf")};
  const char *letters =
      format_suiting(&format, &(Conversion){0, 1, 1, 2, '?', NULL}, value->type->scalar);
  const Node *call = letters ? build_call(generator, name, value) : NULL;
  if (!call)
    return NULL;
  const Node *text = build_string(
      generator,
      bytes_of(arena_printf(generator->out, "%%%s%.*s", letters, BYTES_ARGUMENTS(tail))));
  return build_statement(generator,
                         BUILD(generator, KIND(CALL), call->children[0], text,
                               format.is_scan ? BUILD(generator, KIND(ADDRESS), value) : value));
}

const Node *build_print(Generator *generator, Bytes text) {
  g_autoptr(GString) format = g_string_new_len(text.data, (gssize)text.size);
  g_string_replace(format, "%", "%%", 0);
  const Node *call =
      build_call(generator, "printf", build_string(generator, (Bytes){format->str, format->len}));
  if (!call && text.size == 1)
    call = build_call(generator, "putchar", build_character(generator, text.data[0]));
  if (!call && text.size && text.data[text.size - 1] == '\n')
    call =
        build_call(generator, "puts", build_string(generator, bytes_slice(text, 0, text.size - 1)));
  return build_statement(generator, call);
}

const Node *build_statement(Generator *generator, const Node *expression) {
  return BUILD(generator, KIND(EVALUATE), expression);
}

const Node *build_if(Generator *generator, const Node *condition, const Node *then,
                     const Node *otherwise) {
  if (!condition || !then)
    return NULL;
  return build_at(generator->out, generator->site, KIND(IF),
                  (const Node *[]){condition, then, otherwise}, 3);
}

const Node *build_copy(Generator *generator, const Node *node) {
  return arena_copy(generator->out, node, sizeof *node);
}

const Node *build_suffixed(Generator *generator, const Node *constant, const Type *type) {
  const char *suffix = type->scalar == SCALAR_U32 ? "U" : type->scalar == SCALAR_I64 ? "LL" : "ULL";
  Node model = {.kind = NODE_INTEGER, .type = type, .integer = constant->integer};
  if (constant->integer < 0 && !scalar_is_signed(type->scalar))
    return NULL;
  return build_literal(generator, model,
                       arena_printf(generator->out, "%" PRId64 "%s", constant->integer, suffix));
}

const Node *build_negation(Generator *generator, const Node *condition) {
  static const Operator opposites[OPERATOR_COUNT] = {
      [OPERATOR_LESS] = OPERATOR_GREATER_EQUAL, [OPERATOR_LESS_EQUAL] = OPERATOR_GREATER,
      [OPERATOR_GREATER] = OPERATOR_LESS_EQUAL, [OPERATOR_GREATER_EQUAL] = OPERATOR_LESS,
      [OPERATOR_EQUAL] = OPERATOR_NOT_EQUAL,    [OPERATOR_NOT_EQUAL] = OPERATOR_EQUAL};
  bool is_plain = condition->spelled != SPELLED_AS_MACRO;
  if (is_plain && condition->kind == NODE_UNARY && condition->operation == OPERATOR_NOT)
    return condition->children[0];
  if (is_plain && condition->kind == NODE_BINARY && opposites[condition->operation])
    return build_binary(generator, opposites[condition->operation], condition->children[0],
                        condition->children[1]);
  return build_operator(generator, NODE_UNARY, OPERATOR_NOT, condition, NULL);
}

const Node *build_exit(Generator *generator) {
  const Type *result = tree_function_of(generator->program, generator->site->id)->type->target;
  if (result->kind == TYPE_VOID)
    return build_at(generator->out, generator->site, KIND(RETURN), (const Node *[]){NULL}, 1);
  return result->scalar ? BUILD(generator, KIND(RETURN), build_integer(generator, 0)) : NULL;
}
