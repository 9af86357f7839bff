// Expressions. libclang's implicit conversions are dropped, and `tree_make` works out each type.
#include "front/parse.h"

#include <string.h>

typedef struct {
  NodeKind kind;
  Operator operation;
} Operation;

static const Operation binary_operations[] = {
    [CXBinaryOperator_Mul] = {NODE_BINARY, OPERATOR_MULTIPLY},
    [CXBinaryOperator_Div] = {NODE_BINARY, OPERATOR_DIVIDE},
    [CXBinaryOperator_Rem] = {NODE_BINARY, OPERATOR_REMAINDER},
    [CXBinaryOperator_Add] = {NODE_BINARY, OPERATOR_ADD},
    [CXBinaryOperator_Sub] = {NODE_BINARY, OPERATOR_SUBTRACT},
    [CXBinaryOperator_Shl] = {NODE_BINARY, OPERATOR_SHIFT_LEFT},
    [CXBinaryOperator_Shr] = {NODE_BINARY, OPERATOR_SHIFT_RIGHT},
    [CXBinaryOperator_LT] = {NODE_BINARY, OPERATOR_LESS},
    [CXBinaryOperator_GT] = {NODE_BINARY, OPERATOR_GREATER},
    [CXBinaryOperator_LE] = {NODE_BINARY, OPERATOR_LESS_EQUAL},
    [CXBinaryOperator_GE] = {NODE_BINARY, OPERATOR_GREATER_EQUAL},
    [CXBinaryOperator_EQ] = {NODE_BINARY, OPERATOR_EQUAL},
    [CXBinaryOperator_NE] = {NODE_BINARY, OPERATOR_NOT_EQUAL},
    [CXBinaryOperator_And] = {NODE_BINARY, OPERATOR_BIT_AND},
    [CXBinaryOperator_Xor] = {NODE_BINARY, OPERATOR_BIT_XOR},
    [CXBinaryOperator_Or] = {NODE_BINARY, OPERATOR_BIT_OR},
    [CXBinaryOperator_LAnd] = {NODE_BINARY, OPERATOR_AND},
    [CXBinaryOperator_LOr] = {NODE_BINARY, OPERATOR_OR},
    [CXBinaryOperator_Assign] = {NODE_ASSIGN, OPERATOR_NONE},
    [CXBinaryOperator_MulAssign] = {NODE_ASSIGN, OPERATOR_MULTIPLY},
    [CXBinaryOperator_DivAssign] = {NODE_ASSIGN, OPERATOR_DIVIDE},
    [CXBinaryOperator_RemAssign] = {NODE_ASSIGN, OPERATOR_REMAINDER},
    [CXBinaryOperator_AddAssign] = {NODE_ASSIGN, OPERATOR_ADD},
    [CXBinaryOperator_SubAssign] = {NODE_ASSIGN, OPERATOR_SUBTRACT},
    [CXBinaryOperator_ShlAssign] = {NODE_ASSIGN, OPERATOR_SHIFT_LEFT},
    [CXBinaryOperator_ShrAssign] = {NODE_ASSIGN, OPERATOR_SHIFT_RIGHT},
    [CXBinaryOperator_AndAssign] = {NODE_ASSIGN, OPERATOR_BIT_AND},
    [CXBinaryOperator_XorAssign] = {NODE_ASSIGN, OPERATOR_BIT_XOR},
    [CXBinaryOperator_OrAssign] = {NODE_ASSIGN, OPERATOR_BIT_OR},
    [CXBinaryOperator_Comma] = {NODE_BINARY, OPERATOR_COMMA},
};

static const Operation unary_operations[] = {
    [CXUnaryOperator_PostInc] = {NODE_POSTFIX, OPERATOR_ADD},
    [CXUnaryOperator_PostDec] = {NODE_POSTFIX, OPERATOR_SUBTRACT},
    [CXUnaryOperator_PreInc] = {NODE_PREFIX, OPERATOR_ADD},
    [CXUnaryOperator_PreDec] = {NODE_PREFIX, OPERATOR_SUBTRACT},
    [CXUnaryOperator_AddrOf] = {NODE_ADDRESS, OPERATOR_NONE},
    [CXUnaryOperator_Deref] = {NODE_DEREFERENCE, OPERATOR_NONE},
    [CXUnaryOperator_Plus] = {NODE_UNARY, OPERATOR_PLUS},
    [CXUnaryOperator_Minus] = {NODE_UNARY, OPERATOR_NEGATE},
    [CXUnaryOperator_Not] = {NODE_UNARY, OPERATOR_COMPLEMENT},
    [CXUnaryOperator_LNot] = {NODE_UNARY, OPERATOR_NOT},
};

static Node **convert_all(Parse *parse, Cursors operands) {
  Node **nodes = ARENA_ARRAY(parse->scratch, Node *, operands.count);
  for (uint32_t index = 0; index < operands.count; index++)
    nodes[index] = convert_expression(parse, operands.items[index]);
  return nodes;
}

static Node *operation(Parse *parse, CXCursor cursor, Operation which, Cursors operands) {
  Node **nodes = convert_all(parse, operands);
  Node model = {.kind = which.kind, .operation = which.operation, .span = span_of(parse, cursor)};
  if (which.kind == NODE_INDEX && !parse->failed && !nodes[0]->type->target)
    return MAKE(parse, model, nodes[1], nodes[0]);
  return parse_make(parse, model, nodes, operands.count);
}

// Converts `inner`, for which `cursor` is only wrapping.
static Node *unwrap(Parse *parse, CXCursor cursor, CXCursor inner) {
  Node *node = convert_expression(parse, inner);
  if (!node)
    return NULL;
  // Wrapping that a macro supplies is not in the text.
  CXSourceLocation start = clang->getCursorLocation(cursor);
  Span written = span_of_token(parse, start);
  Span outer = span_of(parse, cursor);
  if (span_contains(written, span_of_spelling(parse, start)) && outer.begin == written.begin &&
      span_contains(outer, node->outer))
    node->outer = outer;
  return node;
}

static Node *complex_part(Parse *parse, CXCursor cursor, CXCursor operand, bool is_imaginary) {
  Node *whole = convert_expression(parse, operand);
  if (!whole || !type_is_complex(whole->type))
    return parse_unsupported(parse, cursor, "taking a part of a number that is not complex");
  Node model = {.kind = NODE_MEMBER,
                .spelled = SPELLED_NOWHERE,
                .span = span_of(parse, cursor),
                .field = &whole->type->fields[is_imaginary]};
  return MAKE(parse, model, whole);
}

static Node *imaginary(Parse *parse, CXCursor cursor, CXCursor literal) {
  convert_type(parse, clang->getCursorType(cursor), cursor); // refuses an integer
  Node *value = convert_expression(parse, literal);
  if (value)
    value->spelled = SPELLED_NOWHERE;
  return complex_compose(parse, span_of(parse, cursor), NULL, value);
}

static Node *unary(Parse *parse, CXCursor cursor, Cursors operands) {
  enum CXUnaryOperatorKind kind = clang->getCursorUnaryOperatorKind(cursor);
  if (kind == CXUnaryOperator_Extension)
    return unwrap(parse, cursor, operands.items[0]);
  if (kind == CXUnaryOperator_Real || kind == CXUnaryOperator_Imag)
    return complex_part(parse, cursor, operands.items[0], kind == CXUnaryOperator_Imag);
  return operation(parse, cursor, unary_operations[kind], operands);
}

static Node *reference(Parse *parse, CXCursor cursor) {
  CXCursor declaration = clang->getCursorReferenced(cursor);
  if (declaration.kind == CXCursor_EnumConstantDecl)
    return convert_constant(parse, cursor);
  Node model = {.kind = NODE_VARIABLE, .span = span_of(parse, cursor)};
  if (declaration.kind == CXCursor_FunctionDecl) {
    model.kind = NODE_FUNCTION;
    model.function = link_function(parse, cursor, declaration);
  } else {
    model.variable = g_hash_table_lookup(parse->definition.locals, &declaration);
    if (!model.variable)
      model.variable = link_variable(parse, cursor, declaration);
  }
  return parse_make(parse, model, NULL, 0);
}

static const Type *record_within(const Type *type) {
  return type->target ? type->target : type;
}

// Fields go by name, since the record may have come from another unit.
static Node *member(Parse *parse, CXCursor cursor, CXCursor base) {
  Node *node = convert_expression(parse, base);
  CXType type = clang->getCursorType(cursor);
  if (!node || clang->Cursor_isAnonymousRecordDecl(clang->getTypeDeclaration(type)))
    return node; // the named member finds its own way through anonymous ones
  const char *name = clang_text(parse->scratch, clang->getCursorSpelling(cursor));
  const Type *record = record_within(node->type);
  if (type_find_field(record, name) < 0) // it was opaque there
    record = record_within(convert_type(parse, clang->getCursorType(base), cursor));
  if (type_find_field(record, name) < 0)
    return parse_unsupported(parse, cursor, "this member access");
  for (;;) {
    const Field *field = &record->fields[type_find_field(record, name)];
    Node model = {.kind = NODE_MEMBER, .span = span_of(parse, cursor), .field = field};
    if (field->name[0])
      return MAKE(parse, model, node);
    model.spelled = SPELLED_NOWHERE;
    node = MAKE(parse, model, node);
    record = field->type;
  }
}

Node *convert_after(Parse *parse, const GPtrArray *steps, Node *value) {
  for (guint index = steps->len; value && index-- > 0;) {
    Node model = {.kind = NODE_BINARY,
                  .operation = OPERATOR_COMMA,
                  .spelled = SPELLED_NOWHERE,
                  .span = value->span};
    value = MAKE(parse, model, steps->pdata[index], value);
  }
  return value;
}

static Node *cast(Parse *parse, CXCursor cursor, Cursors operands) {
  g_autoptr(GPtrArray) lengths = g_ptr_array_new();
  operands.count--;
  Node model = {.kind = NODE_CAST,
                .type = convert_written_type(parse, cursor, operands, lengths),
                .span = span_of(parse, cursor)};
  Node *operand = convert_expression(parse, operands.items[operands.count]);
  if (operand && model.type->kind == TYPE_UNION && !type_same(model.type, operand->type))
    return parse_unsupported(parse, cursor, "a cast to a union");
  return convert_after(parse, lengths, MAKE(parse, model, operand));
}

static Node *compound_literal(Parse *parse, CXCursor cursor, Cursors operands) {
  g_autoptr(GPtrArray) lengths = g_ptr_array_new();
  operands.count--;
  Span span = span_of(parse, cursor);
  Variable *variable =
      variable_hidden(parse, convert_written_type(parse, cursor, operands, lengths), span);
  Node *value = convert_initializer(parse, variable, operands.items[operands.count]);
  if (variable->is_static)
    variable_declare_static(parse, variable, span, g_steal_pointer(&value));
  Node model = {.kind = NODE_COMPOUND_LITERAL, .span = span, .variable = variable};
  return convert_after(parse, lengths, MAKE(parse, model, value));
}

// ---- Calls --------------------------------------------------------------------------------------

// Built-ins that only ask the compiler something. The library serves the other ones.
static bool is_folded_builtin(const char *name) {
  static const char *const starts[] = {"constant_p", "classify_type", "object_size",
                                       "inf",        "huge_val",      "nan"};
  for (size_t index = 0; index < G_N_ELEMENTS(starts); index++)
    if (g_str_has_prefix(name, starts[index]))
      return true;
  return false;
}

// NULL where it is an ordinary call.
static Node *builtin_call(Parse *parse, CXCursor cursor, const char *name, Cursors operands) {
  if (!strcmp(name, "expect")) {
    Node model = {
        .kind = NODE_CAST, .type = type_of_scalar(SCALAR_I64), .span = span_of(parse, cursor)};
    Node *value = convert_expression(parse, operands.items[1]);
    return MAKE(parse, model, value);
  }
  if (!strcmp(name, "complex")) {
    Node **parts = convert_all(parse, (Cursors){2, operands.items + 1});
    return complex_compose(parse, span_of(parse, cursor), parts[0], parts[1]);
  }
  return is_folded_builtin(name) || parse->definition.is_constant ? convert_constant(parse, cursor)
                                                                  : NULL;
}

static Node *call(Parse *parse, CXCursor cursor, Cursors operands) {
  const char *name = clang_text(parse->scratch, clang->getCursorSpelling(cursor));
  if (g_str_has_prefix(name, "__builtin_")) {
    Node *node = builtin_call(parse, cursor, name + strlen("__builtin_"), operands);
    if (node)
      return node;
  }
  Node **nodes = convert_all(parse, operands);
  Node *node = parse_make(parse, (Node){.kind = NODE_CALL, .span = span_of(parse, cursor)}, nodes,
                          operands.count);
  if (node && type_is_record(node->type))
    node->variable = variable_hidden(parse, node->type, node->span);
  return node;
}

// ---- The rest -----------------------------------------------------------------------------------

static bool is_implicit(CXCursor cursor, Cursors operands) {
  return cursor.kind == CXCursor_UnexposedExpr && operands.count == 1 &&
         clang->equalLocations(clang->getCursorLocation(cursor),
                               clang->getCursorLocation(operands.items[0]));
}

static Node *unexposed(Parse *parse, CXCursor cursor, Cursors operands) {
  const char *word = unit_token(parse, clang->getCursorLocation(cursor));
  int64_t choice = 0;
  if (!strcmp(word, "__builtin_choose_expr") && operands.count == 3 &&
      fold_integer(operands.items[0], &choice))
    return unwrap(parse, cursor, operands.items[choice ? 1 : 2]);
  if (operands.count == 4 && !g_str_has_prefix(word, "__")) { // a ?: b
    Node *condition = convert_expression(parse, operands.items[0]);
    Node *otherwise = convert_expression(parse, operands.items[3]);
    Node model = {.kind = NODE_CONDITIONAL, .span = span_of(parse, cursor)};
    return MAKE(parse, model, condition, NULL, otherwise);
  }
  Node *constant = convert_constant(parse, cursor); // offsetof and its like
  return constant ? constant
                  : parse_unsupported(parse, cursor,
                                      arena_printf(parse->scratch, "this use of `%s`", word));
}

static Node *block_value(Parse *parse, CXCursor cursor) {
  Node *block = convert_statement(parse, cursor_children(parse->scratch, cursor).items[0]);
  Node model = {.kind = NODE_BLOCK_VALUE, .span = span_of(parse, cursor)};
  return MAKE(parse, model, block);
}

static Node *dispatch(Parse *parse, CXCursor cursor, Cursors operands) {
  switch (cursor.kind) {
  case CXCursor_IntegerLiteral:
  case CXCursor_CharacterLiteral:
  case CXCursor_FloatingLiteral:
    return convert_constant(parse, cursor);
  case CXCursor_StringLiteral:
    return convert_string(parse, cursor);
  case CXCursor_DeclRefExpr:
    return reference(parse, cursor);
  case CXCursor_ParenExpr:
    return unwrap(parse, cursor, operands.items[0]);
  case CXCursor_UnaryOperator:
    return unary(parse, cursor, operands);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return operation(parse, cursor, binary_operations[clang->getCursorBinaryOperatorKind(cursor)],
                     operands);
  case CXCursor_ConditionalOperator:
    return operation(parse, cursor, (Operation){.kind = NODE_CONDITIONAL}, operands);
  case CXCursor_ArraySubscriptExpr:
    return operation(parse, cursor, (Operation){.kind = NODE_INDEX}, operands);
  case CXCursor_MemberRefExpr:
    return member(parse, cursor, operands.items[0]);
  case CXCursor_CStyleCastExpr:
    return cast(parse, cursor, operands);
  case CXCursor_CallExpr:
    return call(parse, cursor, operands);
  case CXCursor_CompoundLiteralExpr:
    return compound_literal(parse, cursor, operands);
  case CXCursor_UnaryExpr:
    return convert_sizeof(parse, cursor);
  case CXCursor_StmtExpr:
    return block_value(parse, cursor);
  case CXCursor_GenericSelectionExpr:
    return unwrap(parse, cursor, printed_generic_choice(parse, cursor));
  case CXCursor_ImaginaryLiteral:
    return imaginary(parse, cursor, operands.items[0]);
  case CXCursor_AddrLabelExpr:
    return parse_unsupported(parse, cursor, "taking the address of a label");
  default:
    return unexposed(parse, cursor, operands);
  }
}

Node *convert_expression(Parse *parse, CXCursor cursor) {
  if (!parse_enter(parse, cursor))
    return NULL;
  Cursors operands = cursor_operands(parse->scratch, cursor);
  CXCursor converted = cursor;
  while (is_implicit(cursor, operands)) {
    cursor = operands.items[0];
    operands = cursor_operands(parse->scratch, cursor);
  }
  Node *node = dispatch(parse, cursor, operands);
  if (!node) {
    parse_unsupported(parse, cursor, "this expression");
  } else if (converted.kind == CXCursor_UnexposedExpr) {
    CXType wanted = clang_bare_type(clang->getCursorType(converted));
    if (wanted.kind == CXType_Complex || type_is_complex(node->type))
      node = complex_convert(parse, convert_type(parse, wanted, cursor), node);
  }
  return parse_leave(parse, node);
}
