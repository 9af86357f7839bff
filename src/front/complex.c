// Complex numbers (C17 6.2.5), which the tree and the machine know nothing of: each is a struct of
// two parts, and each operation is spelled out on hidden variables. We leave out the recovery of
// infinities from NaN results (C17 G.5.1).
#include "front/parse.h"

typedef struct {
  Parse *parse;
  Span span;
  GPtrArray *steps; // evaluated before the result
} Spelling;

// A real operand has no imaginary part, which is not the same as a zero one (C17 G.5).
typedef struct {
  const Variable *real;
  const Variable *imaginary;
} Parts;

const Type *complex_type(Parse *parse, Scalar scalar) {
  const Type **known = &parse->complex_types[scalar];
  if (*known)
    return *known;
  const Type *part = type_of_scalar(scalar);
  Field fields[] = {{.name = "real", .type = part},
                    {.name = "imaginary", .type = part, .offset = part->size}};
  Type type = {.kind = TYPE_STRUCT,
               .name = arena_printf(parse->out, "_Complex %s", part->name),
               .size = 2 * part->size,
               .count = 2,
               .fields = arena_copy(parse->out, fields, sizeof fields)};
  return *known = arena_copy(parse->out, &type, sizeof type);
}

bool type_is_complex(const Type *type) {
  return type->kind == TYPE_STRUCT && g_str_has_prefix(type->name, "_Complex ");
}

static const Type *real_type(const Type *type) {
  return type_is_complex(type) ? type->fields[0].type : type;
}

// ---- Small nodes --------------------------------------------------------------------------------

static Node *make(Spelling *spelling, Node model, Node *left, Node *right) {
  model.span = spelling->span;
  model.spelled = SPELLED_NOWHERE;
  return parse_make(spelling->parse, model, (Node *[]){left, right}, !!left + !!right);
}

static Node *name(Spelling *spelling, const Variable *variable) {
  if (!variable)
    return make(spelling, (Node){.kind = NODE_FLOATING, .type = type_of_scalar(SCALAR_F32)}, NULL,
                NULL);
  return make(spelling, (Node){.kind = NODE_VARIABLE, .variable = variable}, NULL, NULL);
}

static Node *join(Spelling *spelling, Node *left, Operator operation, Node *right) {
  return make(spelling, (Node){.kind = NODE_BINARY, .operation = operation}, left, right);
}

static Node *apply(Spelling *spelling, const Variable *left, Operator operation,
                   const Variable *right) {
  return join(spelling, name(spelling, left), operation, name(spelling, right));
}

static Node *negate(Spelling *spelling, Node *value) {
  return make(spelling, (Node){.kind = NODE_UNARY, .operation = OPERATOR_NEGATE}, value, NULL);
}

static Node *choose(Spelling *spelling, Node *condition, Node *then, Node *otherwise) {
  Node model = {.kind = NODE_CONDITIONAL, .spelled = SPELLED_NOWHERE, .span = spelling->span};
  return MAKE(spelling->parse, model, condition, then, otherwise);
}

static const Variable *hold(Spelling *spelling, const Type *type, Node *value) {
  const Variable *variable = variable_hidden(spelling->parse, type, spelling->span);
  g_ptr_array_add(spelling->steps,
                  make(spelling, (Node){.kind = NODE_ASSIGN}, name(spelling, variable), value));
  return variable;
}

static Node *part_of(Spelling *spelling, const Variable *whole, int index) {
  Node model = {.kind = NODE_MEMBER, .field = &whole->type->fields[index]};
  return make(spelling, model, name(spelling, whole), NULL);
}

static Parts split(Spelling *spelling, const Type *part, Node *value) {
  if (!type_is_complex(value->type))
    return (Parts){hold(spelling, part, value), NULL};
  const Variable *whole = hold(spelling, value->type, value);
  const Variable *real = hold(spelling, part, part_of(spelling, whole, 0));
  return (Parts){real, hold(spelling, part, part_of(spelling, whole, 1))};
}

static Node *compose(Spelling *spelling, const Type *part, Node *real, Node *imaginary) {
  const Variable *whole =
      variable_hidden(spelling->parse, complex_type(spelling->parse, part->scalar), spelling->span);
  Node *first = make(spelling, (Node){.kind = NODE_ASSIGN}, part_of(spelling, whole, 0), real);
  Node *second =
      make(spelling, (Node){.kind = NODE_ASSIGN}, part_of(spelling, whole, 1), imaginary);
  return join(spelling, join(spelling, first, OPERATOR_COMMA, second), OPERATOR_COMMA,
              name(spelling, whole));
}

// ---- Operations ---------------------------------------------------------------------------------

static Node *is_nonzero(Spelling *spelling, Node *value) {
  Parts parts = split(spelling, real_type(value->type), value);
  return apply(spelling, parts.real, OPERATOR_OR, parts.imaginary);
}

static Node *convert(Spelling *spelling, const Type *type, Node *value) {
  if (type->scalar == SCALAR_BOOL)
    return make(spelling, (Node){.kind = NODE_CAST, .type = type}, is_nonzero(spelling, value),
                NULL);
  if (!type_is_complex(type)) {
    Node *real = name(spelling, split(spelling, real_type(value->type), value).real);
    return make(spelling, (Node){.kind = NODE_CAST, .type = type}, real, NULL);
  }
  Parts parts = split(spelling, real_type(type), value);
  return compose(spelling, real_type(type), name(spelling, parts.real),
                 name(spelling, parts.imaginary));
}

static Node *add(Spelling *spelling, Parts left, Operator operation, Parts right) {
  Node *imaginary = name(spelling, left.imaginary ? left.imaginary : right.imaginary);
  if (left.imaginary && right.imaginary)
    imaginary = join(spelling, imaginary, operation, name(spelling, right.imaginary));
  else if (right.imaginary && operation == OPERATOR_SUBTRACT)
    imaginary = negate(spelling, imaginary);
  return compose(spelling, left.real->type, apply(spelling, left.real, operation, right.real),
                 imaginary);
}

static Node *scale(Spelling *spelling, Parts parts, Operator operation, const Variable *factor) {
  return compose(spelling, factor->type, apply(spelling, parts.real, operation, factor),
                 apply(spelling, parts.imaginary, operation, factor));
}

static Node *multiply(Spelling *spelling, Parts left, Parts right) {
  const Operator times = OPERATOR_MULTIPLY;
  if (!left.imaginary || !right.imaginary)
    return left.imaginary ? scale(spelling, left, times, right.real)
                          : scale(spelling, right, times, left.real);
  Node *real = join(spelling, apply(spelling, left.real, times, right.real), OPERATOR_SUBTRACT,
                    apply(spelling, left.imaginary, times, right.imaginary));
  Node *imaginary = join(spelling, apply(spelling, left.real, times, right.imaginary), OPERATOR_ADD,
                         apply(spelling, left.imaginary, times, right.real));
  return compose(spelling, left.real->type, real, imaginary);
}

static Node *magnitude(Spelling *spelling, const Variable *value) {
  return choose(spelling, apply(spelling, value, OPERATOR_LESS, NULL),
                negate(spelling, name(spelling, value)), name(spelling, value));
}

// Smith's method (1962), as in gcc: scale the divisor so that its larger part is 1, multiply by its
// conjugate, and divide by what that makes of the divisor.
static Node *divide(Spelling *spelling, Parts left, Parts right) {
  if (!right.imaginary)
    return scale(spelling, left, OPERATOR_DIVIDE, right.real);
  const Type *part = left.real->type;
  Node *is_tall = join(spelling, magnitude(spelling, right.real), OPERATOR_LESS,
                       magnitude(spelling, right.imaginary));
  const Variable *larger =
      hold(spelling, part,
           choose(spelling, is_tall, name(spelling, right.imaginary), name(spelling, right.real)));
  Parts conjugate = {hold(spelling, part, apply(spelling, right.real, OPERATOR_DIVIDE, larger)),
                     NULL};
  conjugate.imaginary = hold(
      spelling, part, negate(spelling, apply(spelling, right.imaginary, OPERATOR_DIVIDE, larger)));
  Node *above = multiply(spelling, left, conjugate);
  Node *below = multiply(spelling, right, conjugate);
  if (!above || !below)
    return NULL;
  Parts numerator = split(spelling, part, above);
  return scale(spelling, numerator, OPERATOR_DIVIDE, split(spelling, part, below).real);
}

static Node *calculate(Spelling *spelling, Node *first, Operator operation, Node *second) {
  const Type *part = type_common(real_type(first->type), real_type(second->type));
  Parts left = split(spelling, part, first);
  Parts right = split(spelling, part, second);
  if (operation == OPERATOR_MULTIPLY)
    return multiply(spelling, left, right);
  if (operation == OPERATOR_DIVIDE)
    return divide(spelling, left, right);
  if (!operator_compares(operation))
    return add(spelling, left, operation, right);
  return join(spelling, apply(spelling, left.real, operation, right.real),
              operation == OPERATOR_EQUAL ? OPERATOR_AND : OPERATOR_OR,
              apply(spelling, left.imaginary, operation, right.imaginary));
}

static Node *update(Spelling *spelling, Node *target, Operator operation, Node *value) {
  Node *address = make(spelling, (Node){.kind = NODE_ADDRESS}, target, NULL);
  if (!address)
    return NULL;
  const Variable *pointer = hold(spelling, address->type, address);
  Node *old = make(spelling, (Node){.kind = NODE_DEREFERENCE}, name(spelling, pointer), NULL);
  Node *result = old ? calculate(spelling, old, operation, value) : NULL;
  if (!result)
    return NULL;
  result = convert(spelling, target->type, result);
  return make(spelling, (Node){.kind = NODE_ASSIGN},
              make(spelling, (Node){.kind = NODE_DEREFERENCE}, name(spelling, pointer), NULL),
              result);
}

// GNU's `~` is the conjugate.
static Node *change_signs(Spelling *spelling, Operator operation, Node *value) {
  Parts parts = split(spelling, real_type(value->type), value);
  Node *real = name(spelling, parts.real);
  Node *imaginary = name(spelling, parts.imaginary);
  return compose(spelling, parts.real->type,
                 operation == OPERATOR_NEGATE ? negate(spelling, real) : real,
                 operation == OPERATOR_PLUS ? imaginary : negate(spelling, imaginary));
}

static Node *spell_out(Spelling *spelling, const Node *model, Node *const *children) {
  switch (model->kind) {
  case NODE_CAST:
    return convert(spelling, model->type, children[0]);
  case NODE_UNARY:
    return change_signs(spelling, model->operation, children[0]);
  case NODE_ASSIGN:
    return update(spelling, children[0], model->operation, children[1]);
  default:
    return calculate(spelling, children[0], model->operation, children[1]);
  }
}

static bool tests_child(const Node *model, uint32_t index) {
  if (model->kind == NODE_IF || model->kind == NODE_WHILE || model->kind == NODE_CONDITIONAL)
    return index == 0;
  if (node_is_loop(model))
    return index == 1;
  return model->operation == OPERATOR_NOT || model->operation == OPERATOR_AND ||
         model->operation == OPERATOR_OR;
}

static bool is_complex(const Node *node) {
  return node && node->type && type_is_complex(node->type);
}

Node *complex_rewrite(Parse *parse, const Node *model, Node **children, uint32_t count) {
  bool has_complex = model->kind == NODE_CAST && type_is_complex(model->type);
  for (uint32_t index = 0; index < MIN(count, 2); index++) {
    if (is_complex(children[index]) && tests_child(model, index))
      children[index] = complex_convert(parse, type_of_scalar(SCALAR_BOOL), children[index]);
    has_complex |= is_complex(children[index]);
  }
  bool calculates = model->operation != OPERATOR_NONE && model->operation != OPERATOR_COMMA &&
                    model->kind != NODE_PREFIX && model->kind != NODE_POSTFIX;
  bool converts = model->kind == NODE_CAST && model->type->kind != TYPE_VOID;
  if (!has_complex || !(calculates || converts) || parse->failed)
    return NULL;
  g_autoptr(GPtrArray) steps = g_ptr_array_new();
  return convert_after(parse, steps,
                       spell_out(&(Spelling){parse, model->span, steps}, model, children));
}

Node *complex_convert(Parse *parse, const Type *type, Node *value) {
  if (!value || type == value->type || (!type_is_complex(type) && !type_is_complex(value->type)))
    return value;
  Node model = {.kind = NODE_CAST, .spelled = SPELLED_NOWHERE, .type = type, .span = value->outer};
  return MAKE(parse, model, value);
}

Node *complex_compose(Parse *parse, Span span, Node *real, Node *imaginary) {
  if (!imaginary)
    return NULL;
  Spelling spelling = {parse, span, NULL};
  return compose(&spelling, imaginary->type, real ? real : name(&spelling, NULL), imaginary);
}
