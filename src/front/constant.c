// Literals, folded constants and sizeof.
#include "front/parse.h"

#include <stdlib.h>
#include <string.h>

bool fold_integer(CXCursor cursor, int64_t *value) {
  CXEvalResult result = clang->Cursor_Evaluate(cursor);
  if (!result)
    return false;
  bool is_integer = clang->EvalResult_getKind(result) == CXEval_Int;
  if (is_integer)
    *value = clang->EvalResult_getAsLongLong(result);
  clang->EvalResult_dispose(result);
  return is_integer;
}

void refuse_variables(Parse *parse, CXCursor cursor, const char *role) {
  if (cursor.kind == CXCursor_UnaryExpr || !parse_enter(parse, cursor))
    return;
  if (cursor.kind == CXCursor_DeclRefExpr &&
      clang->getCursorReferenced(cursor).kind == CXCursor_VarDecl)
    parse_fail(parse, DIAG_COMPILE, span_of(parse, cursor),
               "%s must be a constant, and `%s` is a variable", role, disguise_name(parse, cursor));
  Cursors operands = cursor_operands(parse->scratch, cursor);
  bool is_arithmetic = cursor.kind != CXCursor_CallExpr && cursor.kind != CXCursor_MemberRefExpr &&
                       cursor.kind != CXCursor_GenericSelectionExpr &&
                       cursor.kind != CXCursor_ConditionalOperator;
  for (uint32_t index = 0; is_arithmetic && index < operands.count; index++)
    refuse_variables(parse, operands.items[index], role);
  parse_leave(parse, NULL);
}

static bool fold_floating(CXCursor cursor, long double *value) {
  CXEvalResult result = clang->Cursor_Evaluate(cursor);
  if (!result)
    return false;
  bool is_floating = clang->EvalResult_getKind(result) == CXEval_Float;
  if (is_floating)
    *value = clang->EvalResult_getAsDouble(result);
  clang->EvalResult_dispose(result);
  return is_floating;
}

static void restore_character(Parse *parse, CXCursor cursor, int64_t *value) {
  Bytes text = disguise_original(parse, clang->getCursorLocation(cursor));
  uint32_t packed = 0;
  for (size_t at = 1; at + 1 < text.size; at++)
    packed = packed << 8 | (uint8_t)text.data[at];
  if (text.size)
    *value = (int32_t)packed;
}

Node *convert_constant(Parse *parse, CXCursor cursor) {
  Node model = {.type = convert_type(parse, clang->getCursorType(cursor), cursor),
                .span = span_of(parse, cursor)};
  model.kind = scalar_is_floating(model.type->scalar) ? NODE_FLOATING : NODE_INTEGER;
  if (model.kind == NODE_INTEGER ? !fold_integer(cursor, &model.integer)
                                 : !fold_floating(cursor, &model.floating))
    return NULL;
  if (cursor.kind == CXCursor_CharacterLiteral)
    restore_character(parse, cursor, &model.integer);
  if (cursor.kind == CXCursor_FloatingLiteral && model.type->scalar == SCALAR_F80)
    model.floating = strtold(unit_token(parse, clang->getCursorLocation(cursor)), NULL);
  return parse_make(parse, model, NULL, 0);
}

// ---- Strings ------------------------------------------------------------------------------------

static uint32_t read_digits(const char **text, int base, int most) {
  uint32_t value = 0;
  for (; most && g_ascii_isxdigit(**text) && g_ascii_xdigit_value(**text) < base; most--)
    value = value * base + g_ascii_xdigit_value(*(*text)++);
  return value;
}

// Reads what follows a backslash.
static uint32_t read_escape(const char **text) {
  static const char letters[] = "abfnrtv";
  if (g_ascii_isdigit(**text))
    return read_digits(text, 8, 3);
  char letter = *(*text)++;
  if (letter == 'x' || letter == 'u' || letter == 'U')
    return read_digits(text, 16, letter == 'u' ? 4 : 8);
  const char *known = strchr(letters, letter);
  return (uint8_t)(known ? "\a\b\f\n\r\t\v"[known - letters] : letter);
}

static void append_unit(GString *bytes, uint32_t unit, uint64_t width) {
  if (width == 2 && unit > 0xFFFF) {
    append_unit(bytes, 0xD800 + ((unit - 0x10000) >> 10), width);
    unit = 0xDC00 + (unit & 0x3FF);
  }
  for (uint64_t byte = 0; byte < width; byte++)
    g_string_append_c(bytes, (char)(unit >> (8 * byte)));
}

// Evaluating a literal would cut it at its first NUL, so we unescape libclang's spelling of it.
Node *convert_string(Parse *parse, CXCursor cursor) {
  const Type *element = convert_type(parse, clang->getCursorType(cursor), cursor)->target;
  if (parse->failed)
    return NULL;
  const char *text = strchr(clang_text(parse->scratch, clang->getCursorSpelling(cursor)), '"');
  g_autoptr(GString) bytes = g_string_new(NULL);
  while (*text) {
    char byte = *text++;
    if (byte != '"')
      append_unit(bytes, byte == '\\' ? read_escape(&text) : (uint8_t)byte, element->size);
  }
  append_unit(bytes, 0, element->size);
  Node model = {.kind = NODE_STRING,
                .type = type_array(parse->out, element, bytes->len / element->size, NULL),
                .span = span_of(parse, cursor),
                .string.bytes = bytes_copy(parse->out, (Bytes){bytes->str, bytes->len})};
  return parse_make(parse, model, NULL, 0);
}

// ---- sizeof -------------------------------------------------------------------------------------

// libclang does not expose the type in `sizeof(type)`. This reads it as far as its first `[`, or
// gives NULL.
static const Type *written_element(Parse *parse, CXCursor cursor, Cursors children) {
  // Later words override earlier ones.
  static const struct {
    const char *word;
    Scalar scalar;
  } words[] = {{"unsigned", SCALAR_U32}, {"signed", SCALAR_I32}, {"int", SCALAR_I32},
               {"_Bool", SCALAR_BOOL},   {"bool", SCALAR_BOOL},  {"char", SCALAR_I8},
               {"short", SCALAR_I16},    {"long", SCALAR_I64},   {"float", SCALAR_F32},
               {"double", SCALAR_F64},   {"*", SCALAR_POINTER}};
  Span keyword = span_of_spelling(parse, clang->getCursorLocation(cursor));
  const Lexed *lexed = &parse_file(parse, keyword.file)->lexed;
  uint32_t begin = lexed_at(lexed, keyword.end) + 1;
  uint32_t end = lexed_find(lexed, begin, "[");
  Scalar scalar = SCALAR_NONE;
  for (size_t word = 0; word < G_N_ELEMENTS(words); word++) {
    for (uint32_t index = begin; index < end; index++) {
      if (!lexed_is(lexed, index, words[word].word))
        continue;
      bool is_long_double = words[word].scalar == SCALAR_F64 && scalar == SCALAR_I64;
      scalar = is_long_double ? SCALAR_F80 : words[word].scalar;
      break;
    }
  }
  if (!scalar && children.count && children.items[0].kind == CXCursor_TypeRef)
    return convert_type(parse, clang->getCursorType(children.items[0]), cursor);
  return scalar ? type_of_scalar(scalar) : NULL;
}

static bool is_array(CXCursor cursor) {
  enum CXTypeKind kind = clang_bare_type(clang->getCursorType(cursor)).kind;
  return kind == CXType_VariableArray || kind == CXType_ConstantArray;
}

static Node *variable_sizeof(Parse *parse, CXCursor cursor, Node model) {
  Cursors operands = cursor_operands(parse->scratch, cursor);
  g_autoptr(GPtrArray) first = g_ptr_array_new();
  if (operands.count && is_array(operands.items[0])) {
    Node *operand = convert_expression(parse, operands.items[0]);
    if (!operand)
      return NULL;
    model.measured = operand->type;
    if (node_has_effects(operand)) // it is evaluated (C17 6.5.3.4)
      g_ptr_array_add(first, operand);
  } else {
    model.measured = written_element(parse, cursor, cursor_children(parse->scratch, cursor));
    if (!model.measured)
      return parse_unsupported(parse, cursor, "sizeof of this variable-length array type");
    // The sizes come innermost first, and then the variable ones come again.
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t index = 0; index < operands.count; index++)
      if (g_hash_table_add(seen, cursor_place(operands.items[index])))
        model.measured =
            convert_variable_array(parse, model.measured, operands.items[index], first);
  }
  return convert_after(parse, first, parse_make(parse, model, NULL, 0));
}

Node *convert_sizeof(Parse *parse, CXCursor cursor) {
  if (strcmp(unit_token(parse, clang->getCursorLocation(cursor)), "sizeof") != 0) {
    Node *alignment = convert_constant(parse, cursor);
    return alignment ? alignment : parse_unsupported(parse, cursor, "this operator");
  }
  Node model = {.kind = NODE_SIZEOF, .span = span_of(parse, cursor)};
  int64_t size = 0;
  if (!fold_integer(cursor, &size))
    return variable_sizeof(parse, cursor, model);
  Cursors children = cursor_children(parse->scratch, cursor);
  if (children.count == 1 && clang->isExpression(children.items[0].kind))
    model.measured = convert_type(parse, clang->getCursorType(children.items[0]), cursor);
  else
    model.measured = written_element(parse, cursor, children);
  // libclang's size is the truth; the type is the best that we can tell.
  if (!model.measured || model.measured->size != (uint64_t)size)
    model.measured = type_array(parse->out, type_of_scalar(SCALAR_I8), size, NULL);
  return parse_make(parse, model, NULL, 0);
}
