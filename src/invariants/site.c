// From a C variable to the scalars, strings and arrays that can be reached from it.
#include "invariants/plan.h"

#include <string.h>

enum { MOST_POINTERS_FOLLOWED = 2 };

static Sort sort_of(const Type *type) {
  return type->kind == TYPE_POINTER         ? SORT_POINTER
         : scalar_is_floating(type->scalar) ? SORT_REAL
         : type->scalar == SCALAR_BOOL      ? SORT_BOOLEAN
                                            : SORT_INTEGER;
}

static void add_probe(Plan *plan, Site *site, Probe probe, Term term) {
  if (site->probes->len == MOST_VARIABLES)
    return;
  term.name = term.plain = arena_string(plan->model->arena, term.name);
  probe.bytes = probe.is_sequence ? g_string_new(NULL) : NULL;
  g_array_append_val(site->probes, probe);
  g_array_append_val(site->point->variables, term);
}

static const Route *step_to(Plan *plan, const Route *holder, const Field *field) {
  Route route = {holder, NULL, field, field ? field->type : holder->type->target};
  return arena_copy(plan->model->arena, &route, sizeof route);
}

static void add_array(Plan *plan, Site *site, Probe probe, const char *name, int32_t flow,
                      Term term) {
  const Type *element = probe.element;
  if (element->kind == TYPE_ARRAY && probe.stride == element->size && element->target->scalar &&
      element->target->scalar != SCALAR_I8) {
    probe.element = element->target;
    probe.stride = element->target->size;
    term.declared_length *= element->length;
    add_array(plan, site, probe, arena_printf(plan->model->arena, "%s[]", name),
              dataflow_of_elements(plan->flow, flow), term);
  } else if (element->kind == TYPE_STRUCT) {
    for (uint32_t i = 0; i < element->count; i++) {
      const Field *field = &element->fields[i];
      Probe part = probe;
      part.element = field->type;
      part.offset += field->offset;
      if (!field->bit_width && field->name[0])
        add_array(plan, site, part, arena_printf(plan->model->arena, "%s.%s", name, field->name),
                  dataflow_of_field(plan->flow, field), term);
    }
  } else if (element->scalar && element->scalar != SCALAR_F80) {
    term.name = name;
    term.type = element;
    term.sort = sort_of(element);
    term.is_array = true;
    term.flow = flow;
    add_probe(plan, site, probe, term);
  }
}

// A recursive struct is entered once.
static bool may_follow(const Route *pointer) {
  uint32_t count = 0;
  for (const Route *route = pointer->holder; route; route = route->holder) {
    count += route->holder && !route->field;
    if (type_is_record(route->type) && type_same(route->type, pointer->type->target))
      return false;
  }
  return count < MOST_POINTERS_FOLLOWED;
}

void site_add_fields(Plan *plan, Site *site, const Route *route, const char *prefix, Term model) {
  for (uint32_t i = 0; route->type->kind == TYPE_STRUCT && i < route->type->count; i++) {
    const Field *field = &route->type->fields[i];
    g_autofree char *name = g_strconcat(prefix, field->name, NULL);
    if (site->probes->len == MOST_VARIABLES)
      return;
    if (field->name[0])
      site_add(plan, site, step_to(plan, route, field), name, dataflow_of_field(plan->flow, field),
               model);
    else
      site_add_fields(plan, site, step_to(plan, route, field), prefix, model);
  }
}

void site_add(Plan *plan, Site *site, const Route *route, const char *name, int32_t flow,
              Term model) {
  Arena *arena = plan->model->arena;
  const Type *type = route->type;
  const Type *target = type->target;
  bool is_string = target && target->scalar == SCALAR_I8;
  Term own = model;
  own.name = name;
  own.flow = flow;
  own.type = type;
  own.sort = sort_of(type);
  if (type->scalar && !is_string)
    add_probe(plan, site, (Probe){.route = route}, own);
  if (type->kind == TYPE_STRUCT)
    site_add_fields(plan, site, route, arena_printf(arena, "%s.", name), model);
  if (!target || !target->size || (type->kind == TYPE_POINTER && !may_follow(route)))
    return;
  if (type->kind == TYPE_POINTER)
    model.is_by_value = model.is_fixed = false;
  Probe probe = {.route = route, .is_sequence = true, .element = target, .stride = target->size};
  model.index_flow = dataflow_of_indices(plan->flow, flow);
  if (is_string) {
    model.name = name;
    model.sort = SORT_STRING;
    model.flow = flow;
    add_probe(plan, site, probe, model);
  } else if (type->kind == TYPE_ARRAY || dataflow_is_indexed(plan->flow, flow)) {
    model.declared_length = type->length;
    Number length = type->length;
    g_array_append_val(plan->model->landmarks, length);
    add_array(plan, site, probe, arena_printf(arena, "%s[]", name),
              dataflow_of_elements(plan->flow, flow), model);
  } else if (type_is_record(target)) {
    site_add_fields(plan, site, step_to(plan, route, NULL),
                    arena_printf(arena, *name == '*' ? "(%s)->" : "%s->", name), model);
  } else if (target->scalar) {
    site_add(plan, site, step_to(plan, route, NULL), arena_printf(arena, "*%s", name),
             dataflow_of_elements(plan->flow, flow), model);
  }
}
