// What the kinds of edit share. Private to edit.
//
// A kind looks at one node, asks `wants` whether an edit of some cost is called for, and only then
// builds it and offers it. Builders give NULL for what is ill-typed, and pass NULL on, and an offer
// of NULL is dropped, so no kind checks types for itself.
#ifndef DARN_EDIT_GENERATOR_H
#define DARN_EDIT_GENERATOR_H

#include "edit/edit.h"

// An expression that could be written at a site, and how surprising it would be there.
typedef struct {
  const Node *node;
  float cost;
} Term;

typedef struct {
  const Node *statement;
  bool is_within; // its header
  GPtrArray *variables;
  GArray *values;    // variables, and elements, members and sums that the function already has
  GArray *constants; // both cheapest first
} Scope;

typedef struct {
  Arena *out;
  const Program *program;
  const EditRequest *request;
  const Evidence *evidence;
  GPtrArray *edits;
  const Node *site; // new nodes take their position from it
  float site_cost;
  EditKind kind; // of the edit that was last wanted
  float cost;
  Scope scope;
  bool has_new_function; // some edits call one that the program does not
  bool needs_parse;      // the edits being offered have no overlay
  GArray *names;         // Terms for the numbers that `#define` names
  GHashTable *unread;    // variables that are set and never read
  GHashTable *unset;     // globals that are read and never set
  uint32_t family_count;
  const Node *condition;    // of the family that is being offered, or NULL
  const Retyping *retyping; // of the edit that is being offered, or NULL
} Generator;

// ---- generate.c ---------------------------------------------------------------------------------

// Whether an edit at the site with this extra cost is called for now.
bool wants(Generator *generator, EditKind kind, double extra);
// Whether one that costs at least this much might be.
bool may_want(const Generator *generator, EditKind kind, double extra);
bool has_fault(const Generator *generator, DiagKind kind);
void offer(Generator *generator, const Change *changes, uint32_t count);
#define OFFER(generator, ...) \
  offer(generator, (Change[]){__VA_ARGS__}, sizeof((Change[]){__VA_ARGS__}) / sizeof(Change))
// Replaces the site; and, as another edit, every site like it.
void offer_replacement(Generator *generator, const Node *replacement);
// If there are two or more changes, offers them as one edit that costs `extra` more than the last.
void offer_together(Generator *generator, const GArray *changes, double extra);

static inline Change replacing(const Node *target, const Node *node) {
  return (Change){.kind = CHANGE_REPLACE, .target = target, .node = node};
}
static inline Change overlaying(const Node *target, const Node *node) {
  return (Change){.kind = CHANGE_OVERLAY, .target = target, .node = node};
}
static inline Change inserting(const Node *target, bool is_after, const Node *node) {
  return (Change){is_after ? CHANGE_INSERT_AFTER : CHANGE_INSERT_BEFORE, target, node, {0}, NULL};
}
static inline Change deleting(const Node *target) {
  return (Change){.kind = CHANGE_DELETE, .target = target, .node = target};
}
static inline Change writing(Span span, const char *text) {
  return (Change){.kind = CHANGE_TEXT, .span = span, .text = text};
}

// ---- build.c ------------------------------------------------------------------------------------

// A new constant, with its spelling.
typedef struct {
  Node node;
  const char *text;
} Literal;

const Node *build_at(Arena *out, const Node *site, Node model, const Node *const *children,
                     uint32_t count);
// NULL if any child is.
const Node *build(Generator *generator, Node model, const Node *const *children, uint32_t count);
#define BUILD(generator, model, ...)                     \
  build(generator, model, (const Node *[]){__VA_ARGS__}, \
        sizeof((const Node *[]){__VA_ARGS__}) / sizeof(Node *))
#define KIND(name) ((Node){.kind = NODE_##name})
const Node *build_integer(Generator *generator, int64_t integer);
// The integer constant with the suffix that gives it `type`.
const Node *build_suffixed(Generator *generator, const Node *constant, const Type *type);
const Node *build_character(Generator *generator, int64_t character);
// An int that is written as the name of a macro.
const Node *build_named(Generator *generator, const char *name, int integer);
const Node *build_floating(Generator *generator, double floating);
// `bytes` has no terminator.
const Node *build_string(Generator *generator, Bytes bytes);
const Node *build_variable(Generator *generator, const Variable *variable);
const Node *build_operator(Generator *generator, NodeKind kind, Operator operation,
                           const Node *left, const Node *right);
const Node *build_binary(Generator *generator, Operator operation, const Node *left,
                         const Node *right);
// `node` plus a small amount, written with + or -.
const Node *build_shifted(Generator *generator, const Node *node, int64_t amount);
const Node *build_negation(Generator *generator, const Node *condition);
// NULL if the program does not use that function already, but for printf in one that never prints
// and scanf in one that never reads.
const Node *build_call(Generator *generator, const char *name, const Node *argument);
// printf or scanf of one argument, with the conversion that suits it and then `tail`.
const Node *build_formatted(Generator *generator, const char *name, const Node *value, Bytes tail);
const Node *build_print(Generator *generator, Bytes text);
const Node *build_statement(Generator *generator, const Node *expression);
// A plain `return` from the site's function: with 0 if it needs a value.
const Node *build_exit(Generator *generator);
const Node *build_if(Generator *generator, const Node *condition, const Node *then,
                     const Node *otherwise);
// The same statement as another node, which edits of the original do not touch.
const Node *build_copy(Generator *generator, const Node *node);

// ---- scope.c ------------------------------------------------------------------------------------

const Node *parent_of(const Generator *generator, const Node *node);
const Node *statement_of(const Generator *generator, const Node *node);
// The innermost loop around it, or NULL.
const Node *loop_of(const Generator *generator, const Node *node);
// The statement `distance` places on in the same block, or NULL.
const Node *neighbour_of(const Generator *generator, const Node *statement, int distance);
// The whole `if` ... `else if` chain or `switch` that it is in; else its function's body.
const Node *chain_of(const Generator *generator, const Node *node);
// Whether another statement could stand in its place.
bool is_free_statement(const Generator *generator, const Node *node);
// Whether it is a constant that is written as a name.
bool is_named(const Generator *generator, const Node *node);
bool includes(const Generator *generator, const char *header);
// Whether <math.h> or <stdlib.h> can be added with no clash of names under gcc.
bool may_include(const Generator *generator);
// Adds the header to the site's file.
Change including(const Generator *generator, const char *header);
bool is_written(const Generator *generator, const Node *node);
bool is_condition(const Generator *generator, const Node *node);
bool is_character(const Generator *generator, const Node *node);
bool is_print(const Node *node);
bool reads_input(const Generator *generator, const Node *node);
bool mentions(const Node *node, const Variable *variable);
// 1 or -1 if it is a `for` loop that steps `counter` up or down; else 0.
int loop_direction(const Node *loop, const Node *counter);
// Whether the failing run's fault names the variable as its cause.
bool is_blamed(const Generator *generator, const Variable *variable);
// Fills in `names` and `unread`.
void scope_survey(Generator *generator);
// What can be named at the site.
const Scope *scope_at_site(Generator *generator);
bool scope_allows(const Scope *scope, const Node *node);
#define TERM(terms, index) g_array_index(terms, Term, index)

static inline Bytes token_text(const Program *program, uint32_t index) {
  return index < program->token_count ? sources_text(program->sources, program->tokens[index].span)
                                      : bytes_of("");
}

static inline bool token_is(const Program *program, uint32_t index, const char *text) {
  return bytes_is(token_text(program, index), text);
}
// 1 for an opening bracket of any kind, -1 for a closing one.
static inline int token_nesting(const Program *program, uint32_t token) {
  Bytes text = token_text(program, token);
  char mark = text.size == 1 ? text.data[0] : ' ';
  return (mark == '(' || mark == '[' || mark == '{') - (mark == ')' || mark == ']' || mark == '}');
}

// ---- specifiers.c -------------------------------------------------------------------------------

// The keywords of one arithmetic type, as they are written.
typedef struct {
  Span keywords;
  Scalar scalar;
  uint32_t count;
  const Span *places;       // as in a Retyping
  bool is_in_tree;          // so are all that it gives its type to: no member, typedef or `sizeof`
  bool is_prototype;        // it only repeats another, which has the same `function` and `position`
  const Function *function; // in whose heading it is, or NULL
  uint32_t position;        // there: 0 for the result, else the parameter's number
} Specifier;

// Appends a Specifier for each type that is written with keywords, but for those that `main` needs.
void find_specifiers(Arena *out, const Program *program, GArray *specifiers);

// ---- format.c -----------------------------------------------------------------------------------

// One conversion of a printf or scanf format, by offsets into it.
typedef struct {
  uint32_t begin;     // at the `%`
  uint32_t precision; // at the `.`, or else where it would be
  uint32_t length;    // at `l` and the like, or else the letter
  uint32_t end;
  char letter;
  const Node *argument; // NULL if it has none
} Conversion;

typedef struct {
  const Node *call;
  const Node *literal;
  Bytes text;
  bool is_scan;
  uint32_t count;
  Conversion *conversions;
} FormatCall;

// False unless `call` is of printf, scanf or their like, with a literal for its format.
bool format_parse(Arena *out, const Node *call, FormatCall *format);
// The length and letter that suit a value or, for scanf, a variable of that type; NULL if the
// conversion suits it already or nothing does.
const char *format_suiting(const FormatCall *format, const Conversion *conversion, Scalar scalar);
// The format's text, made to suit arguments of these scalars. SCALAR_NONE suits any conversion.
Bytes format_retyped(Arena *out, const FormatCall *format, const Scalar *scalars);
Bytes string_text(const Node *literal);
// How many bytes two texts share at their start, and at their end once `head` is set aside.
size_t common_head(Bytes left, Bytes right);
size_t common_tail(Bytes left, Bytes right, size_t head);
Bytes bytes_splice(Arena *out, Bytes bytes, size_t begin, size_t end, Bytes middle);

// The space that the author puts around operators, if any.
const char *spell_gap(const Program *program);

// ---- The kinds ----------------------------------------------------------------------------------

// Calls `use` with each condition that could be written at the site, once it is wanted. `near` is
// an expression whose variables make it likelier, or NULL.
typedef void UseCondition(Generator *generator, const Node *condition, const void *context);
void each_condition(Generator *generator, EditKind kind, double extra, const Node *near,
                    UseCondition *use, const void *context);

// Likewise with each piece of the donor that can be written at the site.
typedef enum { DONOR_CONDITION, DONOR_VALUE, DONOR_STATEMENT } DonorPart;
void each_graft(Generator *generator, DonorPart part, double extra, UseCondition *use,
                const void *context);
// A UseCondition that puts it in place of the site.
void use_as_replacement(Generator *generator, const Node *node, const void *context);

// Each of these is given the site.
void edit_expression(Generator *generator, const Node *node);
void edit_constant(Generator *generator, const Node *node);
void edit_condition(Generator *generator, const Node *node);
void edit_statement(Generator *generator, const Node *node);
void edit_loop(Generator *generator, const Node *loop);
void edit_by_insertion(Generator *generator, const Node *node);
void edit_format(Generator *generator, const Node *call);
bool prints_only_text(const Node *statement);
void edit_separator(Generator *generator, const Output *piece);
// And these look at the whole program.
void edit_output(Generator *generator);
void edit_declarations(Generator *generator);
void edit_types(Generator *generator);
void edit_slips(Generator *generator);
void edit_macros(Generator *generator);
void edit_fillings(Generator *generator);
// Texts that the output lacks at its first difference, likeliest first; returns how many.
enum { MOST_MISSING = 4 };
uint32_t missing_texts(const Evidence *evidence, Bytes *texts, float *costs);

#endif
