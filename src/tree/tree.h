// The typed program. It is immutable once finished, so threads and edited versions share it.
//
// The tree holds what was written: it has no implicit conversions. Each expression's type follows
// from its children's (`tree_make`), and whoever runs the tree converts operands as C says. That is
// what lets an edit swap a subtree for one of another type.
#ifndef DARN_TREE_H
#define DARN_TREE_H

#include "base/base.h"

typedef struct Type Type;
typedef struct Node Node;
typedef struct Variable Variable;
typedef struct Function Function;

// ---- Types --------------------------------------------------------------------------------------

// How a value is held, on x86-64 Linux. Arithmetic ones are in order of conversion rank.
#define SCALARS(X) /* scalar, size, is signed, name */ \
  X(NONE, 0, false, "void")                            \
  X(BOOL, 1, false, "_Bool")                           \
  X(I8, 1, true, "char")                               \
  X(U8, 1, false, "unsigned char")                     \
  X(I16, 2, true, "short")                             \
  X(U16, 2, false, "unsigned short")                   \
  X(I32, 4, true, "int")                               \
  X(U32, 4, false, "unsigned int")                     \
  X(I64, 8, true, "long")                              \
  X(U64, 8, false, "unsigned long")                    \
  X(F32, 4, true, "float")                             \
  X(F64, 8, true, "double")                            \
  X(F80, 16, true, "long double")                      \
  X(POINTER, 8, false, "void *")

#define AS_SCALAR(scalar, size, is_signed, name) SCALAR_##scalar,
typedef enum __attribute__((packed)) { SCALARS(AS_SCALAR) SCALAR_COUNT } Scalar;
#undef AS_SCALAR

uint32_t scalar_size(Scalar scalar);
bool scalar_is_signed(Scalar scalar);
static inline bool scalar_is_integer(Scalar scalar) {
  return scalar >= SCALAR_BOOL && scalar <= SCALAR_U64;
}
static inline bool scalar_is_floating(Scalar scalar) {
  return scalar >= SCALAR_F32 && scalar <= SCALAR_F80;
}
static inline bool scalar_is_arithmetic(Scalar scalar) {
  return scalar >= SCALAR_BOOL && scalar <= SCALAR_F80;
}

typedef enum {
  TYPE_VOID,
  TYPE_ARITHMETIC, // enumerations too
  TYPE_POINTER,
  TYPE_ARRAY,
  TYPE_STRUCT,
  TYPE_UNION,
  TYPE_FUNCTION,
} TypeKind;

typedef struct {
  const char *name; // "" for an anonymous struct or union
  const Type *type;
  uint64_t offset;    // in bytes; for a bit-field, of the byte that holds its lowest bit
  uint8_t bit_offset; // 0 to 7
  uint8_t bit_width;  // 0 unless it is a bit-field
} Field;

typedef struct {
  const char *name;
  int64_t value;
} Enumerator;

// Types carry no qualifiers and are not interned.
struct Type {
  TypeKind kind;
  Scalar scalar;       // SCALAR_NONE for void, arrays, structs, unions and functions
  const char *name;    // of void, arithmetic types, structs and unions: "long long", "struct node"
  uint64_t size;       // 0 if incomplete or variably sized
  const Type *target;  // what a pointer points at, an array's element, a function's result
  const Type *decayed; // arrays and functions: the pointer that their value is
  uint64_t length;     // arrays: 0 if unknown or variable
  const Variable *length_variable; // variable-length arrays: the hidden long that holds it
  uint32_t count;                  // of the fields, parameters or enumerators
  const Field *fields;             // without unnamed bit-fields
  const Type *const *parameters;
  const Enumerator *enumerators;
  bool has_prototype;
  bool is_variadic;
};

// The plain type of a scalar; SCALAR_NONE gives void and SCALAR_POINTER gives `void *`.
const Type *type_of_scalar(Scalar scalar);
const Type *type_pointer(Arena *out, const Type *target);
const Type *type_array(Arena *out, const Type *element, uint64_t length, const Variable *variable);
// `parameters` is copied.
const Type *type_function(Arena *out, const Type *result, const Type *const *parameters,
                          uint32_t count, bool has_prototype, bool is_variadic);
bool type_is_record(const Type *type);
// Whether its size is known only at run time.
bool type_is_variably_sized(const Type *type);
// Whether values of the two are held alike; structs and unions go by name and size.
bool type_same(const Type *left, const Type *right);
// The usual arithmetic conversions (C17 6.3.1.8), of promoted types.
const Type *type_common(const Type *left, const Type *right);
// As in a cast: "int *", "char[8]".
const char *type_spelling(Arena *out, const Type *type);

// ---- Nodes --------------------------------------------------------------------------------------

// Nodes are numbered in preorder from 1, so a subtree is the range [id, last]; 0 is no node.
typedef uint32_t NodeId;
enum { TREE_NODE_BITS = 20, TREE_MOST_NODES = (1 << TREE_NODE_BITS) - 1 };

#define OPERATORS(X) /* operator, spelling, precedence (higher binds tighter) */ \
  X(NONE, "", 0)                                                                 \
  X(MULTIPLY, "*", 13)                                                           \
  X(DIVIDE, "/", 13)                                                             \
  X(REMAINDER, "%", 13)                                                          \
  X(ADD, "+", 12)                                                                \
  X(SUBTRACT, "-", 12)                                                           \
  X(SHIFT_LEFT, "<<", 11)                                                        \
  X(SHIFT_RIGHT, ">>", 11)                                                       \
  X(LESS, "<", 10)                                                               \
  X(LESS_EQUAL, "<=", 10)                                                        \
  X(GREATER, ">", 10)                                                            \
  X(GREATER_EQUAL, ">=", 10)                                                     \
  X(EQUAL, "==", 9)                                                              \
  X(NOT_EQUAL, "!=", 9)                                                          \
  X(BIT_AND, "&", 8)                                                             \
  X(BIT_XOR, "^", 7)                                                             \
  X(BIT_OR, "|", 6)                                                              \
  X(AND, "&&", 5)                                                                \
  X(OR, "||", 4)                                                                 \
  X(COMMA, ",", 1)                                                               \
  X(PLUS, "+", 14)                                                               \
  X(NEGATE, "-", 14)                                                             \
  X(NOT, "!", 14)                                                                \
  X(COMPLEMENT, "~", 14)

#define AS_OPERATOR(operation, spelling, precedence) OPERATOR_##operation,
typedef enum __attribute__((packed)) { OPERATORS(AS_OPERATOR) OPERATOR_COUNT } Operator;
#undef AS_OPERATOR

enum {
  PRECEDENCE_ASSIGN = 2,
  PRECEDENCE_CONDITIONAL = 3,
  PRECEDENCE_PREFIX = 14,
  PRECEDENCE_POSTFIX = 15,
};

const char *operator_spelling(Operator operation);
int operator_precedence(Operator operation);
static inline bool operator_compares(Operator operation) {
  return operation >= OPERATOR_LESS && operation <= OPERATOR_NOT_EQUAL;
}

// Children are in [brackets]; those marked ? may be NULL. "Given" means that `tree_make` takes the
// node's type from its caller; it works out all others.
typedef enum __attribute__((packed)) {
  NODE_INTEGER,     // `integer`, extended to 64 bits by its type's sign; type given. Characters,
                    // enumerators, offsetof and _Alignof too.
  NODE_FLOATING,    // `floating`; type given
  NODE_STRING,      // `string`: the array's bytes, terminator included; type given. __func__ too.
  NODE_VARIABLE,    // `variable`
  NODE_FUNCTION,    // `function`
  NODE_SIZEOF,      // `measured`
  NODE_UNARY,       // `operation` [operand]
  NODE_BINARY,      // `operation` [left, right]; &&, || and the comma too
  NODE_ASSIGN,      // `operation`, OPERATOR_NONE for plain `=` [target, value]
  NODE_PREFIX,      // ++ or --, as OPERATOR_ADD or OPERATOR_SUBTRACT [target]
  NODE_POSTFIX,     // likewise
  NODE_CONDITIONAL, // [condition, then?, otherwise]; GNU's `a ?: b` has no `then`
  NODE_ADDRESS,     // [operand]
  NODE_DEREFERENCE, // [pointer]
  NODE_INDEX,       // [array or pointer, index], in that order however it was written
  NODE_MEMBER,      // `field` [a struct or union for `.`, a pointer or array for `->`]
  NODE_CAST,        // written casts only; type given [operand]
  NODE_CALL,        // `variable`: hidden, holds a struct or union result [callee, arguments...]
  NODE_COMPOUND_LITERAL, // `variable`: hidden, holds the object [initializer?]; NULL at file scope
  NODE_BLOCK_VALUE,      // GNU's `({ ... })` [block]
  NODE_ARRAY_LENGTH,     // sets `variable`, an array type's length_variable; void [length]
  NODE_PROBE,            // shows its value to an observer, who may change it; `integer` names it
                         // [operand]. Only edits make these.
  NODE_INITIALIZER,      // zeroes the object, then sets its parts in order; type given [parts...]
  NODE_PART,             // `part`; type given: a scalar, a struct or union, or an array that a
                         // string sets [value]

  NODE_BLOCK,       // [statements...]
  NODE_DECLARATION, // [NODE_ARRAY_LENGTH and NODE_DECLARE nodes, in order of evaluation...]
  NODE_DECLARE,     // `variable` [initializer?]: an expression for a scalar or a whole struct,
                    // else a NODE_INITIALIZER. A static local's is in Program.initializer.
  NODE_EVALUATE,    // an expression statement [expression]
  NODE_IF,          // [condition, then, otherwise?]
  NODE_WHILE,       // [condition, body]
  NODE_DO,          // [body, condition]
  NODE_FOR,         // [start?, condition?, advance?, body]; start is a statement
  NODE_SWITCH,      // [value, body]
  NODE_CASE,        // `range` [statement]
  NODE_DEFAULT,     // [statement]
  NODE_LABEL,       // `label` [statement]
  NODE_GOTO,        // `label`
  NODE_BREAK,
  NODE_CONTINUE,
  NODE_RETURN, // [value?]
  NODE_EMPTY,
} NodeKind;

// How a node relates to the text at its span, which decides how it can be edited.
typedef enum __attribute__((packed)) {
  SPELLED_PLAINLY,     // the text is this node and nothing else; it may contain whole macro uses
  SPELLED_AS_MACRO,    // the text is one macro use, and this node is all of its expansion
  SPELLED_IN_ARGUMENT, // the text is in a macro's argument, so it may stand for several nodes
  SPELLED_NOWHERE,     // part of a macro's body, or implied; the span is the nearest text
} Spelled;

struct Node {
  NodeKind kind;
  Operator operation;
  Spelled spelled;
  NodeId id;
  NodeId last;
  const Type *type; // NULL for statements
  Span span;        // without the parentheses around it; a statement's includes its `;`
  Span outer;       // with them
  Span token;       // the operator of a unary, binary, assigning or stepping node, or a member's
                    // name, where the node is spelled plainly or in an argument; else nowhere
  uint32_t count;
  const Node **children;
  union {
    int64_t integer;
    long double floating;
    struct {
      Bytes bytes;
      uint32_t number; // 1 + its index in Program.strings; 0 if an edit made it
    } string;
    const Variable *variable;
    const Function *function;
    const Type *measured;
    const Field *field;
    struct {
      uint64_t offset;   // in bytes from the start of the whole object
      const Field *bits; // the bit-field, whose own offset `offset` includes; else NULL
    } part;
    struct {
      int64_t low;
      int64_t high;
    } range;
    uint32_t label; // below its function's label_count
  };
};

// Copies `model` with the given children and works out its type; `outer` defaults to `span`.
// Returns NULL where the operands do not suit the operation. Null pointer constants aside, this is
// as lenient as gcc 12: integers and pointers mix in assignments, comparisons and calls.
Node *tree_make(Arena *out, const Node *model, const Node *const *children, uint32_t count);

static inline bool node_is_expression(const Node *node) {
  return node->kind < NODE_BLOCK;
}
static inline bool node_is_loop(const Node *node) {
  return node->kind >= NODE_WHILE && node->kind <= NODE_FOR;
}
static inline bool node_contains(const Node *outer, NodeId id) {
  return outer->id <= id && id <= outer->last;
}
// The type of its value: arrays and functions decay.
const Type *node_value_type(const Node *node);
// After the integer promotions (C17 6.3.1.1), which depend on a bit-field's width.
const Type *node_promoted_type(const Node *node);
bool node_is_lvalue(const Node *node);
// Whether it assigns, steps or calls.
bool node_has_effects(const Node *node);
// Whether the two are written alike, but for layout.
bool node_same(const Node *left, const Node *right);
// The test of an `if`, a loop or a `?:`, or NULL.
const Node *node_condition(const Node *node);
// Whether it is what `assert` expands to.
bool node_is_assertion(const Node *node);
// The function that a call names, or NULL for a call through a pointer or any other node.
const Function *node_callee(const Node *node);

// ---- Programs -----------------------------------------------------------------------------------

struct Variable {
  const char *name; // "" for a hidden one
  const Type *type; // a parameter's is adjusted: never an array or a function
  Span span;        // its name, where it is defined
  bool is_static;   // a global or a static local
  bool is_parameter;
  bool is_const;
  const Function *function; // NULL at file scope
  uint32_t index;           // in Program.statics if static, else in its function's variables
  // `tree_finish` fills the rest.
  bool is_addressed; // `&` is applied to it
  NodeId declared;   // its NODE_DECLARE; for a parameter, the function's body
  NodeId scope_end;  // the last node that can name it
};

struct Function {
  const char *name;
  const Type *type;
  Span span;        // its name: in the definition, or else at its first use
  uint32_t index;   // in Program.functions
  const Node *body; // NULL where the program does not define it
  uint32_t parameter_count;
  uint32_t variable_count;
  Variable **variables; // the automatic ones, hidden ones too; parameters first
  uint32_t label_count;
};

typedef enum __attribute__((packed)) {
  TOKEN_PUNCTUATION,
  TOKEN_KEYWORD,
  TOKEN_IDENTIFIER,
  TOKEN_LITERAL,
} TokenKind;

typedef struct {
  TokenKind kind;
  Span span;
} Token;

// A #define in the user's files that the program uses.
typedef struct {
  const char *name;
  Span span; // its name
  Span body; // the replacement list; empty if there is none
  bool has_parameters;
} Macro;

typedef struct {
  Arena *arena; // holds the program itself and all that it points at, but for `sources`
  const Sources *sources;
  uint32_t function_count;
  Function **functions; // those defined or used; the last is `initializer`
  // Made up: a block of one NODE_DECLARE for each static variable, in order of definition.
  Function *initializer;
  uint32_t static_count;
  Variable **statics;
  uint32_t token_count;
  const Token *tokens; // of all the sources as written, directives too, by file and offset
  uint32_t macro_count;
  const Macro *macros;
  // `tree_finish` fills the rest.
  uint32_t node_count; // one more than the highest id
  const Node **nodes;  // by id
  const NodeId *parents;
  uint32_t string_count;
  const Node **strings;
} Program;

// Numbers the nodes, of which none may appear twice, and fills in what follows from them.
bool tree_finish(Program *program, Diag *diag);
void tree_free(Program *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, tree_free)

// NULL for a function's body.
const Node *tree_parent(const Program *program, const Node *node);
// Whether it runs in its parent's step, having none of its own.
bool tree_shares_step(const Program *program, const Node *node);
const Function *tree_function_of(const Program *program, NodeId id);
// The function of that name that the program defines, or NULL.
const Function *tree_find_function(const Program *program, const char *name);
// Appends the variables that can be named at `node`, innermost first.
void tree_visible_variables(const Program *program, const Node *node, GPtrArray *variables);
// The index of the first token that starts at or after `span` does.
uint32_t tree_token_at(const Program *program, Span span);
// Its text on one line, shortened if long, for a message.
const char *tree_quote(Arena *out, const Program *program, const Node *node);

// ---- Overlays -----------------------------------------------------------------------------------

typedef struct {
  const Node *target;      // in the program
  const Node *replacement; // may reuse the program's nodes; new ones take the target's id and last
} Substitution;

// The function's body with the substitutions made. It shares every subtree that holds no target,
// and ids stay as they were. NULL where the result is ill-typed.
const Node *tree_substitute(Arena *out, const Function *function, const Substitution *substitutions,
                            uint32_t count);

// Another arithmetic type, under any pointers and arrays, for each of these.
typedef struct {
  Scalar to;
  uint32_t count;
  const Span *places; // a variable's name, a function's name for its result, or a whole cast
} Retyping;

// A copy with the same ids and spans, which borrows from `program`. NULL where it is ill-typed.
const Program *tree_retype(Arena *out, const Program *program, const Retyping *retyping);

#endif
