// What printf and scanf share: the parts of a conversion, and whether an argument suits one.
#include "vm/libc/libc.h"

int conversion_read_number(const char **at) {
  int64_t number = 0;
  for (; **at >= '0' && **at <= '9'; ++*at)
    number = MIN(number * 10 + (**at - '0'), INT32_MAX);
  return (int)number;
}

uint32_t conversion_read_position(const char **at) {
  const char *after = *at;
  int position = conversion_read_number(&after);
  if (!position || *after != '$')
    return 0;
  *at = after + 1;
  return (uint32_t)position;
}

Length conversion_read_length(const char **at) {
  switch (*(*at)++) {
  case 'h':
    return **at == 'h' ? (++*at, LENGTH_CHAR) : LENGTH_SHORT;
  case 'l':
    return **at == 'l' ? (++*at, LENGTH_LONGEST) : LENGTH_LONG;
  case 'L':
  case 'q':
    return LENGTH_LONGEST;
  case 'j':
  case 't':
  case 'z':
    return LENGTH_LONG;
  default:
    --*at;
    return LENGTH_NONE;
  }
}

Scalar conversion_integer(Length length) {
  static const Scalar scalars[] = {SCALAR_I32, SCALAR_I8, SCALAR_I16, SCALAR_I64, SCALAR_I64};
  return scalars[length];
}

// ---- Messages -----------------------------------------------------------------------------------

static const Type *argument_type(const Argument *argument) {
  return argument->node ? node_value_type(argument->node) : type_of_scalar(argument->scalar);
}

static const char *argument_name(LibraryCall *call, const Argument *argument) {
  if (!argument->node)
    return "its argument";
  return arena_printf(guest_arena(call), "`%s`", guest_quote(call, argument->node));
}

// `&text` and `&record` also point at their first scalar.
static const Type *first_scalar(const Type *type) {
  for (;;) {
    if (type->kind == TYPE_ARRAY)
      type = type->target;
    else if (type->kind == TYPE_STRUCT && type->count)
      type = type->fields[0].type;
    else
      return type;
  }
}

// The conversion that prints or reads a value of this type, or NULL.
static const char *conversion_for(const Type *type, const Conversion *used) {
  static const char *const plain[SCALAR_COUNT] = {
      [SCALAR_I8] = "%c",  [SCALAR_U8] = "%hhu", [SCALAR_I16] = "%hd", [SCALAR_U16] = "%hu",
      [SCALAR_I32] = "%d", [SCALAR_U32] = "%u",  [SCALAR_I64] = "%ld", [SCALAR_U64] = "%lu",
      [SCALAR_F32] = "%f", [SCALAR_F64] = "%lf", [SCALAR_F80] = "%Lf", [SCALAR_POINTER] = "%p"};
  if (type->kind == TYPE_POINTER && type->target->scalar == SCALAR_I8 && !used->is_scan)
    return "%s";
  if (type->kind == TYPE_ARITHMETIC && strstr(type->name, "long long"))
    return type->scalar == SCALAR_I64 ? "%lld" : "%llu";
  if (!used->is_scan && type->scalar == SCALAR_F64)
    return "%f";
  if (!used->is_scan && type->scalar == SCALAR_BOOL)
    return "%d";
  if (used->is_scan && type->scalar == SCALAR_I8 && strchr("di", used->letter))
    return "%hhd";
  return plain[type->scalar];
}

static bool fault_missing(LibraryCall *call, const Conversion *conversion) {
  Diag *fault = guest_fault(call, DIAG_BAD_FORMAT, "`%s` has no argument for `%.*s`",
                            call->function->name, BYTES_ARGUMENTS(conversion->text));
  if (conversion->is_scan)
    diag_help(fault, "pass the address of a variable for each conversion");
  else
    diag_help(fault, "pass a value for each conversion, or write `%%%%` to print a percent sign");
  return false;
}

static Diag *fault_mismatch(LibraryCall *call, const Conversion *conversion, const char *wanted,
                            const Argument *argument) {
  return guest_fault(call, DIAG_BAD_FORMAT, "`%.*s` in `%s` needs `%s`, but %s is `%s`",
                     BYTES_ARGUMENTS(conversion->text), call->function->name, wanted,
                     argument_name(call, argument),
                     argument->scalar || argument->node
                         ? type_spelling(guest_arena(call), argument_type(argument))
                         : "struct");
}

static void help_conversion(LibraryCall *call, Diag *fault, const Conversion *used,
                            const Type *type) {
  const char *better = conversion_for(type, used);
  if (better)
    diag_help(fault, "use `%s` to %s `%s`", better, used->is_scan ? "read" : "print",
              type_spelling(guest_arena(call), type));
}

// ---- Checks -------------------------------------------------------------------------------------

// `printf("%d", strlen(s))` is common and harmless on x86-64 while the value fits.
static bool fits_int(const Conversion *conversion, int64_t value) {
  bool is_signed = conversion->letter == 'd' || conversion->letter == 'i';
  return value >= INT32_MIN && value <= (is_signed ? INT32_MAX : (int64_t)UINT32_MAX);
}

static bool suits(const Conversion *conversion, Scalar wanted, const Argument *argument) {
  Scalar given = argument->scalar;
  if (given == wanted)
    return true;
  if (wanted == SCALAR_I32 && scalar_is_integer(given))
    return given <= SCALAR_U32 || value_is_uninitialised(argument->value) ||
           fits_int(conversion, argument->value.integer);
  bool is_word = given == SCALAR_I64 || given == SCALAR_U64 || given == SCALAR_POINTER;
  return is_word && (wanted == SCALAR_I64 || conversion->letter == 'p');
}

static const char *wanted_name(const Conversion *conversion, Scalar wanted) {
  if (wanted == SCALAR_I64 && conversion->length == LENGTH_LONGEST)
    return "long long";
  if (wanted == SCALAR_I32 && strchr("csCS[", conversion->letter) && conversion->is_scan)
    return "wchar_t";
  if (wanted == SCALAR_POINTER)
    return conversion->letter == 's' && !conversion->is_scan ? "char *" : "void *";
  return type_of_scalar(wanted)->name;
}

bool conversion_check_value(LibraryCall *call, const Conversion *conversion, Scalar wanted,
                            const Argument *argument) {
  if (argument->is_missing)
    return fault_missing(call, conversion);
  if (suits(conversion, wanted, argument))
    return !value_is_uninitialised(argument->value) ||
           guest_check(call, argument->value, argument->node);
  Diag *fault = fault_mismatch(call, conversion, wanted_name(conversion, wanted), argument);
  const Node *node = argument->node;
  if (node && node->kind == NODE_ADDRESS && scalar_is_arithmetic(node->children[0]->type->scalar))
    diag_help(fault, "remove the `&`: `%s` takes the value itself", call->function->name);
  else if (node && conversion->letter == 's' && guest_quote(call, node)[0] == '\'')
    diag_help(fault, "use `%%c` to print a character");
  else
    help_conversion(call, fault, conversion, argument_type(argument));
  return false;
}

static bool can_hold(const Type *target, Scalar wanted) {
  Scalar scalar = target->scalar;
  if (scalar == SCALAR_NONE || scalar == wanted)
    return true;
  return scalar_is_integer(scalar) && scalar_is_integer(wanted) &&
         scalar_size(scalar) == scalar_size(wanted);
}

bool conversion_check_target(LibraryCall *call, const Conversion *conversion, Scalar wanted,
                             const Argument *argument) {
  if (argument->is_missing)
    return fault_missing(call, conversion);
  const Type *type = argument_type(argument);
  const Type *target = type->kind == TYPE_POINTER ? first_scalar(type->target) : NULL;
  if (target && can_hold(target, wanted))
    return !value_is_uninitialised(argument->value) ||
           guest_check(call, argument->value, argument->node);
  const char *name = wanted_name(conversion, wanted);
  const char *pointer =
      arena_printf(guest_arena(call), g_str_has_suffix(name, "*") ? "%s*" : "%s *", name);
  Diag *fault = fault_mismatch(call, conversion, pointer, argument);
  const Node *node = argument->node;
  if (!target && node && node_is_lvalue(node))
    diag_help(fault, "pass its address: `&%s`", guest_quote(call, node));
  else if (target && target->kind == TYPE_POINTER && node && node->kind == NODE_ADDRESS)
    diag_help(fault, "remove the `&`: `%s` is already a pointer",
              guest_quote(call, node->children[0]));
  else if (target && conversion->letter == 'c' && target->scalar == SCALAR_I32)
    diag_help(fault, "read the character into a `char`, or use `%%d` to read a number");
  else if (target && conversion->letter != 'n')
    help_conversion(call, fault, conversion, target);
  return false;
}
