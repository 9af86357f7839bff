#include "trace/watch.h"

static void list_variables(const Program *program, const char *text, Diag *diag) {
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) list = g_string_new(NULL);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if ((node->kind == NODE_VARIABLE || node->kind == NODE_DECLARE) && node->variable->name[0] &&
        node->variable->span.file && g_hash_table_add(names, (void *)node->variable->name))
      g_string_append_printf(list, "%s%s", list->len ? ", " : "", node->variable->name);
  }
  diag_fail(diag, DIAG_USAGE, (Span){0}, "no line of the program has the variables of `%s`", text);
  if (list->len)
    diag_help(diag, "its variables are %s", list->str);
}

// Only an unknown name has a position; any other complaint is the better one to show.
bool watch_start(Arena *out, const Program *program, const char *text, Watch *watch, Diag *diag) {
  *watch = (Watch){.text = text,
                   .parsed = ARENA_ARRAY(out, const Node *, program->node_count),
                   .is_tried = ARENA_ARRAY(out, bool, program->node_count)};
  list_variables(program, text, diag);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    const Node *parent = tree_parent(program, node);
    // A scope is at its widest at its end.
    bool ends_scope = !parent || (!node_is_expression(node) && node->last == parent->last);
    Diag complaint;
    if (!ends_scope || !trace_step_is_shown(program, node))
      continue;
    if (trace_parse_expression(out, program, parent ? program->nodes[node->last] : node, text,
                               &complaint))
      return true;
    if (!complaint.span.file)
      *diag = complaint;
  }
  return false;
}

static const Node *expression_at(Arena *out, const Program *program, const Node *step,
                                 Watch *watch) {
  if (!watch->is_tried[step->id] && trace_step_is_shown(program, step)) {
    Diag ignored;
    watch->parsed[step->id] = trace_parse_expression(out, program, step, watch->text, &ignored);
  }
  watch->is_tried[step->id] = true;
  return watch->parsed[step->id];
}

const Node *watch_expression(Arena *out, const Program *program, const Vm *vm, Watch *watch) {
  uint32_t depth = vm_frame_count(vm);
  return depth ? expression_at(out, program, vm_frame_step(vm, depth - 1), watch) : NULL;
}

static bool update(const Vm *vm, uint32_t frame, const Node *expression, Watch *watch) {
  Value value;
  if (!expression->type->scalar || !vm_evaluate(vm, frame, expression, &value))
    return false;
  if (value_is_uninitialised(value)) {
    watch->is_known = false;
    return false;
  }
  if (expression->type->scalar == SCALAR_F32)
    value.bits = (uint32_t)value.bits;
  bool is_news = !watch->is_known || value.bits != watch->value.bits ||
                 (expression->type->scalar == SCALAR_F80 && value.tag != watch->value.tag);
  watch->is_known = true;
  watch->value = value;
  return is_news;
}

bool watch_update(const Vm *vm, const Node *expression, Watch *watch) {
  return update(vm, vm_frame_count(vm) - 1, expression, watch);
}

void watch_resume(Arena *out, const Program *program, const Vm *vm, Watch *watch) {
  watch->is_known = false;
  for (uint32_t frame = vm_frame_count(vm); vm_steps(vm) && !watch->is_known && frame-- > 0;) {
    const Node *expression = expression_at(out, program, vm_frame_step(vm, frame), watch);
    if (expression)
      update(vm, frame, expression, watch);
  }
}

bool watch_covers(const Vm *vm, const Node *expression, const Location *bytes) {
  uint32_t frame = vm_frame_count(vm) - 1;
  Place place = {0};
  Value pointer;
  ObjectView object;
  if (expression->type->kind == TYPE_POINTER && vm_evaluate(vm, frame, expression, &pointer) &&
      !value_is_uninitialised(pointer) && vm_object(vm, pointer.bits, &object))
    place.location = (Location){.address = object.address, .size = object.size};
  else if (expression->type->scalar || !vm_evaluate_place(vm, frame, expression, &place))
    return false;
  return !bytes->variable && bytes->address < place.location.address + place.location.size &&
         place.location.address < bytes->address + bytes->size;
}
