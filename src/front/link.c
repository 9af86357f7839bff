// Joins the units by name. Every definition is found before any is converted, so each use of a name
// has the type of what it will reach.
#include "front/parse.h"

#include <string.h>

// A stronger definition replaces a weaker one, and two firm ones clash.
typedef enum {
  STRENGTH_DECLARED,
  STRENGTH_WEAK, // a tentative definition (C17 6.9.2), or an inline one
  STRENGTH_FIRM,
} Strength;

typedef struct {
  const char *name;
  Strength strength;
  Unit *unit;
  CXCursor cursor;
  Span span;
  Function *function; // one of these, once it is part of the program
  Variable *variable;
} Symbol;

static GHashTable *table_for(Parse *parse, CXCursor declaration) {
  bool is_internal = clang->getCursorLinkage(declaration) == CXLinkage_Internal;
  return is_internal ? parse->unit->internal : parse->external;
}

static Strength strength_of(CXCursor cursor) {
  if (cursor.kind == CXCursor_FunctionDecl && clang->isCursorDefinition(cursor))
    return clang->Cursor_isFunctionInlined(cursor) ? STRENGTH_WEAK : STRENGTH_FIRM;
  if (cursor.kind != CXCursor_VarDecl)
    return STRENGTH_DECLARED;
  if (!clang->Cursor_isNull(clang->Cursor_getVarDeclInitializer(cursor)))
    return STRENGTH_FIRM;
  return clang->Cursor_getStorageClass(cursor) == CX_SC_Extern ? STRENGTH_DECLARED : STRENGTH_WEAK;
}

static void clash(Parse *parse, Span span, const char *problem, const Symbol *symbol) {
  if (parse->failed)
    return;
  Diag diag = {0};
  diag_fail(&diag, DIAG_LINK, span, "`%s` %s", symbol->name, problem);
  if (symbol->span.file)
    diag_note(&diag, symbol->span, "`%s` is defined here", symbol->name);
  parse_report(parse, &diag);
}

static Symbol *find_symbol(Parse *parse, const char *name, CXCursor declaration) {
  GHashTable *table = table_for(parse, declaration);
  Symbol *symbol = g_hash_table_lookup(table, name);
  if (!symbol) {
    symbol = ARENA_NEW(parse->scratch, Symbol);
    *symbol = (Symbol){
        .name = arena_string(parse->out, name), .unit = parse->unit, .cursor = declaration};
    g_hash_table_insert(table, (char *)symbol->name, symbol);
  }
  return symbol;
}

static void define(Parse *parse, CXCursor cursor, GPtrArray *defined) {
  Strength strength = strength_of(cursor);
  if (strength == STRENGTH_DECLARED)
    return;
  Symbol *symbol = find_symbol(parse, disguise_name(parse, cursor), cursor);
  Span span = span_of_name(parse, cursor);
  bool are_tentative_in_two = cursor.kind == CXCursor_VarDecl && symbol->unit != parse->unit;
  if (symbol->cursor.kind != cursor.kind ||
      (strength == STRENGTH_FIRM && symbol->strength == STRENGTH_FIRM) ||
      (are_tentative_in_two && clang->Type_getSizeOf(clang->getCursorType(cursor)) !=
                                   clang->Type_getSizeOf(clang->getCursorType(symbol->cursor))))
    clash(parse, span, "is defined more than once", symbol);
  if (span.file && !symbol->span.file) // those in darn's headers wait until they are used
    g_ptr_array_add(defined, symbol);
  // Of two tentative definitions, the later may complete an array's type.
  bool completes = cursor.kind == CXCursor_VarDecl &&
                   clang->getCursorType(symbol->cursor).kind == CXType_IncompleteArray;
  if (strength > symbol->strength || (strength == symbol->strength && completes))
    *symbol = (Symbol){symbol->name, strength, parse->unit, cursor, span, NULL, NULL};
}

// Makes the symbol part of the program.
static void admit(Parse *parse, Symbol *symbol) {
  if (symbol->function || symbol->variable)
    return;
  Unit *current = parse->unit;
  parse->unit = symbol->unit;
  const Type *type = convert_type(parse, clang->getCursorType(symbol->cursor), symbol->cursor);
  if (symbol->cursor.kind == CXCursor_FunctionDecl) {
    symbol->function = ARENA_NEW(parse->out, Function);
    *symbol->function = (Function){
        .name = symbol->name, .type = type, .span = symbol->span, .index = parse->functions->len};
    g_ptr_array_add(parse->functions, symbol->function);
  } else {
    Variable model = variable_model(parse, symbol->cursor, type);
    model.is_static = true;
    symbol->variable = variable_add(parse, model);
  }
  if (symbol->strength != STRENGTH_DECLARED)
    g_ptr_array_add(parse->pending, symbol);
  parse->unit = current;
}

static bool are_passed_alike(const Type *left, const Type *right) {
  return left->scalar == right->scalar ||
         (left->scalar && right->scalar && !scalar_is_floating(left->scalar) &&
          !scalar_is_floating(right->scalar));
}

// Whether a use by the declared type works with the defined one. This is looser than C17 6.2.7, as
// linkers are.
static bool agrees(const Type *declared, const Type *defined) {
  if (declared->kind != defined->kind)
    return false;
  if (declared->kind == TYPE_ARRAY)
    return agrees(declared->target, defined->target);
  if (declared->kind != TYPE_FUNCTION)
    return (!declared->size || declared->size == defined->size) &&
           are_passed_alike(declared, defined);
  if (!declared->has_prototype || !defined->has_prototype)
    return true;
  for (uint32_t index = 0; index < MIN(declared->count, defined->count); index++)
    if (!are_passed_alike(declared->parameters[index], defined->parameters[index]))
      return false;
  bool ignores_result = !declared->target->size || !defined->target->size;
  return declared->count == defined->count &&
         (ignores_result || are_passed_alike(declared->target, defined->target));
}

static Symbol *resolve(Parse *parse, const char *name, CXCursor reference, CXCursor declaration) {
  Symbol *symbol = find_symbol(parse, name, declaration);
  admit(parse, symbol);
  if (symbol->strength == STRENGTH_DECLARED ||
      (symbol->unit == parse->unit && symbol->cursor.kind == declaration.kind))
    return symbol;
  const Type *declared = convert_type(parse, clang->getCursorType(declaration), reference);
  const Type *defined = symbol->function ? symbol->function->type : symbol->variable->type;
  Span span = span_of_name(parse, declaration);
  if (!agrees(declared, defined))
    clash(parse, span.file ? span : span_of_name(parse, reference),
          arena_printf(parse->scratch, "is declared as `%s` but defined as `%s`",
                       type_spelling(parse->scratch, declared),
                       type_spelling(parse->scratch, defined)),
          symbol);
  return symbol;
}

static bool names_parameters(CXCursor declaration) {
  CXFile file = NULL;
  clang->getFileLocation(clang->getCursorLocation(clang->Cursor_getArgument(declaration, 0)), &file,
                         NULL, NULL, NULL);
  return file != NULL;
}

// Both compilers know the library's prototypes without a header. But gcc drops one that returns
// `int`, since the implicit declaration suits it, and so passes `abs` a `double` as it is.
static bool gcc_lacks_prototype(Parse *parse, const Symbol *symbol, CXCursor declaration) {
  const Type *type = symbol->function->type;
  if (symbol->strength != STRENGTH_DECLARED || type->target->scalar != SCALAR_I32 ||
      type->count != 1 || !scalar_is_integer(type->parameters[0]->scalar) ||
      g_str_has_prefix(symbol->name, "__builtin_") || names_parameters(declaration))
    return false;
  for (uint32_t index = 0; index < parse->unit->cursors.count; index++) {
    CXCursor other = parse->unit->cursors.items[index];
    if (other.kind == CXCursor_FunctionDecl && names_parameters(other) &&
        g_str_equal(disguise_name(parse, other), symbol->name))
      return false;
  }
  return true;
}

// Another unit may have the prototype, so this one gets a function of its own.
static Function *without_prototype(Parse *parse, Symbol *symbol, CXCursor declaration) {
  char *key = arena_printf(parse->scratch, "%s()", symbol->name);
  Symbol *own = g_hash_table_lookup(parse->unit->internal, key);
  if (!own && gcc_lacks_prototype(parse, symbol, declaration)) {
    own = ARENA_NEW(parse->scratch, Symbol);
    *own = (Symbol){.name = symbol->name, .unit = parse->unit, .cursor = declaration};
    admit(parse, own);
    own->function->type =
        type_function(parse->out, own->function->type->target, NULL, 0, false, false);
    g_hash_table_insert(parse->unit->internal, key, own);
  }
  return (own ? own : symbol)->function;
}

Function *link_function(Parse *parse, CXCursor reference, CXCursor declaration) {
  const char *name = disguise_name(parse, reference);
  Symbol *symbol = resolve(parse, name, reference, declaration);
  if (!symbol->function || parse->failed)
    return symbol->function;
  Function *function = without_prototype(parse, symbol, declaration);
  if (!symbol->function->span.file)
    symbol->function->span = span_of_name(parse, reference);
  if (!function->span.file)
    function->span = symbol->function->span;
  return function;
}

Variable *link_variable(Parse *parse, CXCursor reference, CXCursor declaration) {
  Symbol *symbol = resolve(parse, disguise_name(parse, reference), reference, declaration);
  if (symbol->strength == STRENGTH_DECLARED)
    parse_fail(parse, DIAG_LINK, span_of_name(parse, reference),
               "`%s` is declared but never defined; is a file missing?", symbol->name);
  return symbol->variable;
}

static void convert_definition(Parse *parse, const Symbol *symbol) {
  g_autoptr(GPtrArray) variables = g_ptr_array_new();
  g_autoptr(GHashTable) locals = cursor_table_new();
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) printed_tokens = g_hash_table_new(NULL, NULL);
  parse->unit = symbol->unit;
  parse->definition = (Definition){.cursor = symbol->cursor,
                                   .function = symbol->function,
                                   .variables = variables,
                                   .locals = locals,
                                   .labels = labels,
                                   .printed_tokens = printed_tokens};
  if (symbol->function)
    convert_function(parse, symbol->function);
  else
    convert_static(parse, symbol->variable, symbol->cursor);
  parse->definition = (Definition){0};
}

void link_units(Parse *parse) {
  g_autoptr(GPtrArray) defined = g_ptr_array_new();
  for (guint unit = 0; unit < parse->units->len; unit++) {
    parse->unit = parse->units->pdata[unit];
    for (uint32_t index = 0; index < parse->unit->cursors.count; index++)
      define(parse, parse->unit->cursors.items[index], defined);
  }
  for (guint index = 0; index < defined->len; index++)
    admit(parse, defined->pdata[index]);
  for (guint index = 0; index < parse->pending->len && !parse->failed; index++)
    convert_definition(parse, parse->pending->pdata[index]);
}
