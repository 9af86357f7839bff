// Checking a wish at each visit of its line. Any visit may grant it, since a fix can change how
// often a loop runs.
#include "fix/wish.h"

#include <float.h>
#include <math.h>

// Whether the step is one that an overlay inserted, which in the text would be on another line.
static bool step_is_inserted(const Program *program, const Node *step) {
  const Node *own = program->nodes[step->id];
  bool replaces_statement = step->kind == NODE_RETURN && own->kind == NODE_EVALUATE &&
                            step->children[0] == own->children[0];
  return own != step && step->spelled == SPELLED_NOWHERE && !node_is_expression(own) &&
         !replaces_statement;
}

static bool holds(const Cell *cell, Scalar scalar, Value value, double *gap) {
  if (value_is_uninitialised(value))
    return false;
  long double wanted = value_number(cell->value, cell->type->scalar);
  long double difference = value_number(value, scalar) - wanted;
  long double rounding =
      (cell->type->scalar == SCALAR_F32 ? 4 * FLT_EPSILON : 1e-13) * fabsl(wanted) + 1e-12L;
  bool is_close = fabsl(difference) <=
                  (scalar_is_floating(cell->type->scalar) ? MAX(cell->tolerance, rounding) : 0);
  if (!is_close && isnan(*gap))
    *gap = (double)difference;
  return is_close;
}

static bool peek_cell(const Watcher *watcher, const Cell *cell, Place *place, Value *value) {
  const Vm *vm = watcher->visits.vm;
  if (!vm_evaluate_place(vm, vm_frame_count(vm) - 1, watcher->watch->expressions[cell->name],
                         place))
    return false;
  if (watcher->wish->is_indirect[cell->name]) {
    if (!vm_peek(vm, place, value) || value_is_uninitialised(*value))
      return false;
    *place = (Place){.type = cell->type, .location.address = value->bits};
  }
  if (!place->type->scalar) {
    place->type = cell->type;
    place->bits = cell->bits;
  }
  place->location.address += cell->offset;
  return vm_peek(vm, place, value);
}

static void look(Watcher *watcher) {
  const Wish *wish = watcher->wish;
  Sighting *sighting = &watcher->sighting;
  bool is_own_visit = watcher->visits.count == wish->moment.visit;
  uint32_t held = 0;
  uint32_t hash = 0;
  double gap = NAN;
  for (uint32_t index = 0; index < wish->cell_count && (is_own_visit || index < held + 4);
       index++) {
    Place place;
    Value value = {0};
    held += peek_cell(watcher, &wish->cells[index], &place, &value) &&
            holds(&wish->cells[index], place.type->scalar, value, &gap);
    hash = hash * 31 + (uint32_t)value.bits + (uint32_t)(value.bits >> 32) +
           value_is_uninitialised(value);
  }
  bool is_granted = held == wish->cell_count && (is_own_visit || !wish->needs_its_visit);
  sighting->visits = watcher->visits.count;
  sighting->best = MAX(sighting->best, is_own_visit || !wish->needs_its_visit ? held : 0);
  if (watcher->visits.count <= wish->moment.visit) {
    sighting->gap = gap;
    sighting->hash = hash;
  }
  if (is_own_visit || is_granted)
    sighting->steps = vm_steps(watcher->visits.vm) + 1;
  if (is_granted && wish->sets_result && (is_own_visit || !watcher->awaited_frames))
    watcher->awaited_frames = vm_frame_count(watcher->visits.vm);
  sighting->is_granted = is_granted && !wish->sets_result;
}

static bool watch_step(void *context, const Node *step) {
  Watcher *watcher = context;
  if (!watcher->sighting.is_granted && !step_is_inserted(watcher->visits.program, step) &&
      trace_visits_step(&watcher->visits, step))
    look(watcher);
  return !watcher->sighting.is_granted;
}

static void watch_enter(void *context, const Function *function) {
  (void)function;
  trace_visits_enter(&((Watcher *)context)->visits);
}

static void watch_leave(void *context, const Function *function, Value result) {
  Watcher *watcher = context;
  Sighting *sighting = &watcher->sighting;
  if (watcher->awaited_frames == vm_frame_count(watcher->visits.vm) && !sighting->is_granted) {
    watcher->awaited_frames = 0;
    sighting->is_granted =
        holds(&watcher->wish->result, function->type->target->scalar, result, &sighting->gap);
    sighting->hash = sighting->hash * 31 + (uint32_t)result.bits + value_is_uninitialised(result);
    sighting->steps = vm_steps(watcher->visits.vm);
  }
  trace_visits_leave(&watcher->visits);
}

static void watch_probe(void *context, const Node *probe, Value *value) {
  const Observer *prober = ((Watcher *)context)->prober;
  prober->probe(prober->context, probe, value);
}

Watcher watcher_new(const Wish *wish, const Watch *watch, const Program *program, const Vm *vm) {
  return (Watcher){wish, watch, {.program = program, .vm = vm, .line = watch->line},
                   NULL, 0,     {.gap = NAN}};
}

Observer watcher_observer(Watcher *watcher) {
  return (Observer){.context = watcher,
                    .step = watch_step,
                    .enter = watch_enter,
                    .leave = watch_leave,
                    .probe = watcher->prober ? watch_probe : NULL};
}
