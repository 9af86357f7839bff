// The points of a C program. A struct with the functions that take it plays the part of a class,
// and so does a file with its globals.
#include "invariants/plan.h"

#include <string.h>

#define EACH_NODE(program, root, node)                            \
  for (const Node *const *(node) = &(program)->nodes[(root)->id]; \
       (node) <= &(program)->nodes[(root)->last]; (node)++)

static bool is_studied(const Plan *plan, const Function *function) {
  return function->body && function != plan->program->initializer && function->span.file &&
         !g_str_equal(function->name, VM_ENTRY_NAME);
}

static bool is_global(const Variable *variable) {
  return variable->is_static && !variable->function && variable->name[0] && !variable->is_const &&
         variable->span.file;
}

// The lvalue that the node assigns, steps or takes the address of; or NULL.
static const Node *changed_by(const Node *node) {
  bool changes = node->kind == NODE_ASSIGN || node->kind == NODE_PREFIX ||
                 node->kind == NODE_POSTFIX || node->kind == NODE_ADDRESS;
  return changes ? node->children[0] : NULL;
}

// `a` for `a[i].x`.
static const Variable *root_of(const Node *lvalue) {
  while (lvalue && (lvalue->kind == NODE_INDEX || lvalue->kind == NODE_MEMBER ||
                    lvalue->kind == NODE_DEREFERENCE))
    lvalue = lvalue->children[0];
  return lvalue && lvalue->kind == NODE_VARIABLE ? lvalue->variable : NULL;
}

typedef enum { USE_NAMED = 1, USE_ASSIGNED = 2, USE_WRITTEN = 4, USE_PASSED = 8 } Use;

// ASSIGNED is of the variable itself; WRITTEN, of anything reached through it as well.
static Use use_of(const Program *program, const Node *root, const Variable *variable) {
  Use use = 0;
  EACH_NODE(program, root, at) {
    const Node *node = *at;
    const Node *target = changed_by(node);
    if (target && root_of(target) == variable)
      use |= USE_WRITTEN |
             (target->kind == NODE_VARIABLE || type_is_record(variable->type) ? USE_ASSIGNED : 0);
    if (node->kind == NODE_VARIABLE && node->variable == variable)
      use |= USE_NAMED | (!variable->type->scalar || variable->type->kind == TYPE_POINTER
                              ? USE_PASSED * (tree_parent(program, node)->kind == NODE_CALL)
                              : 0);
  }
  return use;
}

// ---- What each function reaches -----------------------------------------------------------------

static void find_reach(Plan *plan, const Function *function) {
  Routine *routine = &plan->routines[function->index];
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  routine->reach = g_ptr_array_new();
  routine->statics = g_hash_table_new(NULL, NULL);
  g_ptr_array_add(routine->reach, (void *)function);
  g_hash_table_add(seen, (void *)function);
  for (guint i = 0; i < routine->reach->len; i++) {
    EACH_NODE(plan->program, ((const Function *)routine->reach->pdata[i])->body, at) {
      const Node *node = *at;
      if (node->kind == NODE_FUNCTION && is_studied(plan, node->function) &&
          g_hash_table_add(seen, (void *)node->function))
        g_ptr_array_add(routine->reach, (void *)node->function);
      if (node->kind == NODE_VARIABLE && is_global(node->variable))
        g_hash_table_add(routine->statics, (void *)node->variable);
    }
  }
}

// Whether it only ever assigns to the struct's fields, as a constructor does.
static bool ignores_fields(const Plan *plan, const Routine *routine, const Type *record) {
  for (guint i = 0; i < routine->reach->len; i++) {
    EACH_NODE(plan->program, ((const Function *)routine->reach->pdata[i])->body, at) {
      if ((*at)->kind != NODE_MEMBER)
        continue;
      const Type *holder = (*at)->children[0]->type;
      const Node *parent = tree_parent(plan->program, *at);
      if (type_same(type_is_record(holder) ? holder : holder->target, record) &&
          !(parent->kind == NODE_ASSIGN && !parent->operation && parent->children[0] == *at))
        return false;
    }
  }
  return true;
}

// ---- Points -------------------------------------------------------------------------------------

static void start_site(Plan *plan, Site *site, PointKind kind, const char *subject,
                       const char *name, const char *title) {
  *site =
      (Site){model_add_point(plan->model, kind, name), g_array_new(false, false, sizeof(Probe))};
  site->point->title = title;
  site->point->subject = subject;
  g_ptr_array_add(plan->sites, site);
}

static void add_variable(Plan *plan, Site *site, const Variable *variable, Term model) {
  Route *route = ARENA_NEW(plan->model->arena, Route);
  *route = (Route){.variable = variable, .type = variable->type};
  site_add(plan, site, route, variable->name, dataflow_of(plan->flow, variable), model);
}

// The struct that a value of this type is or points at, unless it is an array of them.
static const Type *record_of(Plan *plan, const Type *type, int32_t flow) {
  if (type->kind == TYPE_POINTER && !dataflow_is_indexed(plan->flow, flow))
    type = type->target;
  return type->kind == TYPE_STRUCT && type->count ? type : NULL;
}

static bool is_recursive(const Type *record) {
  for (uint32_t i = 0; i < record->count; i++)
    if (record->fields[i].type->target && type_same(record->fields[i].type->target, record))
      return true;
  return false;
}

static Site *start_object(Plan *plan, const char *subject, const char *title) {
  Site *site = ARENA_NEW(plan->model->arena, Site);
  start_site(plan, site, POINT_OBJECT, subject,
             arena_printf(plan->model->arena, "%s:::OBJECT", subject), title);
  g_hash_table_insert(plan->objects, (char *)subject, site->point);
  return site;
}

static Point *object_of_record(Plan *plan, const Type *record) {
  if (!g_hash_table_contains(plan->objects, record->name)) {
    Site *site = start_object(plan, record->name, record->name);
    Route *route = ARENA_NEW(plan->model->arena, Route);
    route->type = record;
    site_add_fields(plan, site, route, "", (Term){0});
    site->point->has_receiver = true;
  }
  return g_hash_table_lookup(plan->objects, record->name);
}

static Point *object_of_file(Plan *plan, uint32_t file) {
  const Program *program = plan->program;
  const char *path = sources_file(program->sources, file)->path;
  if (!g_hash_table_contains(plan->objects, path)) {
    Site *site = start_object(plan, path, arena_printf(plan->model->arena, "globals of %s", path));
    for (uint32_t i = 0; i < program->static_count; i++)
      if (is_global(program->statics[i]) && program->statics[i]->span.file == file)
        add_variable(plan, site, program->statics[i], (Term){0});
  }
  return g_hash_table_lookup(plan->objects, path);
}

const char *plan_receiver(const Plan *plan, const Variable *parameter) {
  return arena_printf(plan->model->arena, "%s%s", parameter->name,
                      parameter->type->kind == TYPE_POINTER ? "->" : ".");
}

static void add_link(Point *point, Link link) {
  EACH(Link, known, point->links) {
    if (known->target == link.target && g_str_equal(known->receiver, link.receiver)) {
      known->is_writer |= link.is_writer;
      return;
    }
  }
  g_array_append_val(point->links, link);
}

static bool is_shadowed(const Function *function, const Variable *global) {
  for (uint32_t i = 0; i < function->parameter_count; i++)
    if (g_str_equal(function->variables[i]->name, global->name))
      return true;
  return false;
}

static bool uses_file(const Plan *plan, const Routine *routine, uint32_t file) {
  for (uint32_t i = 0; i < plan->program->static_count; i++)
    if (plan->program->statics[i]->span.file == file &&
        g_hash_table_contains(routine->statics, plan->program->statics[i]))
      return true;
  return false;
}

// A function also sees its files' other scalars, which the file's invariants may need.
static void add_globals(Plan *plan, const Function *function, Site *site) {
  const Program *program = plan->program;
  const Routine *routine = &plan->routines[function->index];
  for (uint32_t i = 0; i < 2 * program->static_count; i++) {
    const Variable *global = program->statics[i % program->static_count];
    bool is_used = g_hash_table_contains(routine->statics, global);
    if (!is_global(global) || is_shadowed(function, global) ||
        is_used != (i < program->static_count) || site->probes->len == MOST_VARIABLES ||
        !(is_used || (global->type->scalar && uses_file(plan, routine, global->span.file))))
      continue;
    // What `main` finds in the globals is in their definitions.
    bool is_main = g_str_equal(function->name, "main");
    add_variable(plan, site, global,
                 (Term){.is_background = !is_used || (is_main && site == &routine->enter)});
    if (is_used && !is_main)
      add_link(site->point,
               (Link){.target = object_of_file(plan, global->span.file),
                      .receiver = "",
                      .is_writer = use_of(program, function->body, global) & USE_WRITTEN});
  }
}

static void add_parameters(Plan *plan, const Function *function, Site *site) {
  Routine *routine = &plan->routines[function->index];
  for (uint32_t i = 0; i < function->parameter_count; i++) {
    const Variable *parameter = function->variables[i];
    Use use = use_of(plan->program, function->body, parameter);
    guint first = site->probes->len;
    if (!parameter->name[0] || (g_str_equal(function->name, "main") && i))
      continue;
    add_variable(plan, site, parameter,
                 (Term){.is_by_value = true, .is_fixed = !(use & USE_ASSIGNED)});
    // Behind a pointer that the function has moved lies something else than what it was given.
    for (guint j = first; (use & USE_ASSIGNED) && j < site->probes->len; j++)
      VARIABLE_AT(site->point, j)->is_by_value = true;
    const Type *record = record_of(plan, parameter->type, dataflow_of(plan->flow, parameter));
    if (!record)
      continue;
    // Nobody writes down that a method has an object, but a list may well be empty.
    if (first < site->probes->len && record != parameter->type)
      VARIABLE_AT(site->point, first)->is_never_null = !is_recursive(record);
    Link link = {.target = object_of_record(plan, record),
                 .receiver = plan_receiver(plan, parameter),
                 .is_writer = use & USE_WRITTEN};
    link.is_muted = site->point->kind == POINT_ENTER ? ignores_fields(plan, routine, record)
                                                     : use & USE_ASSIGNED;
    add_link(site->point, link);
    if (!routine->receiver) {
      routine->receiver = parameter;
      routine->object = link.target;
    }
  }
}

static void add_result(Plan *plan, const Function *function, Site *site) {
  Route *route = ARENA_NEW(plan->model->arena, Route);
  int32_t flow = dataflow_of(plan->flow, function);
  route->type = function->type->target;
  site_add(plan, site, route, "return", flow, (Term){0});
  const Type *record = record_of(plan, route->type, flow);
  if (record)
    add_link(site->point, (Link){.target = object_of_record(plan, record),
                                 .receiver = record == route->type ? "return." : "return->"});
}

static void add_loop(Plan *plan, const Function *function, const Node *loop) {
  const Program *program = plan->program;
  const Node *condition = node_condition(loop);
  if (!condition || !loop->span.file)
    return;
  Arena *arena = plan->model->arena;
  Site *site = plan->loops[condition->id] = ARENA_NEW(arena, Site);
  Position position = sources_position(program->sources, condition->span);
  start_site(
      plan, site, POINT_LOOP, function->name,
      arena_printf(arena, "..%s():::LOOP%u_%u", function->name, position.line, position.column),
      arena_printf(arena, "%s, at the loop on line %u", function->name, position.line));
  site->point->span = condition->span;
  plan->loop_count++;
  g_autoptr(GPtrArray) visible = g_ptr_array_new();
  tree_visible_variables(program, condition, visible);
  // What the loop changes comes first, and so stands on the left of its facts.
  for (guint i = 0; i < 2 * visible->len; i++) {
    const Variable *variable = visible->pdata[i % visible->len];
    Use use = use_of(program, loop, variable);
    bool is_changed = use & (USE_WRITTEN | USE_PASSED);
    if (!variable->name[0] || !(use & USE_NAMED) || is_changed != (i < visible->len))
      continue;
    guint first = site->probes->len;
    add_variable(plan, site, variable, (Term){.is_background = !is_changed});
    if (first < site->probes->len && VARIABLE_AT(site->point, first)->sort == SORT_POINTER)
      VARIABLE_AT(site->point, first)->is_background = !(use & USE_ASSIGNED);
  }
}

static void add_function(Plan *plan, const Function *function) {
  Arena *arena = plan->model->arena;
  Routine *routine = &plan->routines[function->index];
  const char *name = function->name;
  // Static functions of different files may share a name.
  const char *file = tree_find_function(plan->program, name) == function
                         ? "."
                         : sources_file(plan->program->sources, function->span.file)->path;
  find_reach(plan, function);
  start_site(plan, &routine->enter, POINT_ENTER, name,
             arena_printf(arena, "%s.%s():::ENTER", file, name),
             arena_printf(arena, "%s, on entry", name));
  EACH_NODE(plan->program, function->body, at) {
    if (node_is_loop(*at))
      add_loop(plan, function, *at);
  }
  start_site(plan, &routine->exit, POINT_EXIT, name,
             arena_printf(arena, "%s.%s():::EXIT", file, name),
             arena_printf(arena, "%s, at exit", name));
  routine->exit.point->entry = routine->enter.point;
  routine->enter.point->span = routine->exit.point->span = function->span;
  add_parameters(plan, function, &routine->enter);
  add_globals(plan, function, &routine->enter);
  add_parameters(plan, function, &routine->exit);
  add_globals(plan, function, &routine->exit);
  add_result(plan, function, &routine->exit);
}

static void find_landmarks(Plan *plan) {
  g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
  for (NodeId id = 1; id < plan->program->node_count; id++) {
    const Node *node = plan->program->nodes[id];
    const Node *parent = tree_parent(plan->program, node);
    if (node->kind != NODE_FLOATING &&
        (node->kind != NODE_INTEGER || !g_hash_table_add(seen, (void *)&node->integer)))
      continue;
    Number value = node->kind == NODE_INTEGER ? node->integer : node->floating;
    value *= parent->operation == OPERATOR_NEGATE ? -1 : 1;
    g_array_append_val(plan->model->landmarks, value);
  }
}

Plan *plan_new(Model *model, const Program *program) {
  Plan *plan = ARENA_NEW(model->arena, Plan);
  *plan = (Plan){.model = model,
                 .program = program,
                 .flow = dataflow_new(program),
                 .routines = ARENA_ARRAY(model->arena, Routine, program->function_count),
                 .loops = ARENA_ARRAY(model->arena, Site *, program->node_count),
                 .sites = g_ptr_array_new(),
                 .objects = g_hash_table_new(g_str_hash, g_str_equal)};
  for (uint32_t i = 0; i < program->function_count; i++)
    if (is_studied(plan, program->functions[i]))
      add_function(plan, program->functions[i]);
  find_landmarks(plan);
  plan_add_chains(plan);
  return plan;
}

void plan_free(Plan *plan) {
  for (guint i = 0; i < plan->sites->len; i++) {
    Site *site = plan->sites->pdata[i];
    EACH(Probe, probe, site->probes) {
      if (probe->bytes)
        g_string_free(probe->bytes, true);
      data_clear(&probe->datum, 1);
    }
    g_array_unref(site->probes);
  }
  for (uint32_t i = 0; i < plan->program->function_count; i++) {
    g_clear_pointer(&plan->routines[i].reach, g_ptr_array_unref);
    g_clear_pointer(&plan->routines[i].statics, g_hash_table_unref);
  }
  g_ptr_array_unref(plan->sites);
  g_hash_table_unref(plan->objects);
  dataflow_free(plan->flow);
}
