// Which values meet: abstract types by unification, as in Lackwit (O'Callahan and Jackson, 1997).
// Two variables are in one class if some chain of assignments, calls, comparisons and arithmetic
// joins them. Calls are not told apart, so a helper such as `max` joins all that is passed to it.
#include "invariants/plan.h"

typedef struct {
  int32_t parent;
  int32_t parts[2]; // the classes of its elements and of its indices, or 0
  bool is_indexed;
} Class;

struct Dataflow {
  GArray *classes;
  GHashTable *holders;
  GHashTable *fields; // by name, since each unit has its own copy of a struct
  const Function *function;
};

#define CLASS(flow, index) (&g_array_index((flow)->classes, Class, index))

static int32_t fresh(Dataflow *flow) {
  Class class = {.parent = (int32_t)flow->classes->len};
  g_array_append_val(flow->classes, class);
  return class.parent;
}

static int32_t root_of(Dataflow *flow, int32_t class) {
  while (CLASS(flow, class)->parent != class)
    class = CLASS(flow, class)->parent = CLASS(flow, CLASS(flow, class)->parent)->parent;
  return class;
}

static int32_t unite(Dataflow *flow, int32_t left, int32_t right) {
  left = root_of(flow, left);
  right = root_of(flow, right);
  if (!left || !right || left == right)
    return MAX(left, right);
  Class joined = *CLASS(flow, right);
  CLASS(flow, right)->parent = left;
  CLASS(flow, left)->is_indexed |= joined.is_indexed;
  for (int i = 0; i < 2; i++) {
    int32_t part = unite(flow, CLASS(flow, root_of(flow, left))->parts[i], joined.parts[i]);
    CLASS(flow, root_of(flow, left))->parts[i] = part;
  }
  return root_of(flow, left);
}

static int32_t look_up(Dataflow *flow, GHashTable *table, const void *key) {
  if (!g_hash_table_contains(table, key))
    g_hash_table_insert(table, (void *)key, GINT_TO_POINTER(fresh(flow)));
  return root_of(flow, GPOINTER_TO_INT(g_hash_table_lookup(table, key)));
}

int32_t dataflow_of(Dataflow *flow, const void *holder) {
  return look_up(flow, flow->holders, holder);
}

int32_t dataflow_of_field(Dataflow *flow, const Field *field) {
  return look_up(flow, flow->fields, field->name);
}

static int32_t part_of(Dataflow *flow, int32_t class, int which) {
  class = root_of(flow, class);
  if (!class || !CLASS(flow, class)->parts[which]) {
    int32_t part = fresh(flow);
    if (!class)
      return part;
    CLASS(flow, class)->parts[which] = part;
  }
  return root_of(flow, CLASS(flow, class)->parts[which]);
}

int32_t dataflow_of_elements(Dataflow *flow, int32_t class) {
  return part_of(flow, class, 0);
}

int32_t dataflow_of_indices(Dataflow *flow, int32_t class) {
  return part_of(flow, class, 1);
}

bool dataflow_is_indexed(Dataflow *flow, int32_t class) {
  return CLASS(flow, root_of(flow, class))->is_indexed;
}

// ---- The program --------------------------------------------------------------------------------

// The class of the node's value; 0 for a constant, which joins nothing.
static int32_t visit(Dataflow *flow, const Node *node);

// Classes are numbered as they are met, so no call has two arguments that visit: C leaves their
// order to the compiler.
static int32_t unite_with(Dataflow *flow, int32_t class, const Node *node) {
  return unite(flow, class, visit(flow, node));
}

static int32_t index_with(Dataflow *flow, int32_t array, int32_t index) {
  CLASS(flow, root_of(flow, array))->is_indexed = true;
  unite(flow, dataflow_of_indices(flow, array), index);
  return array;
}

static bool is_pointer(const Node *node) {
  return node_value_type(node)->kind == TYPE_POINTER;
}

static int32_t visit_operation(Dataflow *flow, const Node *node) {
  int32_t left = visit(flow, node->children[0]);
  int32_t right = visit(flow, node->children[1]);
  Operator operation = node->operation;
  if (operation == OPERATOR_AND || operation == OPERATOR_OR || operation == OPERATOR_COMMA)
    return operation == OPERATOR_COMMA ? right : 0;
  if ((operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT) &&
      is_pointer(node->children[0]) && !is_pointer(node->children[1]))
    return index_with(flow, left, right);
  int32_t both = unite(flow, left, right);
  return operator_compares(operation) ? 0 : both;
}

static int32_t visit_call(Dataflow *flow, const Node *node) {
  const Function *callee = node_callee(node);
  int32_t result = callee && callee->body ? dataflow_of(flow, callee) : fresh(flow);
  for (uint32_t i = 1; i < node->count; i++) {
    int32_t argument = visit(flow, node->children[i]);
    if (!callee)
      continue;
    if (callee->body && i <= callee->parameter_count)
      unite(flow, dataflow_of(flow, callee->variables[i - 1]), argument);
    else if (!callee->body && g_str_equal(callee->name, "strlen"))
      unite(flow, result, dataflow_of_indices(flow, argument));
    else if (!callee->body && g_str_has_suffix(callee->name, "alloc") &&
             !is_pointer(node->children[i]))
      unite(flow, dataflow_of_indices(flow, result), argument);
  }
  return result;
}

static int32_t visit_address(Dataflow *flow, const Node *operand) {
  int32_t pointer = fresh(flow);
  unite_with(flow, dataflow_of_elements(flow, pointer), operand);
  return pointer;
}

static int32_t visit(Dataflow *flow, const Node *node) {
  if (!node)
    return 0;
  const Node *first = node->count ? node->children[0] : NULL;
  switch (node->kind) {
  case NODE_VARIABLE:
    return dataflow_of(flow, node->variable);
  case NODE_MEMBER:
    visit(flow, first);
    return dataflow_of_field(flow, node->field);
  case NODE_INDEX: {
    int32_t array = visit(flow, first);
    return dataflow_of_elements(flow, index_with(flow, array, visit(flow, node->children[1])));
  }
  case NODE_DEREFERENCE:
    return dataflow_of_elements(flow, visit(flow, first));
  case NODE_ADDRESS:
    return visit_address(flow, first);
  case NODE_PREFIX:
  case NODE_POSTFIX:
    return is_pointer(first) ? index_with(flow, visit(flow, first), 0) : visit(flow, first);
  case NODE_UNARY:
  case NODE_CAST:
    return visit(flow, first);
  case NODE_BINARY:
  case NODE_ASSIGN:
    return visit_operation(flow, node);
  case NODE_CONDITIONAL:
    visit(flow, first);
    return unite_with(flow, visit(flow, node->children[1]), node->children[2]);
  case NODE_CALL:
    return visit_call(flow, node);
  case NODE_DECLARE:
    return unite_with(flow, dataflow_of(flow, node->variable), first);
  case NODE_RETURN:
    return unite_with(flow, dataflow_of(flow, flow->function), first);
  default:
    for (uint32_t i = 0; i < node->count; i++)
      visit(flow, node->children[i]);
    return 0;
  }
}

Dataflow *dataflow_new(const Program *program) {
  Dataflow *flow = g_new(Dataflow, 1);
  *flow = (Dataflow){g_array_new(false, false, sizeof(Class)), g_hash_table_new(NULL, NULL),
                     g_hash_table_new(g_str_hash, g_str_equal), NULL};
  fresh(flow);
  for (uint32_t i = 0; i < program->function_count; i++) {
    flow->function = program->functions[i];
    visit(flow, flow->function->body);
  }
  return flow;
}

void dataflow_free(Dataflow *flow) {
  g_array_unref(flow->classes);
  g_hash_table_unref(flow->holders);
  g_hash_table_unref(flow->fields);
  g_free(flow);
}
