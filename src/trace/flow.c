// Control dependence and potential dependence, from the tree's shape alone. A test's region ends at
// its post-dominator (Xin and Zhang, 2007), which in structured code is the end of its statement,
// or of whatever a jump inside it leaves. A `goto` is taken to reach anywhere in its function.
#include "trace/flow.h"

#include <string.h>

enum { MOST_RIVALS = 256 };
enum { CHANGES_MEMORY = 1, PRINTS = 2 };

struct Flow {
  const Program *program;
  Region *regions;    // by node id
  uint8_t *effects;   // by function
  GHashTable *rivals; // Variable to GArray
  GArray *of_memory;
  GArray *of_output;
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

static bool is_store(const Node *node) {
  return node->kind >= NODE_ASSIGN && node->kind <= NODE_POSTFIX;
}

static uint8_t effects_of(const Flow *flow, const Node *node) {
  if (is_store(node)) {
    const Variable *variable = holder_of(node->children[0]);
    return !variable || variable->is_static ? CHANGES_MEMORY : 0;
  }
  if (node->kind != NODE_CALL)
    return 0;
  const Function *callee = node_callee(node);
  if (!callee || callee->body)
    return callee ? flow->effects[callee->index] : CHANGES_MEMORY | PRINTS;
  if (callee->name[0] != 's' && (strstr(callee->name, "print") || strstr(callee->name, "put")))
    return PRINTS;
  return node->count > 1 && node_value_type(node->children[1])->kind == TYPE_POINTER
             ? CHANGES_MEMORY
             : 0;
}

static void find_effects(Flow *flow) {
  const Program *program = flow->program;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t index = 0; index < program->function_count; index++) {
      const Node *body = program->functions[index]->body;
      uint8_t before = flow->effects[index];
      for (NodeId id = body ? body->id : 1; body && id <= body->last; id++)
        flow->effects[index] |= effects_of(flow, program->nodes[id]);
      has_changed |= flow->effects[index] != before;
    }
  }
}

static void add_rival(GArray *list, NodeId id) {
  if (list->len < MOST_RIVALS && (!list->len || g_array_index(list, NodeId, list->len - 1) != id))
    g_array_append_val(list, id);
}

static void add_changes(Flow *flow, const Node *node, NodeId rival) {
  const Variable *variable = is_store(node) ? holder_of(node->children[0]) : NULL;
  if (variable) {
    GArray *list = g_hash_table_lookup(flow->rivals, variable);
    if (!list)
      g_hash_table_insert(flow->rivals, (void *)variable,
                          list = g_array_new(false, false, sizeof(NodeId)));
    add_rival(list, rival);
    return;
  }
  uint8_t effects = effects_of(flow, node);
  if (effects & CHANGES_MEMORY)
    add_rival(flow->of_memory, rival);
  if (effects & PRINTS)
    add_rival(flow->of_output, rival);
}

static void find_rivals(Flow *flow) {
  const Program *program = flow->program;
  find_effects(flow);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    Region region = flow->regions[id];
    // With another index, a store would have hit another element.
    if (is_store(node) && node->children[0]->kind != NODE_VARIABLE)
      add_changes(flow, node, id);
    for (NodeId inner = region.first; inner && inner <= region.last; inner++)
      add_changes(flow, program->nodes[inner], id);
  }
}

Flow *flow_new(const Program *program, bool with_rivals) {
  Flow *flow = g_new(Flow, 1);
  *flow = (Flow){.program = program,
                 .regions = g_new0(Region, program->node_count),
                 .effects = g_new0(uint8_t, program->function_count),
                 .rivals = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                 .of_memory = g_array_new(false, false, sizeof(NodeId)),
                 .of_output = g_array_new(false, false, sizeof(NodeId))};
  find_regions(flow);
  if (with_rivals)
    find_rivals(flow);
  return flow;
}

void flow_free(Flow *flow) {
  g_free(flow->regions);
  g_free(flow->effects);
  g_hash_table_unref(flow->rivals);
  g_array_unref(flow->of_memory);
  g_array_unref(flow->of_output);
  g_free(flow);
}

Region flow_region(const Flow *flow, NodeId condition) {
  return flow->regions[condition];
}

const GArray *flow_rivals_of_variable(const Flow *flow, const Variable *variable) {
  return g_hash_table_lookup(flow->rivals, variable);
}

const GArray *flow_rivals_of_memory(const Flow *flow) {
  return flow->of_memory;
}

const GArray *flow_rivals_of_output(const Flow *flow) {
  return flow->of_output;
}
