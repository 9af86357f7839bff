// From a model's facts to the result, which is plain text and outlives the model.
#include "invariants/facts.h"

static Invariant publish_fact(Arena *out, const Point *point, const Fact *fact,
                              GPtrArray *captures) {
#define AS_NAME(template, function, name) name,
  static const char *const names[] = {TEMPLATES(AS_NAME)};
#undef AS_NAME
  Speller prose = {.arena = out, .point = point};
  Speller code = {.arena = out, .point = point, .is_code = true, .captures = captures};
  Invariant invariant = {.kind = fact->kind,
                         .template_name = names[fact->template],
                         .text = arena_string(out, spell_fact(&prose, fact)),
                         .claim = arena_string(out, spell_claim(&prose, fact)),
                         .assertion = spell_assertion(&code, fact),
                         .support = fact->support};
  if (fact->premise)
    invariant.premise = arena_string(out, spell_condition(&prose, fact->premise));
  if (fact_is_frame(fact, point))
    invariant.unchanged = arena_string(out, point->terms[fact->terms[0]].name);
  return invariant;
}

static bool counts_for(const Point *point, const Point *object) {
  EACH(Link, link, point->links) {
    if (link->target == object)
      return true;
  }
  return false;
}

static void gather_changes(Arena *out, const Point *exit, const Chain *chain, GArray *changes) {
  EACH(Space, space, exit->spaces) {
    for (uint32_t i = 0; space->chain == chain && space->moves && i < space->count * space->count;
         i++) {
      if (!space->moves[i])
        continue;
      StateChange change = {i / space->count, i % space->count, arena_string(out, exit->subject)};
      g_array_append_val(changes, change);
    }
  }
}

static StateMachine publish_machine(Arena *out, const Model *model, const Point *object,
                                    const Space *space) {
  g_autoptr(GArray) changes = g_array_sized_new(false, false, sizeof(StateChange), 1);
  for (guint i = 0; i < model->points->len; i++)
    if (counts_for(model->points->pdata[i], object))
      gather_changes(out, model->points->pdata[i], space->chain, changes);
  const char **states = ARENA_ARRAY(out, const char *, space->count);
  for (uint32_t i = 0; i < space->count; i++) {
    bool has_occurred = space->states[i].samples > 0;
    EACH(StateChange, change, changes) {
      has_occurred |= change->from == i || change->to == i;
    }
    Speller speller = {.arena = out, .point = object};
    if (has_occurred)
      states[i] = arena_string(out, spell_condition(&speller, space->states[i].condition));
  }
  return (StateMachine){space->count, states, changes->len,
                        arena_copy(out, changes->data, changes->len * sizeof(StateChange))};
}

static InvariantPoint publish_point(Arena *out, const Model *model, const Point *point) {
  g_autoptr(GPtrArray) captures = g_ptr_array_new();
  Invariant *invariants = ARENA_ARRAY(out, Invariant, point->facts->len);
  StateMachine *machines = ARENA_ARRAY(out, StateMachine, point->spaces->len);
  InvariantPoint result = {.kind = point->kind,
                           .name = arena_string(out, point->name),
                           .title = arena_string(out, point->title),
                           .subject = arena_string(out, point->subject),
                           .span = point->span,
                           .samples = point->samples,
                           .invariants = invariants,
                           .machines = machines};
  // Two chains can share a state.
  g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
  EACH(Fact, fact, point->facts) {
    invariants[result.count] = publish_fact(out, point, fact, captures);
    result.count += g_hash_table_add(said, (char *)invariants[result.count].text);
  }
  g_ptr_array_add(captures, NULL);
  result.captures = arena_copy(out, captures->pdata, captures->len * sizeof(char *));
  EACH(Space, space, point->spaces) {
    if (point->kind == POINT_OBJECT && space->count && point->samples)
      machines[result.machine_count++] = publish_machine(out, model, point, space);
  }
  return result;
}

void model_publish(Arena *out, const Model *model, Invariants *result) {
  InvariantPoint *points = ARENA_ARRAY(out, InvariantPoint, model->points->len);
  result->points = points;
  result->samples = model->samples;
  for (guint i = 0; i < model->points->len; i++) {
    const Point *point = model->points->pdata[i];
    if (!point->is_passage)
      points[result->point_count++] = publish_point(out, model, point);
  }
}
