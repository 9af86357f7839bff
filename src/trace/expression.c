// The user's expressions: C's operators without effects, over the variables in scope at a step.
// Parsing them here rather than with libclang takes microseconds, and names what is available.
#include "trace/trace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LENGTH = 4096, MOST_DEPTH = 100 };

typedef struct {
  Arena *out;
  const Program *program;
  const Node *step;
  const char *text;
  const char *at;
  uint32_t depth;
  Diag *diag;
} Parser;

static const Node *parse_binary(Parser *parser, int least_precedence);

void trace_visible_variables(const Program *program, const Node *step, GPtrArray *variables) {
  if (step->kind != NODE_BLOCK) {
    tree_visible_variables(program, step, variables);
    return;
  }
  // At the closing brace, all that the body itself declares is in scope.
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  for (uint32_t index = step->count; index-- > 0;) {
    const Node *statement = step->children[index];
    for (uint32_t part = statement->count; statement->kind == NODE_DECLARATION && part-- > 0;)
      if (statement->children[part]->kind == NODE_DECLARE)
        g_ptr_array_add(found, (void *)statement->children[part]->variable);
  }
  tree_visible_variables(program, step, found);
  for (guint index = 0; index < found->len; index++) {
    Variable *variable = found->pdata[index];
    if (variable->name[0] && g_hash_table_add(names, (void *)variable->name))
      g_ptr_array_add(variables, variable);
  }
}

// ---- Tokens -------------------------------------------------------------------------------------

static void skip_space(Parser *parser) {
  while (g_ascii_isspace(*parser->at))
    parser->at++;
}

static bool take(Parser *parser, const char *token) {
  skip_space(parser);
  if (!g_str_has_prefix(parser->at, token))
    return false;
  parser->at += strlen(token);
  return true;
}

static const Node *expected(Parser *parser, const char *what) {
  if (*parser->at)
    diag_fail(parser->diag, DIAG_USAGE, (Span){0}, "cannot read `%s`: expected %s before `%s`",
              parser->text, what, parser->at);
  else
    diag_fail(parser->diag, DIAG_USAGE, (Span){0}, "cannot read `%s`: expected %s at its end",
              parser->text, what);
  return NULL;
}

static const char *take_name(Parser *parser) {
  skip_space(parser);
  const char *begin = parser->at;
  while (g_ascii_isalnum(*parser->at) || *parser->at == '_' || *parser->at == '$' ||
         *parser->at & 0x80)
    parser->at++;
  return bytes_copy(parser->out, (Bytes){begin, (size_t)(parser->at - begin)}).data;
}

static const Node *make(Parser *parser, Node model, const Node *first, const Node *second) {
  const Node *children[] = {first, second};
  model.spelled = SPELLED_NOWHERE;
  const Node *node = tree_make(parser->out, &model, children, !!first + !!second);
  if (!node && first)
    diag_fail(
        parser->diag, DIAG_USAGE, (Span){0}, "in `%s`, `%s` does not apply to `%s`%s", parser->text,
        model.kind == NODE_INDEX         ? "[]"
        : model.kind == NODE_DEREFERENCE ? "*"
        : model.kind == NODE_ADDRESS     ? "&"
                                         : operator_spelling(model.operation),
        type_spelling(parser->out, first->type),
        second ? arena_printf(parser->out, " and `%s`", type_spelling(parser->out, second->type))
               : "");
  return node;
}

// ---- Constants ----------------------------------------------------------------------------------

static const Node *integer(Parser *parser, Scalar scalar, int64_t value) {
  return make(parser,
              (Node){.kind = NODE_INTEGER, .type = type_of_scalar(scalar), .integer = value}, NULL,
              NULL);
}

static const Node *parse_number(Parser *parser) {
  char *whole_end = NULL;
  char *real_end = NULL;
  long double real = strtold(parser->at, &real_end);
  errno = 0;
  uint64_t whole = strtoull(parser->at, &whole_end, 0);
  if (real_end > whole_end) {
    parser->at = real_end;
    Scalar scalar = take(parser, "f") || take(parser, "F")   ? SCALAR_F32
                    : take(parser, "l") || take(parser, "L") ? SCALAR_F80
                                                             : SCALAR_F64;
    return make(parser,
                (Node){.kind = NODE_FLOATING, .type = type_of_scalar(scalar), .floating = real},
                NULL, NULL);
  }
  if (errno)
    return expected(parser, "a number that fits in 64 bits");
  size_t size = strspn(whole_end, "uUlL");
  bool is_unsigned = strcspn(whole_end, "uU") < size || whole > INT64_MAX;
  bool is_long = strcspn(whole_end, "lL") < size || whole > (is_unsigned ? UINT32_MAX : INT32_MAX);
  parser->at = whole_end + size;
  return integer(parser, (is_long ? SCALAR_I64 : SCALAR_I32) + is_unsigned, (int64_t)whole);
}

// C17 6.4.4.4. g_strcompress has no `\x`, and cannot give a NUL.
static char take_character(Parser *parser) {
  static const char letters[] = "abfnrtv";
  static const char meanings[] = "\a\b\f\n\r\t\v";
  char first = *parser->at++;
  if (first != '\\' || !*parser->at)
    return first;
  int base = *parser->at == 'x' ? 16 : 8;
  const char *begin = parser->at + (base == 16);
  const char *end = begin;
  unsigned value = 0;
  for (; g_ascii_isxdigit(*end) && g_ascii_xdigit_value(*end) < base && end < begin + 3; end++)
    value = value * base + g_ascii_xdigit_value(*end);
  if (end > begin) {
    parser->at = end;
    return (char)value;
  }
  const char *letter = strchr(letters, *parser->at);
  const char *meaning = letter ? &meanings[letter - letters] : parser->at;
  parser->at++;
  return *meaning;
}

static const Node *parse_quoted(Parser *parser) {
  char quote = *parser->at++;
  char *bytes = arena_allocate(parser->out, strlen(parser->at) + 1);
  size_t size = 0;
  while (*parser->at && *parser->at != quote && (quote == '"' || !size))
    bytes[size++] = take_character(parser);
  if (*parser->at != quote || (quote == '\'' && !size))
    return expected(parser, quote == '"' ? "a closing `\"`" : "one character and a closing `'`");
  parser->at++;
  if (quote == '\'')
    return integer(parser, SCALAR_I32, bytes[0]);
  const Type *type = type_array(parser->out, type_of_scalar(SCALAR_I8), size + 1, NULL);
  return make(parser, (Node){.kind = NODE_STRING, .type = type, .string.bytes = {bytes, size + 1}},
              NULL, NULL);
}

// An enumerator, or a macro that the program uses as a constant.
static const Node *find_constant(Parser *parser, const char *name) {
  const Program *program = parser->program;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    const Type *type = node->kind == NODE_DECLARE ? node->variable->type : node->type;
    while (type && type->target)
      type = type->target;
    for (uint32_t index = 0; type && type->enumerators && index < type->count; index++)
      if (g_str_equal(type->enumerators[index].name, name))
        return integer(parser, SCALAR_I32, type->enumerators[index].value);
    if (node->kind <= NODE_FLOATING && node->spelled != SPELLED_NOWHERE &&
        bytes_is(sources_text(program->sources, node->span), name))
      return node;
  }
  static const struct {
    const char *name;
    int value;
  } known[] = {{"false", 0},         {"true", 1},          {"EOF", -1},
               {"INT_MAX", INT_MAX}, {"INT_MIN", INT_MIN}, {"NULL", 0}};
  for (size_t index = 0; index < G_N_ELEMENTS(known); index++)
    if (g_str_equal(known[index].name, name))
      return integer(parser, g_str_equal(name, "NULL") ? SCALAR_POINTER : SCALAR_I32,
                     known[index].value);
  return NULL;
}

static const Node *expand_macro(Parser *parser, const char *name) {
  const Program *program = parser->program;
  for (uint32_t index = 0; index < program->macro_count; index++) {
    const Macro *macro = &program->macros[index];
    if (macro->has_parameters || !g_str_equal(macro->name, name))
      continue;
    Parser inner = *parser;
    inner.at = bytes_copy(parser->out, sources_text(program->sources, macro->body)).data;
    const Node *node = parse_binary(&inner, 0);
    return *inner.at ? NULL : node;
  }
  return NULL;
}

// ---- Names --------------------------------------------------------------------------------------

static const Node *parse_name(Parser *parser) {
  const Program *program = parser->program;
  const char *name = take_name(parser);
  if (!name[0])
    return expected(parser, "a name or a constant");
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  g_autoptr(GString) list = g_string_new(NULL);
  trace_visible_variables(program, parser->step, variables);
  for (guint index = 0; index < variables->len; index++) {
    const Variable *variable = variables->pdata[index];
    if (g_str_equal(variable->name, name))
      return make(parser, (Node){.kind = NODE_VARIABLE, .variable = variable}, NULL, NULL);
    g_string_append_printf(list, "%s%s", index ? ", " : "", variable->name);
  }
  const Function *function = tree_find_function(program, name);
  if (function)
    return make(parser, (Node){.kind = NODE_FUNCTION, .function = function}, NULL, NULL);
  const Node *constant = find_constant(parser, name);
  constant = constant ? constant : expand_macro(parser, name);
  if (constant)
    return constant;
  Span span = trace_step_span(parser->step);
  diag_fail(parser->diag, DIAG_USAGE, span, "there is no variable `%s` just before line %u", name,
            sources_position(program->sources, span).line);
  if (list->len)
    diag_help(parser->diag, "the variables there are %s", list->str);
  else
    diag_help(parser->diag, "no variable is in scope there");
  return NULL;
}

// Looks inside anonymous members too, and lists the names that it passes.
static const Node *find_member(Parser *parser, const Node *holder, const Type *record,
                               const char *name, GString *list) {
  for (uint32_t index = 0; index < record->count; index++) {
    const Field *field = &record->fields[index];
    const Node *member = make(parser, (Node){.kind = NODE_MEMBER, .field = field}, holder, NULL);
    if (!field->name[0])
      member = find_member(parser, member, field->type, name, list);
    else if (!g_str_equal(field->name, name))
      member = NULL;
    if (member)
      return member;
    if (field->name[0])
      g_string_append_printf(list, "%s%s", list->len ? ", " : "", field->name);
  }
  return NULL;
}

// As in gdb, `.` and `->` may stand for each other.
static const Node *parse_member(Parser *parser, const Node *holder) {
  const char *name = take_name(parser);
  if (!name[0])
    return expected(parser, "a member's name");
  const Type *type = node_value_type(holder);
  const Type *record = type->kind == TYPE_POINTER ? type->target : type;
  g_autoptr(GString) list = g_string_new(NULL);
  const Node *member =
      type_is_record(record) ? find_member(parser, holder, record, name, list) : NULL;
  if (member)
    return member;
  diag_fail(parser->diag, DIAG_USAGE, (Span){0}, "in `%s`, `%s` has no member `%s`", parser->text,
            type_spelling(parser->out, record), name);
  if (list->len)
    diag_help(parser->diag, "its members are %s", list->str);
  return NULL;
}

// ---- Operators ----------------------------------------------------------------------------------

static const Node *parse_enclosed(Parser *parser, const char *closer) {
  const Node *node = parse_binary(parser, 0);
  if (node && !take(parser, closer))
    return expected(parser, arena_printf(parser->out, "`%s`", closer));
  return node;
}

static const Node *parse_primary(Parser *parser) {
  if (take(parser, "("))
    return parse_enclosed(parser, ")");
  const char *at = parser->at;
  if (g_ascii_isdigit(at[at[0] == '.']))
    return parse_number(parser);
  return *at == '"' || *at == '\'' ? parse_quoted(parser) : parse_name(parser);
}

static const Node *parse_postfix(Parser *parser) {
  const Node *node = parse_primary(parser);
  while (node) {
    if (take(parser, "[")) {
      const Node *index = parse_enclosed(parser, "]");
      node = index ? make(parser, (Node){.kind = NODE_INDEX}, node, index) : NULL;
    } else if (take(parser, ".") || take(parser, "->")) {
      node = parse_member(parser, node);
    } else {
      break;
    }
  }
  return node;
}

static const Node *parse_unary(Parser *parser) {
  Node model = {.kind = NODE_UNARY};
  for (Operator operation = OPERATOR_PLUS; operation < OPERATOR_COUNT; operation++)
    if (!model.operation && take(parser, operator_spelling(operation)))
      model.operation = operation;
  if (!model.operation && take(parser, "*"))
    model.kind = NODE_DEREFERENCE;
  else if (!model.operation && take(parser, "&"))
    model.kind = NODE_ADDRESS;
  else if (!model.operation)
    return parse_postfix(parser);
  const Node *operand = parse_binary(parser, PRECEDENCE_PREFIX);
  return operand ? make(parser, model, operand, NULL) : NULL;
}

static Operator next_operator(Parser *parser) {
  Operator longest = OPERATOR_NONE;
  skip_space(parser);
  for (Operator operation = OPERATOR_MULTIPLY; operation < OPERATOR_COMMA; operation++)
    if (g_str_has_prefix(parser->at, operator_spelling(operation)) &&
        strlen(operator_spelling(operation)) > strlen(operator_spelling(longest)))
      longest = operation;
  return longest;
}

static const Node *parse_binary(Parser *parser, int least_precedence) {
  if (parser->depth == MOST_DEPTH)
    return expected(parser, "less nesting");
  parser->depth++;
  const Node *left = parse_unary(parser);
  while (left) {
    Operator operation = next_operator(parser);
    if (!operation || operator_precedence(operation) < least_precedence)
      break;
    parser->at += strlen(operator_spelling(operation));
    const Node *right = parse_binary(parser, operator_precedence(operation) + 1);
    left = right ? make(parser, (Node){.kind = NODE_BINARY, .operation = operation}, left, right)
                 : NULL;
  }
  parser->depth--;
  return left;
}

const Node *trace_parse_expression(Arena *out, const Program *program, const Node *step,
                                   const char *text, Diag *diag) {
  if (strlen(text) > MOST_LENGTH) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "an expression may have at most %d bytes", MOST_LENGTH);
    return NULL;
  }
  Parser parser = {out, program, step, text, text, 0, diag};
  const Node *node = parse_binary(&parser, 0);
  if (!node || !*parser.at)
    return node;
  expected(&parser, "an operator");
  if (*parser.at == '(' || *parser.at == '=')
    diag_help(diag, "an expression here cannot call or assign");
  return NULL;
}
