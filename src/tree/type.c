#include "tree/tree.h"

#include <string.h>

#define AS_TYPE(which, bytes, is_signed, spelling)               \
  {.kind = SCALAR_##which == SCALAR_NONE      ? TYPE_VOID        \
           : SCALAR_##which == SCALAR_POINTER ? TYPE_POINTER     \
                                              : TYPE_ARITHMETIC, \
   .scalar = SCALAR_##which,                                     \
   .name = (spelling),                                           \
   .size = (bytes),                                              \
   .target = SCALAR_##which == SCALAR_POINTER ? &plain_types[SCALAR_NONE] : NULL},
static const Type plain_types[SCALAR_COUNT] = {SCALARS(AS_TYPE)};

#define AS_SIGN(scalar, size, is_signed, name) is_signed,
static const bool signs[SCALAR_COUNT] = {SCALARS(AS_SIGN)};

uint32_t scalar_size(Scalar scalar) {
  return (uint32_t)plain_types[scalar].size;
}

bool scalar_is_signed(Scalar scalar) {
  return signs[scalar];
}

const Type *type_of_scalar(Scalar scalar) {
  return &plain_types[scalar];
}

const Type *type_pointer(Arena *out, const Type *target) {
  Type *type = ARENA_NEW(out, Type);
  *type = (Type){.kind = TYPE_POINTER, .scalar = SCALAR_POINTER, .size = 8, .target = target};
  return type;
}

const Type *type_array(Arena *out, const Type *element, uint64_t length, const Variable *variable) {
  Type *type = ARENA_NEW(out, Type);
  *type = (Type){.kind = TYPE_ARRAY,
                 .size = length * element->size,
                 .target = element,
                 .decayed = type_pointer(out, element),
                 .length = length,
                 .length_variable = variable};
  return type;
}

const Type *type_function(Arena *out, const Type *result, const Type *const *parameters,
                          uint32_t count, bool has_prototype, bool is_variadic) {
  Type *type = ARENA_NEW(out, Type);
  *type = (Type){.kind = TYPE_FUNCTION,
                 .target = result,
                 .decayed = type_pointer(out, type),
                 .count = count,
                 .parameters = arena_copy(out, parameters, count * sizeof(Type *)),
                 .has_prototype = has_prototype,
                 .is_variadic = is_variadic};
  return type;
}

bool type_is_record(const Type *type) {
  return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

bool type_is_variably_sized(const Type *type) {
  for (; type->kind == TYPE_ARRAY; type = type->target)
    if (type->length_variable)
      return true;
  return false;
}

bool type_same(const Type *left, const Type *right) {
  if (left == right)
    return true;
  if (left->kind != right->kind || left->scalar != right->scalar || left->size != right->size)
    return false;
  if (type_is_record(left))
    return !g_strcmp0(left->name, right->name);
  bool is_derived = left->kind != TYPE_VOID && left->kind != TYPE_ARITHMETIC;
  return !is_derived || type_same(left->target, right->target);
}

// Scalars are listed by rank with each unsigned one after its signed twin, and every wider integer
// holds all values of a narrower one, so the later of the two is the answer.
const Type *type_common(const Type *left, const Type *right) {
  return left->scalar >= right->scalar ? left : right;
}

// Each of a chain of typedefs can double a spelling, so parameters past this length are left out.
enum { LONG_SPELLING = 1000 };

static const char *parameter_spelling(Arena *out, const Type *function, size_t before) {
  g_autoptr(GString) text = g_string_new(NULL);
  uint32_t index = 0;
  for (; index < function->count && before + text->len < LONG_SPELLING; index++)
    g_string_append_printf(text, "%s%s", index ? ", " : "",
                           type_spelling(out, function->parameters[index]));
  if (function->is_variadic || index < function->count)
    g_string_append(text, index ? ", ..." : "...");
  return text->len || !function->has_prototype ? arena_string(out, text->str) : "void";
}

const char *type_spelling(Arena *out, const Type *type) {
  const char *declarator = "";
  for (;; type = type->target) {
    bool binds_tighter = type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
    if (binds_tighter && declarator[0] == '*')
      declarator = arena_printf(out, "(%s)", declarator);
    if (type->kind == TYPE_POINTER)
      declarator = arena_printf(out, "*%s", declarator);
    else if (type->kind == TYPE_FUNCTION)
      declarator = arena_printf(out, "%s(%s)", declarator,
                                parameter_spelling(out, type, strlen(declarator)));
    else if (type->kind == TYPE_ARRAY && type->length)
      declarator = arena_printf(out, "%s[%" G_GUINT64_FORMAT "]", declarator, type->length);
    else if (type->kind == TYPE_ARRAY)
      declarator = arena_printf(out, "%s[]", declarator);
    else
      break;
  }
  const char *gap = declarator[0] && declarator[0] != '[' ? " " : "";
  return arena_printf(out, "%s%s%s", type->name, gap, declarator);
}
