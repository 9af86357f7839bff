// libclang's types as ours.
#include "front/parse.h"

#include <string.h>

static const Type signed_char = {
    .kind = TYPE_ARITHMETIC, .scalar = SCALAR_I8, .name = "signed char", .size = 1};
static const Type long_long = {
    .kind = TYPE_ARITHMETIC, .scalar = SCALAR_I64, .name = "long long", .size = 8};
static const Type unsigned_long_long = {
    .kind = TYPE_ARITHMETIC, .scalar = SCALAR_U64, .name = "unsigned long long", .size = 8};

static const Type *basic_type(enum CXTypeKind kind) {
  static const Scalar scalars[] = {
      [CXType_Bool] = SCALAR_BOOL, [CXType_Char_S] = SCALAR_I8,      [CXType_UChar] = SCALAR_U8,
      [CXType_Short] = SCALAR_I16, [CXType_UShort] = SCALAR_U16,     [CXType_Int] = SCALAR_I32,
      [CXType_UInt] = SCALAR_U32,  [CXType_Long] = SCALAR_I64,       [CXType_ULong] = SCALAR_U64,
      [CXType_Float] = SCALAR_F32, [CXType_LongDouble] = SCALAR_F80, [CXType_Double] = SCALAR_F64};
  switch (kind) {
  case CXType_Void:
    return type_of_scalar(SCALAR_NONE);
  case CXType_SChar:
    return &signed_char;
  case CXType_LongLong:
    return &long_long;
  case CXType_ULongLong:
    return &unsigned_long_long;
  default:
    return kind < G_N_ELEMENTS(scalars) && scalars[kind] ? type_of_scalar(scalars[kind]) : NULL;
  }
}

static void remember(Parse *parse, CXType bare, const Type *type) {
  g_hash_table_insert(parse->unit->types, bare.data[0], (Type *)type);
}

static const char *tag_name(Parse *parse, CXType type, const char *unnamed) {
  if (clang->Cursor_isAnonymous(clang->getTypeDeclaration(type)))
    return unnamed;
  return clang_text(parse->out, clang->getTypeSpelling(type));
}

static const Type *enumeration_type(Parse *parse, CXType source, CXCursor where) {
  CXCursor declaration = clang->getTypeDeclaration(source);
  CXType holder = clang->getEnumDeclIntegerType(declaration);
  Type *type = ARENA_NEW(parse->out, Type);
  *type = holder.kind == CXType_Invalid ? *type_of_scalar(SCALAR_U32) // never completed
                                        : *convert_type(parse, holder, where);
  type->name = tag_name(parse, source, "enum <anonymous>");
  Cursors constants = cursor_children(parse->scratch, declaration);
  Enumerator *enumerators = ARENA_ARRAY(parse->out, Enumerator, constants.count);
  for (uint32_t index = 0; index < constants.count; index++) {
    CXCursor constant = constants.items[index];
    if (constant.kind == CXCursor_EnumConstantDecl)
      enumerators[type->count++] =
          (Enumerator){clang_text(parse->out, clang->getCursorSpelling(constant)),
                       clang->getEnumConstantDeclValue(constant)};
  }
  type->enumerators = enumerators;
  return type;
}

// libclang walks them all to find the offset of each, and thirty lines can hold a billion.
enum { MOST_MEMBERS = 10000 };

static enum CXVisitorResult count_member(CXCursor member, CXClientData count) {
  CXType type = clang_bare_type(clang->getCursorType(member));
  if (++*(uint32_t *)count <= MOST_MEMBERS && type.kind == CXType_Record)
    clang->Type_visitFields(type, count_member, count);
  return *(uint32_t *)count <= MOST_MEMBERS ? CXVisit_Continue : CXVisit_Break;
}

static const Type *record_type(Parse *parse, CXType source, CXCursor where) {
  uint32_t count = 0;
  clang->Type_visitFields(source, count_member, &count);
  if (count > MOST_MEMBERS) {
    parse_fail(parse, DIAG_SOURCE_LIMIT, span_of_name(parse, where),
               "a struct or union here has more than %d members, with those of its members",
               MOST_MEMBERS);
    return type_of_scalar(SCALAR_I32);
  }
  bool is_union = clang->getTypeDeclaration(source).kind == CXCursor_UnionDecl;
  Type *type = ARENA_NEW(parse->out, Type);
  type->kind = is_union ? TYPE_UNION : TYPE_STRUCT;
  type->name = tag_name(parse, source, is_union ? "union <anonymous>" : "struct <anonymous>");
  type->size = MAX(clang->Type_getSizeOf(source), 0);
  remember(parse, source, type); // before its fields, which may point back at it
  Cursors members = cursor_fields(parse->scratch, source);
  Field *fields = ARENA_ARRAY(parse->out, Field, members.count);
  type->fields = fields;
  for (uint32_t index = 0; index < members.count; index++) {
    CXCursor member = members.items[index];
    CXType member_type = clang->getCursorType(member);
    int width = clang->getFieldDeclBitWidth(member);
    const char *name = clang->Cursor_isAnonymousRecordDecl(clang->getTypeDeclaration(member_type))
                           ? ""
                           : clang_text(parse->out, clang->getCursorSpelling(member));
    if (width >= 0 && !name[0])
      continue;
    uint64_t bits = clang->Cursor_getOffsetOfField(member);
    CXCursor place = span_of_name(parse, member).file ? member : where;
    Field field = {name, convert_type(parse, member_type, place), bits / 8, bits % 8,
                   MAX(width, 0)};
    fields[type->count++] = field;
  }
  return type;
}

static const Type *function_type(Parse *parse, CXType source, CXCursor where) {
  bool has_prototype = source.kind == CXType_FunctionProto;
  uint32_t count = has_prototype ? clang->getNumArgTypes(source) : 0;
  const Type **parameters = ARENA_ARRAY(parse->scratch, const Type *, count);
  for (uint32_t index = 0; index < count; index++) {
    const Type *parameter = convert_type(parse, clang->getArgType(source, index), where);
    parameters[index] = parameter->decayed ? parameter->decayed : parameter;
  }
  return type_function(parse->out, convert_type(parse, clang->getResultType(source), where),
                       parameters, count, has_prototype,
                       has_prototype && clang->isFunctionTypeVariadic(source));
}

static const Type *derived_type(Parse *parse, CXType source, CXCursor where) {
  switch (source.kind) {
  case CXType_Pointer:
    return type_pointer(parse->out, convert_type(parse, clang->getPointeeType(source), where));
  case CXType_VariableArray:
  case CXType_IncompleteArray:
  case CXType_ConstantArray:
    parse->unbound_lengths += source.kind == CXType_VariableArray;
    return type_array(parse->out, convert_type(parse, clang->getArrayElementType(source), where),
                      MAX(clang->getArraySize(source), 0), NULL);
  case CXType_FunctionProto:
  case CXType_FunctionNoProto:
    return function_type(parse, source, where);
  case CXType_Record:
    return record_type(parse, source, where);
  case CXType_Enum:
    return enumeration_type(parse, source, where);
  case CXType_Atomic: // the machine has one thread
    return convert_type(parse, clang->Type_getValueType(source), where);
  case CXType_Complex: {
    Scalar part = convert_type(parse, clang->getElementType(source), where)->scalar;
    if (!scalar_is_floating(part))
      parse_unsupported(parse, where, "complex integers");
    return complex_type(parse, part);
  }
  default:
    parse_unsupported(parse, where,
                      arena_printf(parse->scratch, "the type `%s`",
                                   clang_text(parse->scratch, clang->getTypeSpelling(source))));
    return type_of_scalar(SCALAR_I32);
  }
}

const Type *convert_type(Parse *parse, CXType type, CXCursor where) {
  CXType bare = clang_bare_type(type);
  const Type *converted = basic_type(bare.kind);
  if (!converted)
    converted = g_hash_table_lookup(parse->unit->types, bare.data[0]);
  if (converted)
    return converted;
  if (!parse_enter(parse, where))
    return type_of_scalar(SCALAR_I32);
  uint32_t unbound = parse->unbound_lengths;
  converted = derived_type(parse, bare, where);
  if (unbound == parse->unbound_lengths)
    remember(parse, bare, converted);
  parse_leave(parse, NULL);
  return converted;
}

const Type *convert_variable_array(Parse *parse, const Type *element, CXCursor size,
                                   GPtrArray *lengths) {
  Node *length = convert_expression(parse, size);
  if (!length)
    return element;
  Variable *variable = variable_hidden(parse, type_of_scalar(SCALAR_I64), length->outer);
  Node model = {.kind = NODE_ARRAY_LENGTH,
                .spelled = SPELLED_NOWHERE,
                .span = length->outer,
                .variable = variable};
  g_ptr_array_add(lengths, MAKE(parse, model, length));
  return type_array(parse->out, element, 0, variable);
}

// libclang lists the sizes in a declarator innermost first, so each array takes the last one left.
static void bind_lengths(Parse *parse, CXType type, Cursors sizes, CXCursor where,
                         GPtrArray *lengths) {
  if (!sizes.count)
    return;
  if (type.kind == CXType_Pointer) {
    bind_lengths(parse, clang->getPointeeType(type), sizes, where, lengths);
  } else if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto) {
    bind_lengths(parse, clang->getResultType(type), sizes, where, lengths);
  } else if (type.kind == CXType_IncompleteArray || type.kind == CXType_ConstantArray ||
             type.kind == CXType_VariableArray) {
    sizes.count -= type.kind != CXType_IncompleteArray;
    CXType element = clang->getArrayElementType(type);
    bind_lengths(parse, element, sizes, where, lengths);
    if (type.kind == CXType_VariableArray)
      remember(parse, clang_bare_type(type),
               convert_variable_array(parse, convert_type(parse, element, where),
                                      sizes.items[sizes.count], lengths));
  }
}

static bool lacks_length(Parse *parse, CXType type) {
  type = clang_bare_type(type);
  if (type.kind == CXType_VariableArray)
    return !g_hash_table_contains(parse->unit->types, type.data[0]);
  if (type.kind == CXType_Pointer)
    return lacks_length(parse, clang->getPointeeType(type));
  return type.kind != CXType_Invalid && lacks_length(parse, clang->getArrayElementType(type));
}

const Type *convert_written_type(Parse *parse, CXCursor cursor, Cursors sizes, GPtrArray *lengths) {
  CXType type = cursor.kind == CXCursor_TypedefDecl ? clang->getTypedefDeclUnderlyingType(cursor)
                                                    : clang->getCursorType(cursor);
  CXType bound = type;
  // A parameter's outermost length is dropped when it becomes a pointer (C17 6.7.6.3).
  if (cursor.kind == CXCursor_ParmDecl && type.kind == CXType_VariableArray && sizes.count) {
    bound = clang->getArrayElementType(type);
    sizes.count--;
  }
  bind_lengths(parse, bound, sizes, cursor, lengths);
  const Type *converted = convert_type(parse, type, cursor);
  if (!parse->failed && lacks_length(parse, bound))
    parse_unsupported(parse, cursor, "a variable-length array type written inside typeof");
  return converted;
}

int type_find_field(const Type *record, const char *name) {
  for (uint32_t index = 0; type_is_record(record) && index < record->count; index++) {
    const Field *field = &record->fields[index];
    if (field->name[0] ? !strcmp(field->name, name) : type_find_field(field->type, name) >= 0)
      return (int)index;
  }
  return -1;
}
