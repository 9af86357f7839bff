// Variables, and the definitions of functions.
#include "front/parse.h"

#include <string.h>

Variable *variable_add(Parse *parse, Variable model) {
  GPtrArray *list = model.is_static ? parse->statics : parse->definition.variables;
  Variable *variable = arena_copy(parse->out, &model, sizeof model);
  variable->index = list->len;
  g_ptr_array_add(list, variable);
  return variable;
}

Variable *variable_hidden(Parse *parse, const Type *type, Span span) {
  bool is_static = parse->definition.is_constant;
  return variable_add(parse, (Variable){.name = "",
                                        .type = type,
                                        .span = span,
                                        .is_static = is_static,
                                        .function = is_static ? NULL : parse->definition.function});
}

Variable variable_model(Parse *parse, CXCursor declaration, const Type *type) {
  CXType written = clang->getCanonicalType(clang->getCursorType(declaration));
  return (Variable){.name = clang_text(parse->out, clang->getCursorSpelling(declaration)),
                    .type = type,
                    .span = span_of_name(parse, declaration),
                    .is_const = clang->isConstQualifiedType(written)};
}

void variable_declare_static(Parse *parse, Variable *variable, Span span, Node *value) {
  Node model = {.kind = NODE_DECLARE, .span = span, .variable = variable};
  model.spelled = variable->name[0] ? SPELLED_PLAINLY : SPELLED_NOWHERE;
  Node *declare = MAKE(parse, model, value);
  spelling_settle(parse, declare);
  g_ptr_array_add(parse->static_declares, declare);
}

// Attributes that change what a program does must not be passed over.
static void refuse_attributes(Parse *parse, CXCursor declaration) {
  static const char *const refused[] = {"cleanup", "constructor", "destructor", "alias"};
  if (!clang->Cursor_hasAttrs(declaration))
    return;
  Cursors children = cursor_children(parse->scratch, declaration);
  for (uint32_t index = 0; index < children.count; index++) {
    CXCursor child = children.items[index];
    if (child.kind != CXCursor_UnexposedAttr)
      continue;
    const char *word = unit_token(parse, clang->getCursorLocation(child));
    word += strspn(word, "_");
    for (size_t which = 0; which < G_N_ELEMENTS(refused); which++)
      if (g_str_has_prefix(word, refused[which]) && span_of_name(parse, child).file &&
          !span_contains(span_of_name(parse, declaration), span_of_name(parse, child)))
        parse_unsupported(parse, child,
                          arena_printf(parse->scratch, "the `%s` attribute", refused[which]));
  }
}

// The declarator and its initializer, without the specifiers that it shares with others.
static Span declarator_span(Parse *parse, CXCursor cursor) {
  Span name = span_of_name(parse, cursor);
  Span whole = span_of(parse, cursor);
  const Lexed *lexed = &parse_file(parse, name.file)->lexed;
  uint32_t first = lexed_at(lexed, name.begin);
  while (lexed_is(lexed, first - 1, "*") || lexed_is(lexed, first - 1, "("))
    name = lexed->tokens[--first].span;
  return span_between(parse, name, whole);
}

// NULL where it has none.
static Node *initial_value(Parse *parse, Variable *variable, CXCursor cursor) {
  refuse_attributes(parse, cursor);
  CXCursor value = clang->Cursor_getVarDeclInitializer(cursor);
  return clang->Cursor_isNull(value) ? NULL : convert_initializer(parse, variable, value);
}

// gcc takes `acos(-1)` for a constant, and programs rely on that. The machine works it out at
// start.
static bool folds_in_gcc(Parse *parse, CXCursor cursor) {
  CXCursor target = clang->getCursorReferenced(cursor);
  CXType type = clang->getCanonicalType(clang->getCursorType(cursor));
  if (cursor.kind == CXCursor_DeclRefExpr && target.kind == CXCursor_VarDecl)
    return clang->isConstQualifiedType(type);
  if (cursor.kind == CXCursor_CallExpr &&
      (!scalar_is_floating(convert_type(parse, type, cursor)->scalar) ||
       !clang->Cursor_isNull(clang->getCursorDefinition(target))))
    return false;
  Cursors operands = cursor_operands(parse->scratch, cursor);
  for (uint32_t index = 0; index < operands.count; index++)
    if (!folds_in_gcc(parse, operands.items[index]))
      return false;
  return true;
}

static void settle_doubts(Parse *parse, CXCursor declaration) {
  const GArray *doubts = parse->unit->doubts;
  for (guint index = 0; index < doubts->len && !parse->failed; index++) {
    const Diag *doubt = &g_array_index(doubts, Diag, index);
    if (span_contains(span_of(parse, declaration), doubt->span) &&
        !folds_in_gcc(parse, clang->Cursor_getVarDeclInitializer(declaration)))
      parse_report(parse, doubt);
  }
}

void convert_static(Parse *parse, Variable *variable, CXCursor cursor) {
  bool was_constant = parse->definition.is_constant;
  parse->definition.is_constant = true;
  Node *value = initial_value(parse, variable, cursor);
  parse->definition.is_constant = was_constant;
  settle_doubts(parse, cursor);
  variable_declare_static(parse, variable, declarator_span(parse, cursor), value);
}

static const Type *declared_type(Parse *parse, CXCursor cursor, GPtrArray *lengths) {
  Cursors sizes = cursor_operands(parse->scratch, cursor);
  if (sizes.count && cursor.kind == CXCursor_VarDecl &&
      !clang->Cursor_isNull(clang->Cursor_getVarDeclInitializer(cursor)))
    sizes.count--;
  CXType type = clang->getCursorType(cursor);
  if (sizes.count && type.kind == CXType_ConstantArray && cursor.kind == CXCursor_VarDecl)
    refuse_variables(parse, sizes.items[sizes.count - 1], "this array's length");
  return convert_written_type(parse, cursor, sizes, lengths);
}

static Variable *add_local(Parse *parse, const CXCursor *cursor, Variable model) {
  model.function = parse->definition.function;
  Variable *variable = variable_add(parse, model);
  g_hash_table_insert(parse->definition.locals, arena_copy(parse->scratch, cursor, sizeof *cursor),
                      variable);
  return variable;
}

static void declare_local(Parse *parse, CXCursor cursor, GPtrArray *nodes) {
  enum CX_StorageClass storage = clang->Cursor_getStorageClass(cursor);
  if (storage == CX_SC_Extern)
    return;
  Variable model = variable_model(parse, cursor, declared_type(parse, cursor, nodes));
  model.is_static = storage == CX_SC_Static;
  Variable *variable = add_local(parse, &cursor, model);
  Node declare = {
      .kind = NODE_DECLARE, .span = declarator_span(parse, cursor), .variable = variable};
  Node *value = NULL;
  if (variable->is_static)
    convert_static(parse, variable, cursor);
  else
    value = initial_value(parse, variable, cursor);
  g_ptr_array_add(nodes, MAKE(parse, declare, value));
}

Node *convert_declaration(Parse *parse, CXCursor cursor) {
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  Cursors children = cursor_children(parse->scratch, cursor);
  for (uint32_t index = 0; index < children.count; index++) {
    if (children.items[index].kind == CXCursor_VarDecl)
      declare_local(parse, children.items[index], nodes);
    else if (children.items[index].kind == CXCursor_TypedefDecl)
      declared_type(parse, children.items[index], nodes);
  }
  return parse_make(parse, (Node){.kind = NODE_DECLARATION, .span = span_of(parse, cursor)},
                    (Node **)nodes->pdata, nodes->len);
}

// Returns a statement that evaluates the array lengths in their types, or NULL.
static Node *convert_parameters(Parse *parse, Function *function) {
  CXCursor cursor = parse->definition.cursor;
  function->parameter_count = MAX(clang->Cursor_getNumArguments(cursor), 0);
  // All take their places first, ahead of the hidden lengths.
  for (uint32_t index = 0; index < function->parameter_count; index++) {
    CXCursor parameter = clang->Cursor_getArgument(cursor, index);
    add_local(parse, &parameter, variable_model(parse, parameter, type_of_scalar(SCALAR_I32)));
  }
  g_autoptr(GPtrArray) lengths = g_ptr_array_new();
  for (uint32_t index = 0; index < function->parameter_count; index++) {
    Variable *variable = parse->definition.variables->pdata[index];
    const Type *type = declared_type(parse, clang->Cursor_getArgument(cursor, index), lengths);
    variable->type = type->decayed ? type->decayed : type;
    variable->is_const &= !type->decayed;
    variable->is_parameter = true;
  }
  Node model = {.kind = NODE_DECLARATION, .spelled = SPELLED_NOWHERE, .span = function->span};
  return lengths->len ? parse_make(parse, model, (Node **)lengths->pdata, lengths->len) : NULL;
}

void convert_function(Parse *parse, Function *function) {
  Definition *definition = &parse->definition;
  refuse_attributes(parse, definition->cursor);
  Node *lengths = convert_parameters(parse, function);
  Cursors children = cursor_children(parse->scratch, definition->cursor);
  Node *body = convert_block(parse, children.items[children.count - 1], lengths);
  spelling_settle(parse, body);
  function->body = body;
  function->label_count = g_hash_table_size(definition->labels);
  function->variable_count = definition->variables->len;
  function->variables = arena_copy(parse->out, definition->variables->pdata,
                                   definition->variables->len * sizeof(Variable *));
}
