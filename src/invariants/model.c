// Points, and the way of a sample through them: to the point's summary, to that of each state that
// it is in, and on to the points that generalise it.
//
// States follow ContExt (Kuzmina, Paul, Gamboa and Caldwell, 2008): tests c1, c2 of one chain give
// {c1, !c1 && c2, !c1 && !c2}. Chains are not multiplied together, so a sample costs one summary
// for each chain; a chain nested in another refines only the state that guards it.
#include "invariants/facts.h"

#include <string.h>

Model *model_new(const InvariantOptions *options) {
  static const struct {
    const char *name;
    Number value;
  } words[] = {{"true", 1}, {"false", 0}, {"null", 0}, {"NULL", 0}};
  Model *model = g_new0(Model, 1);
  *model = (Model){.arena = arena_new(),
                   .options = *options,
                   .points = g_ptr_array_new(),
                   .chains = g_ptr_array_new(),
                   .constants = g_hash_table_new(g_str_hash, g_str_equal),
                   .landmarks = g_array_new(false, false, sizeof(Number)),
                   .is_learning = true};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    g_hash_table_insert(model->constants, (char *)words[i].name, (Number *)&words[i].value);
  for (const char *const *split = options->splits; split && *split; split++, model->split_count++)
    g_ptr_array_add(model_add_chain(model)->tests, (char *)*split);
  return model;
}

static void point_free(Point *point) {
  EACH(Space, space, point->spaces) {
    for (uint32_t i = 0; i < space->count; i++)
      g_clear_pointer(&space->states[i].summary, summary_free);
  }
  g_clear_pointer(&point->summary, summary_free);
  g_array_unref(point->variables);
  g_array_unref(point->links);
  g_array_unref(point->spaces);
  g_array_unref(point->crossings);
  g_array_unref(point->facts);
}

void model_free(Model *model) {
  for (guint i = 0; i < model->points->len; i++)
    point_free(model->points->pdata[i]);
  for (guint i = 0; i < model->chains->len; i++)
    g_ptr_array_unref(((Chain *)model->chains->pdata[i])->tests);
  g_ptr_array_unref(model->points);
  g_ptr_array_unref(model->chains);
  g_hash_table_unref(model->constants);
  g_array_unref(model->landmarks);
  arena_free(model->arena);
  g_free(model);
}

Point *model_add_point(Model *model, PointKind kind, const char *name) {
  Point *point = ARENA_NEW(model->arena, Point);
  name = arena_string(model->arena, name);
  *point = (Point){.kind = kind,
                   .name = name,
                   .title = name,
                   .variables = g_array_new(false, false, sizeof(Term)),
                   .links = g_array_new(false, false, sizeof(Link)),
                   .spaces = g_array_new(false, false, sizeof(Space)),
                   .crossings = g_array_new(false, false, sizeof(Crossing)),
                   .facts = g_array_new(false, false, sizeof(Fact))};
  g_ptr_array_add(model->points, point);
  for (uint32_t i = 0; i < model->split_count; i++)
    point_add_space(point,
                    (Space){.chain = model->chains->pdata[i], .is_own = true, .is_objects = true});
  return point;
}

Chain *model_add_chain(Model *model) {
  Chain *chain = ARENA_NEW(model->arena, Chain);
  chain->tests = g_ptr_array_new();
  g_ptr_array_add(model->chains, chain);
  return chain;
}

void point_add_space(Point *point, Space space) {
  EACH(Space, known, point->spaces) {
    if (known->chain == space.chain && !g_strcmp0(known->receiver, space.receiver)) {
      known->is_own |= space.is_own;
      known->is_objects |= space.is_objects;
      return;
    }
  }
  g_array_append_val(point->spaces, space);
}

// ---- Binding chains -----------------------------------------------------------------------------

// Whether the first being true makes the second false, as with a switch's cases.
static bool rules_out(const Condition *first, const Condition *second) {
  return first->operation == OPERATOR_EQUAL && second->operation == OPERATOR_EQUAL &&
         first->left->term >= 0 && first->left->term == second->left->term &&
         first->right->spelling && second->right->spelling &&
         first->right->number != second->right->number;
}

static const Condition *state_of(Arena *arena, const Condition *const *tests, uint32_t count,
                                 uint32_t index, const Condition *condition) {
  for (uint32_t i = 0; i < index; i++)
    if (index == count || !rules_out(tests[index], tests[i]))
      condition = condition_join(arena, OPERATOR_AND, condition, condition_not(arena, tests[i]));
  return index == count ? condition : condition_join(arena, OPERATOR_AND, condition, tests[index]);
}

static const Condition **parse_tests(Model *model, const Point *point, const Space *space,
                                     bool is_at_entry) {
  const GPtrArray *texts = space->chain->tests;
  const Condition **tests = ARENA_ARRAY(model->arena, const Condition *, texts->len);
  Scope scope = {point, model->constants, space->receiver, is_at_entry};
  const char *stop = NULL;
  for (guint i = 0; i < texts->len; i++) {
    tests[i] = condition_parse(model->arena, &scope, texts->pdata[i], &stop);
    if (!tests[i])
      return NULL;
  }
  return tests;
}

static void bind_space(Model *model, Point *point, Space *space) {
  const Chain *chain = space->chain;
  const State *guard = NULL;
  EACH(Space, outer, point->spaces) {
    if (outer->chain == chain->guard && outer->count && !guard)
      guard = &outer->states[chain->guard_state];
  }
  const Condition **after = point->entry ? parse_tests(model, point, space, false) : NULL;
  space->tests = parse_tests(model, point, space, true);
  if (!space->tests) {
    space->tests = g_steal_pointer(&after);
    space->is_outcome = true;
  }
  if (!space->tests || (chain->guard && !guard))
    return;
  uint32_t count = chain->tests->len;
  space->count = count + 1;
  space->states = ARENA_ARRAY(model->arena, State, space->count);
  if (after && space->is_objects)
    space->moves = ARENA_ARRAY(model->arena, uint64_t, space->count * space->count);
  for (uint32_t i = 0; i <= count; i++)
    space->states[i] =
        (State){.condition =
                    state_of(model->arena, space->tests, count, i, guard ? guard->condition : NULL),
                .after = space->moves ? state_of(model->arena, after, count, i, NULL) : NULL,
                .guard = guard};
}

static void add_crossings(Point *point) {
  g_autoptr(GPtrArray) tests = g_ptr_array_new();
  EACH(Space, space, point->spaces) {
    for (uint32_t i = 0; i + 1 < space->count; i++)
      g_ptr_array_add(tests, (void *)space->tests[i]);
  }
  for (guint i = 0; i < tests->len; i++)
    for (guint j = i + 1; j < tests->len; j++)
      g_array_append_vals(point->crossings,
                          &(Crossing){.tests = {tests->pdata[i], tests->pdata[j]}}, 1);
}

static void bind_link(Model *model, const Point *point, Link *link) {
  const Point *target = link->target;
  link->variables = ARENA_ARRAY(model->arena, int32_t, target->variables->len);
  for (guint i = 0; i < target->variables->len; i++) {
    const Term *wanted = VARIABLE_AT(target, i);
    g_autofree char *name = g_strconcat(link->receiver, wanted->name, NULL);
    link->variables[i] = -1;
    for (guint j = 0; j < point->variables->len; j++) {
      const Term *own = VARIABLE_AT(point, j);
      if (g_str_equal(own->name, name) && own->sort == wanted->sort &&
          own->is_array == wanted->is_array)
        link->variables[i] = (int32_t)j;
    }
  }
}

// Derives its terms and binds its chains, once.
static void point_prepare(Model *model, Point *point) {
  if (point->terms)
    return;
  terms_derive(model, point);
  point->sample = ARENA_ARRAY(model->arena, Datum, point->term_count);
  uint32_t state_count = 0;
  EACH(Space, space, point->spaces) {
    if (!model->options.is_unsplit && state_count < MOST_STATES)
      bind_space(model, point, space);
    state_count += space->count;
  }
  if (point->kind == POINT_OBJECT)
    add_crossings(point);
  EACH(Link, link, point->links) {
    bind_link(model, point, link);
  }
}

bool model_check_splits(Model *model, Diag *diag) {
  for (const char *const *split = model->options.splits; split && *split; split++) {
    const char *furthest = *split;
    bool fits = false;
    for (guint i = 0; i < 2 * model->points->len && !fits; i++) {
      Point *point = model->points->pdata[i / 2];
      point_prepare(model, point);
      const char *stop = NULL;
      fits = condition_parse(model->arena, &(Scope){point, model->constants, NULL, i % 2}, *split,
                             &stop);
      furthest = strlen(stop) < strlen(furthest) ? stop : furthest;
    }
    if (fits)
      continue;
    diag_fail(diag, DIAG_USAGE, (Span){0}, "--split `%s` fits no point: %s%s%s", *split,
              *furthest ? "none can read it from `" : "it ends too soon", furthest,
              *furthest ? "` on" : "");
    diag_help(diag, "use C's operators, numbers, and variables as the facts spell them");
    return false;
  }
  return true;
}

// ---- Taking samples -----------------------------------------------------------------------------

static void learn_in_space(Model *model, const Point *point, Space *space) {
  uint32_t from = 0;
  while (from < space->count && !condition_is_true(space->states[from].condition, point->sample))
    from++;
  if (from == space->count)
    return;
  State *state = &space->states[from];
  state->samples++;
  for (uint32_t to = 0; space->moves && to < space->count; to++)
    space->moves[from * space->count + to] +=
        condition_is_true(space->states[to].after, point->sample);
  // What holds in a state at entry is its object's business, or shows at the exit.
  bool is_wanted = point->kind != POINT_ENTER && space->is_own;
  if (!is_wanted && !model->options.keeps_all)
    return;
  if (!state->summary)
    state->summary = summary_new(point, model->options.keeps_all);
  summary_add(state->summary, point->sample);
}

static void learn(Model *model, Point *point) {
  point->samples++;
  if (!point->summary)
    point->summary = summary_new(point, model->options.keeps_all);
  summary_add(point->summary, point->sample);
  EACH(Space, space, point->spaces) {
    learn_in_space(model, point, space);
  }
  EACH(Crossing, crossing, point->crossings) {
    Number first = 0;
    Number second = 0;
    if (condition_evaluate(crossing->tests[0], point->sample, &first) &&
        condition_evaluate(crossing->tests[1], point->sample, &second))
      crossing->counts[first != 0][second != 0]++;
  }
}

static void hand_on(Model *model, const Link *link, const Datum *values, const Datum *entry) {
  guint count = link->target->variables->len;
  g_autofree Datum *mapped = g_new0(Datum, count + 1);
  bool has_any = link->target->kind != POINT_OBJECT;
  for (guint i = 0; i < count; i++) {
    if (link->variables[i] >= 0)
      mapped[i] = values[link->variables[i]];
    has_any |= mapped[i].is_present;
  }
  if (has_any)
    model_take(model, link->target, mapped, entry);
}

void model_take(Model *model, Point *point, const Datum *values, const Datum *entry) {
  point_prepare(model, point);
  if (!point->is_passage) {
    terms_evaluate(point, values, entry, point->sample);
    if (model->is_learning)
      learn(model, point);
    EACH(Fact, fact, point->facts) {
      if (model->breach && !fact->is_refuted && !fact_holds(fact, point, point->sample))
        model->breach(model->context, point, fact);
    }
    data_clear(point->sample, point->term_count);
  }
  EACH(Link, link, point->links) {
    // One of an object's functions may call another while the object is half updated.
    if (!link->is_muted && !link->target->open_calls)
      hand_on(model, link, values, entry);
  }
}
