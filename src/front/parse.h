// One call of `front_parse`, as its stages share it. Private to front.
//
// The first failure sets `failed`. After that, whatever makes a node returns NULL and whatever
// makes a type returns a harmless one, so callers check only before they look inside a node.
#ifndef DARN_FRONT_PARSE_H
#define DARN_FRONT_PARSE_H

#include "front/clang.h"
#include "front/confine.h"
#include "front/front.h"
#include "front/lexer.h"

typedef struct {
  Lexed lexed;
  const char *name; // as libclang is given it
  char *disguised;  // the text that libclang is given, where it is not the user's
} File;

typedef struct {
  CXTranslationUnit handle;
  Cursors cursors;      // at file scope
  GPtrArray *arguments; // for libclang
  GArray *doubts;       // Diags for initializers that clang cannot fold, though gcc may
  GHashTable *files;    // CXFile to file number
  GHashTable *types;    // by the identity of the bare CXType
  GHashTable *internal; // name to Symbol, for what is `static`
} Unit;

typedef struct {
  Span span;          // the name and any arguments
  uint32_t enclosing; // 1 + the index of the use in whose arguments it lies, or 0
} MacroUse;

// The declaration at file scope that is being converted.
typedef struct {
  CXCursor cursor;
  Function *function;   // NULL for a variable
  bool is_constant;     // within the initializer of a static variable
  GPtrArray *variables; // the automatic ones
  GHashTable *locals;   // declaration to Variable
  GHashTable *labels;   // name to Label
  Lexed printed;        // see printed.c
  GHashTable *printed_tokens;
} Definition;

typedef struct {
  FrontOptions options; // with the defaults filled in
  CXIndex index;
  const Confinement *confinement; // NULL unless confined
  bool has_own_descriptors;       // this thread has, so it may redirect one
  Sources *sources;
  GArray *errors;
  GArray *fixits;
  bool failed;
  Arena *scratch;
  Arena *out;       // the program's
  GPtrArray *files; // File, by number
  GPtrArray *units;
  Unit *unit; // the current one
  GArray *uses;
  GArray *macros;
  GHashTable *external; // name to Symbol
  GPtrArray *pending;   // Symbols whose definitions are to be converted
  GPtrArray *functions;
  GPtrArray *statics;
  GPtrArray *static_declares;
  const Type *complex_types[SCALAR_COUNT]; // by the scalar of their parts
  Definition definition;
  uint32_t depth;
  uint32_t node_count;
  uint32_t unbound_lengths; // how often a variable length was met outside its declaration
} Parse;

// ---- parse.c ------------------------------------------------------------------------------------

// Borrows its arguments, of which `errors` may not be NULL.
Program *parse_program(const FrontOptions *options, CXIndex index, const Confinement *confinement,
                       Sources *sources, GArray *errors, GArray *fixits);
// Appends an error and returns it, for notes.
Diag *parse_report(Parse *parse, const Diag *diag);
// Likewise unless the parse has already failed. Returns NULL, for the caller to return.
void *parse_fail(Parse *parse, DiagKind kind, Span span, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void *parse_unsupported(Parse *parse, CXCursor cursor, const char *what);
File *parse_file(Parse *parse, uint32_t file);
// Each successful `parse_enter` is paired with `parse_leave`, which returns `node`.
bool parse_enter(Parse *parse, CXCursor cursor);
Node *parse_leave(Parse *parse, Node *node);
Node *parse_make(Parse *parse, Node model, Node **children, uint32_t count);
#define MAKE(parse, model, ...)                     \
  parse_make(parse, model, (Node *[]){__VA_ARGS__}, \
             sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))

// ---- screen.c, expansion.c: what must not reach libclang ----------------------------------------

bool screen_text(const char *path, Bytes text, Diag *diag);
void screen_sources(Parse *parse);
// How many tokens those from `at` expand to. It stops at `end`, or after adding one definition to
// `macros`, which then borrows `lexed`; and moves `at` there.
double expansion_weigh(Arena *arena, GHashTable *macros, const Lexed *lexed, uint32_t *at,
                       uint32_t end);
double expansion_heaviest(Arena *arena, GHashTable *macros);
// Whether the file, which failed to compile, is C++; if so, says so in `diag`.
bool screen_is_cplusplus(const Lexed *lexed, Diag *diag);

// ---- unit.c, errors.c, disguise.c: running libclang ---------------------------------------------

// Parses the file, adds its headers to the sources and makes it the current unit.
void unit_parse(Parse *parse, uint32_t file);
void unit_free(Unit *unit);
// 0 for darn's own headers.
uint32_t unit_file_number(Parse *parse, CXFile file);
// The token at `location` as it is spelled, inside a macro too.
const char *unit_token(Parse *parse, CXSourceLocation location);

// The current unit's errors, as Diags; its doubts are set aside.
GArray *errors_collect(Parse *parse);

// Hides from libclang the causes of those errors that gcc would not give. False if there are none.
bool disguise_errors(Parse *parse, const GArray *errors);
// The user's text of a token that was disguised; empty for any other.
Bytes disguise_original(Parse *parse, CXSourceLocation location);
// The name that a declaration or a reference has in the user's text; in scratch memory.
const char *disguise_name(Parse *parse, CXCursor cursor);

// ---- spans.c, spelling.c: nodes and their text --------------------------------------------------

// Records the current unit's macros and their uses; `spans_order_uses` follows the last unit.
void spans_record_macros(Parse *parse);
void spans_order_uses(Parse *parse);
// The innermost macro use that contains `span`, or NULL.
const MacroUse *spans_use_around(const Parse *parse, Span span);
const MacroUse *spans_enclosing_use(const Parse *parse, const MacroUse *use);
// The token at `location`, or the name of the macro that yields it.
Span span_of_token(Parse *parse, CXSourceLocation location);
// Where that token is spelled, perhaps in a #define.
Span span_of_spelling(Parse *parse, CXSourceLocation location);
Span span_of_name(Parse *parse, CXCursor cursor);
// Byte for byte; nowhere unless it lies in one of the user's files.
Span span_of_range(Parse *parse, CXSourceRange range);
Span span_of(Parse *parse, CXCursor cursor);
// From `begin` to `end`, widened so as to cut no macro use in two.
Span span_between(Parse *parse, Span begin, Span end);
Span span_with_semicolon(Parse *parse, Span span);
// Widens the span of a node that a macro builds from several copies of one argument.
Span span_around_children(Parse *parse, Span span, Node *const *children, uint32_t count);

// Sets `spelled` and `token` throughout a finished subtree.
void spelling_settle(Parse *parse, Node *root);

// ---- printed.c: what only libclang's printer reveals --------------------------------------------

// Whether the loop has a start, a condition and an advance.
void printed_for_parts(Parse *parse, CXCursor loop, bool present[3]);
// The expression that a _Generic selects.
CXCursor printed_generic_choice(Parse *parse, CXCursor selection);

// ---- Conversion ---------------------------------------------------------------------------------

// Errors are reported at `where`.
const Type *convert_type(Parse *parse, CXType type, CXCursor where);
// The type written at a declaration, a cast or a compound literal, of whose operands the first
// `count` are array sizes. Appends a NODE_ARRAY_LENGTH to `lengths` for each variable one.
const Type *convert_written_type(Parse *parse, CXCursor cursor, Cursors sizes, GPtrArray *lengths);
const Type *convert_variable_array(Parse *parse, const Type *element, CXCursor size,
                                   GPtrArray *lengths);
// The index of the field that is called `name`, or is anonymous and holds one that is; else -1.
int type_find_field(const Type *record, const char *name);

// False unless libclang can fold it, which drops side effects.
bool fold_integer(CXCursor cursor, int64_t *value);
// Fails where clang took a `const` variable for a constant, which gcc does not.
void refuse_variables(Parse *parse, CXCursor cursor, const char *role);
// A literal, or any expression that folds to a number; else NULL, without failing.
Node *convert_constant(Parse *parse, CXCursor cursor);
Node *convert_string(Parse *parse, CXCursor cursor);
Node *convert_sizeof(Parse *parse, CXCursor cursor);
Node *convert_expression(Parse *parse, CXCursor cursor);
// Evaluates `steps`, then `value`.
Node *convert_after(Parse *parse, const GPtrArray *steps, Node *value);
// May enlarge the variable's type, to hold a flexible array member's elements.
Node *convert_initializer(Parse *parse, Variable *variable, CXCursor cursor);
Node *convert_statement(Parse *parse, CXCursor cursor);
// `first` may be NULL.
Node *convert_block(Parse *parse, CXCursor cursor, Node *first);
Node *convert_declaration(Parse *parse, CXCursor cursor);
// These convert the current definition.
void convert_function(Parse *parse, Function *function);
void convert_static(Parse *parse, Variable *variable, CXCursor cursor);
// Gives the variable its place among the statics, or among the current function's variables.
Variable *variable_add(Parse *parse, Variable model);
Variable *variable_hidden(Parse *parse, const Type *type, Span span);
// Appends a static variable's NODE_DECLARE to the program's initializer.
void variable_declare_static(Parse *parse, Variable *variable, Span span, Node *value);
Variable variable_model(Parse *parse, CXCursor declaration, const Type *type);

// ---- complex.c ----------------------------------------------------------------------------------

const Type *complex_type(Parse *parse, Scalar scalar);
bool type_is_complex(const Type *type);
// What stands for an operation on complex numbers; NULL for any other node, of which it may replace
// children that are tested for zero.
Node *complex_rewrite(Parse *parse, const Node *model, Node **children, uint32_t count);
// Spells out an implicit conversion to or from a complex type; any other leaves `value` as it is.
Node *complex_convert(Parse *parse, const Type *type, Node *value);
// `real` may be NULL, for zero.
Node *complex_compose(Parse *parse, Span span, Node *real, Node *imaginary);

// ---- link.c -------------------------------------------------------------------------------------

// Converts all that the units define.
void link_units(Parse *parse);
// What a name with linkage refers to.
Function *link_function(Parse *parse, CXCursor reference, CXCursor declaration);
Variable *link_variable(Parse *parse, CXCursor reference, CXCursor declaration);

#endif
