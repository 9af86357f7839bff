// Control dependence and potential dependence, from the tree's shape alone. A test's region ends at
// its post-dominator (Xin and Zhang, 2007), which in structured code is the end of its statement,
// or of whatever a jump inside it leaves. A `goto` is taken to reach anywhere in its function.
#include "trace/flow.h"

#include <string.h>

enum { MOST_RIVALS = 256 };

// A rival is filed under what it could change: a Variable; through a pointer, a Field or else the
// plain Type of a scalar; or the Flow itself, for the output.
typedef const void *Subject;

struct Flow {
  const Program *program;
  Region *regions;      // by node id
  GHashTable **effects; // by function: the Subjects that its callers can see it change
  GHashTable *rivals;   // Subject to GArray
  GHashTable *escaped;  // the Variables that the program's own pointers may lead to
};

// ---- Regions ------------------------------------------------------------------------------------

static const Node *test_of(const Node *node) {
  if (node_is_expression(node))
    return NULL;
  return node->kind == NODE_SWITCH ? node->children[0] : node_condition(node);
}

static bool leaves_function(const Node *node) {
  const Function *callee = node_callee(node);
  return node->kind == NODE_RETURN || node->kind == NODE_GOTO ||
         (callee && !callee->body && g_str_equal(callee->name, "exit"));
}

static void widen_for_jump(Flow *flow, const Node *jump) {
  const Program *program = flow->program;
  const Node *left = jump;
  for (const Node *parent; (parent = tree_parent(program, left)); left = parent) {
    if (jump->kind == NODE_CONTINUE && node_is_loop(parent))
      break;
    if (jump->kind == NODE_BREAK && (node_is_loop(left) || left->kind == NODE_SWITCH))
      break;
  }
  for (const Node *node = jump; node != left; node = tree_parent(program, node))
    if (test_of(node) && flow->regions[test_of(node)->id].first > left->id)
      flow->regions[test_of(node)->id] = (Region){left->id, left->last};
}

// A statement comes before the jumps inside it.
static void find_regions(Flow *flow) {
  for (NodeId id = 1; id < flow->program->node_count; id++) {
    const Node *node = flow->program->nodes[id];
    if (test_of(node))
      flow->regions[test_of(node)->id] = (Region){node->id, node->last};
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE || leaves_function(node))
      widen_for_jump(flow, node);
  }
}

// ---- Rivals -------------------------------------------------------------------------------------

// The variable that holds an lvalue, or NULL if a pointer leads to it.
static const Variable *holder_of(const Node *lvalue) {
  while ((lvalue->kind == NODE_INDEX || lvalue->kind == NODE_MEMBER) &&
         lvalue->children[0]->type->kind != TYPE_POINTER)
    lvalue = lvalue->children[0];
  return lvalue->kind == NODE_VARIABLE ? lvalue->variable : NULL;
}

static Subject subject_of_type(const Type *type) {
  while (type->kind == TYPE_ARRAY)
    type = type->target;
  return type_of_scalar(type->scalar);
}

// What a pointer says of the lvalue. The library mostly reads strings.
static Subject pointed_subject(const Node *lvalue) {
  if (lvalue->kind == NODE_MEMBER && lvalue->type->scalar)
    return lvalue->field;
  return lvalue->type && lvalue->kind != NODE_CALL ? subject_of_type(lvalue->type)
                                                   : type_of_scalar(SCALAR_I8);
}

// The lvalue whose address an expression is, or NULL.
static const Node *addressed_by(const Node *node) {
  if (node->kind == NODE_ADDRESS)
    return node->children[0];
  return node->type && node->type->kind == TYPE_ARRAY ? node : NULL;
}

static bool is_store(const Node *node) {
  return node->kind >= NODE_ASSIGN && node->kind <= NODE_POSTFIX;
}

static bool has_any(const char *name, const char *const *parts) {
  while (*parts && !strstr(name, *parts))
    parts++;
  return *parts;
}

static void add_lvalue(GPtrArray *subjects, const Node *lvalue) {
  const Variable *variable = holder_of(lvalue);
  g_ptr_array_add(subjects, (void *)(variable ? variable : pointed_subject(lvalue)));
}

// The library is known by its names.
static void add_library_effects(const Flow *flow, const Node *call, GPtrArray *subjects) {
  static const char *const printers[] = {"print", "put", "write", NULL};
  static const char *const fillers[] = {"sprintf", "snprintf", "cpy",  "cat",  "gets",
                                        "memset",  "memmove",  "sort", "read", NULL};
  const char *name = node_callee(call)->name;
  uint32_t filled = strstr(name, "scanf") ? call->count - 1 : has_any(name, fillers);
  if (!filled && has_any(name, printers))
    g_ptr_array_add(subjects, (void *)flow);
  for (uint32_t index = 1; index <= filled && index < call->count; index++) {
    const Node *argument = call->children[index];
    const Node *lvalue = addressed_by(argument);
    if (lvalue && lvalue->kind != NODE_STRING)
      add_lvalue(subjects, lvalue);
    else if (argument->type->kind == TYPE_POINTER)
      g_ptr_array_add(subjects, (void *)subject_of_type(argument->type->target));
  }
}

// Replaces the contents of `subjects` with what the node itself could change.
static void find_changes(const Flow *flow, const Node *node, GPtrArray *subjects) {
  const Function *callee = node_callee(node);
  g_ptr_array_set_size(subjects, 0);
  if (is_store(node)) {
    add_lvalue(subjects, node->children[0]);
  } else if (callee && !callee->body) {
    add_library_effects(flow, node, subjects);
  } else if (callee) {
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, flow->effects[callee->index]);
    for (void *subject; g_hash_table_iter_next(&iterator, &subject, NULL);)
      g_ptr_array_add(subjects, subject);
  }
}

static bool add_effects(Flow *flow, const Function *function, GPtrArray *subjects) {
  GHashTable *effects = flow->effects[function->index];
  guint before = g_hash_table_size(effects);
  for (NodeId id = function->body->id; id <= function->body->last; id++) {
    find_changes(flow, flow->program->nodes[id], subjects);
    for (guint index = 0; index < subjects->len; index++)
      g_hash_table_add(effects, subjects->pdata[index]);
  }
  for (uint32_t index = 0; index < function->variable_count; index++)
    g_hash_table_remove(effects, function->variables[index]);
  return g_hash_table_size(effects) > before;
}

static void add_rival(Flow *flow, const Node *node, NodeId rival, GPtrArray *subjects) {
  find_changes(flow, node, subjects);
  for (guint index = 0; index < subjects->len; index++) {
    GArray *list = g_hash_table_lookup(flow->rivals, subjects->pdata[index]);
    if (!list) {
      list = g_array_new(false, false, sizeof(NodeId));
      g_hash_table_insert(flow->rivals, subjects->pdata[index], list);
    }
    if (!list->len ||
        (list->len < MOST_RIVALS && g_array_index(list, NodeId, list->len - 1) != rival))
      g_array_append_val(list, rival);
  }
}

// An address that is only indexed, or handed to the library, goes nowhere.
static void note_escape(Flow *flow, const Node *node) {
  const Node *lvalue = addressed_by(node);
  const Node *user = tree_parent(flow->program, node);
  if (lvalue && holder_of(lvalue) && user->kind != NODE_INDEX && user->kind != NODE_ADDRESS &&
      (!node_callee(user) || node_callee(user)->body))
    g_hash_table_add(flow->escaped, (void *)holder_of(lvalue));
}

static void find_rivals(Flow *flow) {
  const Program *program = flow->program;
  g_autoptr(GPtrArray) subjects = g_ptr_array_new();
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (uint32_t index = 0; index < program->function_count; index++)
      if (program->functions[index]->body)
        has_grown |= add_effects(flow, program->functions[index], subjects);
  }
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    Region region = flow->regions[id];
    note_escape(flow, node);
    // With another index or pointer, a store would have hit another place.
    if (is_store(node) && node->children[0]->kind != NODE_VARIABLE)
      add_rival(flow, node, id, subjects);
    for (NodeId inner = region.first; inner && inner <= region.last; inner++)
      add_rival(flow, program->nodes[inner], id, subjects);
  }
}

Flow *flow_new(const Program *program, bool with_rivals) {
  Flow *flow = g_new(Flow, 1);
  *flow = (Flow){.program = program,
                 .regions = g_new0(Region, program->node_count),
                 .effects = g_new(GHashTable *, program->function_count),
                 .rivals = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                 .escaped = g_hash_table_new(NULL, NULL)};
  for (uint32_t index = 0; index < program->function_count; index++)
    flow->effects[index] = g_hash_table_new(NULL, NULL);
  find_regions(flow);
  if (with_rivals)
    find_rivals(flow);
  return flow;
}

void flow_free(Flow *flow) {
  for (uint32_t index = 0; index < flow->program->function_count; index++)
    g_hash_table_unref(flow->effects[index]);
  g_free(flow->regions);
  g_free(flow->effects);
  g_hash_table_unref(flow->rivals);
  g_hash_table_unref(flow->escaped);
  g_free(flow);
}

Region flow_region(const Flow *flow, NodeId condition) {
  return flow->regions[condition];
}

const GArray *flow_rivals_by_name(const Flow *flow, const Variable *variable) {
  return g_hash_table_lookup(flow->rivals, variable);
}

const GArray *flow_rivals_by_pointer(const Flow *flow, const Variable *variable,
                                     const Node *reader) {
  if (variable && !g_hash_table_contains(flow->escaped, variable))
    return NULL;
  bool has_plain_type = variable && !type_is_record(variable->type) && reader->kind != NODE_MEMBER;
  return g_hash_table_lookup(flow->rivals, has_plain_type ? subject_of_type(variable->type)
                                                          : pointed_subject(reader));
}

const GArray *flow_rivals_of_output(const Flow *flow) {
  return g_hash_table_lookup(flow->rivals, flow);
}
