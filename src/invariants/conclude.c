// Choosing the facts to report. Each point starts from what its object, its entry and its state's
// premise say, and keeps a candidate only if that and the facts kept so far do not imply it.
//
// Inequalities are taken tightest first. Slack adds up along a chain, so `a < b` and `b < c` are
// both known by the time that `a < c` comes up.
#include "invariants/facts.h"

#include <math.h>

static int compare_facts(const void *left, const void *right) {
  const Fact *first = left;
  const Fact *second = right;
  if (first->is_background != second->is_background)
    return second->is_background - first->is_background;
  if (first->rank != second->rank)
    return first->rank - second->rank;
  return (first->slack > second->slack) - (first->slack < second->slack);
}

static int32_t find_term(const Point *point, const char *plain, bool is_orig) {
  for (uint32_t i = 0; i < point->term_count; i++)
    if (point->terms[i].is_orig == is_orig && g_str_equal(point->terms[i].plain, plain))
      return (int32_t)i;
  return -1;
}

// The name that a general point's term has behind `receiver`.
static const char *name_behind(Arena *out, const Point *general, const Term *term,
                               const char *receiver) {
  if (term->kind == TERM_VARIABLE || !*receiver)
    return arena_printf(out, "%s%s", receiver, term->plain);
  g_autoptr(GString) name = g_string_new(term->plain);
  if (term->kind == TERM_SIZE) {
    g_string_replace(name, "(", arena_printf(out, "(%s", receiver), 1);
    return arena_string(out, name->str);
  }
  const char *index = general->terms[term->right].plain;
  g_string_insert(name, g_strrstr(name->str, index) - name->str, receiver);
  return arena_printf(out, "%s%s", receiver, name->str);
}

static void inherit(Knowledge *known, const Point *point, const Point *general,
                    const Condition *premise, const char *receiver, bool is_at_entry) {
  g_autoptr(Arena) arena = arena_new();
  int32_t *own = ARENA_ARRAY(arena, int32_t, general->term_count);
  for (uint32_t i = 0; i < general->term_count; i++) {
    const Term *term = &general->terms[i];
    own[i] =
        find_term(point, name_behind(arena, general, term, receiver), is_at_entry || term->is_orig);
  }
  EACH(Fact, fact, general->facts) {
    Fact mapped = *fact;
    bool fits = fact->premise == premise && !fact->claim;
    for (uint32_t i = 0; i < fact->arity; i++) {
      mapped.terms[i] = own[fact->terms[i]];
      fits &= mapped.terms[i] >= 0;
    }
    if (fits)
      knowledge_add(known, &mapped);
  }
}

static void inherit_links(Knowledge *known, const Point *point, const Point *source) {
  EACH(Link, link, source->links) {
    inherit(known, point, link->target, NULL, link->receiver, source == point->entry);
    inherit_links(known, point, link->target);
  }
}

typedef struct {
  Model *model;
  Point *point;
  const Summary *summary;
  const Condition *premise;
  bool shows_background;
} Slice;

// A state is a smaller sample, in which bounds and orders hold by chance far more often. So it must
// give an equation, or narrow what is known of a term in a way that chance does not explain.
static bool suits_state(const Slice *slice, const Fact *fact) {
  const Point *point = slice->point;
  const Term *term = &point->terms[fact->terms[0]];
  bool is_bound = fact->template == TEMPLATE_BOUND;
  if (fact->relation == EQUAL || fact->count == 1 || fact->template == TEMPLATE_LINEAR ||
      fact->template == TEMPLATE_REVERSE || fact->template == TEMPLATE_ORDER ||
      (is_bound && term->sort == SORT_POINTER))
    return fact->is_telling;
  const Tally *own = &slice->summary->profiles[fact->terms[0]].tally;
  const Tally *whole = &point->summary->profiles[fact->terms[0]].tally;
  if (is_bound && point->kind == POINT_OBJECT && fact->relation == GREATER && whole->least == 0 &&
      !term_is_part(term))
    return pow(1 - (double)whole->least_arrivals / (double)whole->arrivals, (double)own->arrivals) <
           CHANCE * CHANCE;
  bool is_sign = is_bound && fact->numbers[0] == 0 && point->kind == POINT_OBJECT;
  bool is_trend = fact->template == TEMPLATE_COMPARE && term->twin == fact->terms[1];
  return fact->is_telling && fact->support >= 4 * (uint64_t)ENOUGH_SAMPLES &&
         (is_trend || is_sign || (slice->shows_background && fact->template != TEMPLATE_ONE_OF));
}

// For reading: what is unchanged, then what is said of each term in turn.
static int compare_for_reading(const void *left, const void *right, void *point) {
  const Fact *first = left;
  const Fact *second = right;
  int frames = fact_is_frame(second, point) - fact_is_frame(first, point);
  if (frames || first->terms[0] != second->terms[0])
    return frames ? frames : first->terms[0] - second->terms[0];
  return first->template != second->template ? (int)first->template - (int)second->template
                                             : (int)second->relation - (int)first->relation;
}

static void choose(const Slice *slice, Knowledge *known) {
  bool keeps_all = slice->model->options.keeps_all;
  g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Fact));
  facts_propose(slice->model, slice->summary, candidates);
  EACH(Fact, fact, candidates) {
    fact->is_background &= !slice->shows_background;
  }
  g_array_sort(candidates, compare_facts);
  GArray *facts = slice->point->facts;
  guint start = facts->len;
  // Even in full, a state does not repeat what holds in all states.
  g_autoptr(Knowledge) circumstances = knowledge_copy(known);
  EACH(Fact, fact, candidates) {
    fact->premise = slice->premise;
    fact->kind = slice->premise ? INVARIANT_IMPLICATION : INVARIANT_PLAIN;
    if (keeps_all) {
      if (!slice->premise || !knowledge_implies(circumstances, fact))
        g_array_append_vals(facts, fact, 1);
      knowledge_add(known, fact);
      continue;
    }
    if (!(slice->premise ? suits_state(slice, fact) : fact->is_telling) ||
        knowledge_implies(known, fact))
      continue;
    if (!fact->is_background)
      g_array_append_vals(facts, fact, 1);
    knowledge_add(known, fact);
  }
  if (facts->len > start)
    g_qsort_with_data((Fact *)facts->data + start, (gint)(facts->len - start), sizeof(Fact),
                      compare_for_reading, slice->point);
}

// What the object's facts say of the same state.
static void inherit_state(Knowledge *known, const Point *point, const Space *space,
                          uint32_t index) {
  EACH(Link, link, point->links) {
    EACH(Space, general, link->target->spaces) {
      if (general->chain == space->chain && general->count &&
          (!space->receiver || g_str_equal(space->receiver, link->receiver)))
        inherit(known, point, link->target, general->states[index].condition, link->receiver,
                point->entry && !space->is_outcome && link->target->kind == POINT_OBJECT);
    }
  }
}

static uint64_t largest_state(const Space *space) {
  uint64_t samples = 0;
  for (uint32_t i = 0; i < space->count; i++)
    samples = MAX(samples, space->states[i].samples);
  return samples;
}

// Coarse chains go first, since what they say need not be repeated of each finer state.
static int compare_spaces(const void *left, const void *right) {
  const Space *first = *(const Space *const *)left;
  const Space *second = *(const Space *const *)right;
  if (first->is_own != second->is_own)
    return second->is_own - first->is_own;
  if (first->count != second->count)
    return (int)first->count - (int)second->count;
  return (largest_state(first) > largest_state(second)) -
         (largest_state(first) < largest_state(second));
}

static void conclude_states(Model *model, Point *point, const State *guard, uint64_t samples,
                            const Knowledge *outer) {
  g_autoptr(GPtrArray) spaces = g_ptr_array_new();
  EACH(Space, space, point->spaces) {
    if (space->count && space->states[0].guard == guard)
      g_ptr_array_add(spaces, space);
  }
  g_ptr_array_sort(spaces, compare_spaces);
  for (guint index = 0; index < spaces->len; index++) {
    const Space *space = spaces->pdata[index];
    for (uint32_t i = 0; i < space->count; i++) {
      const State *state = &space->states[i];
      if (state->samples < ENOUGH_SAMPLES)
        continue;
      g_autoptr(Knowledge) known = knowledge_copy(outer);
      knowledge_assume(known, state->condition);
      if (!model->options.keeps_all) {
        inherit_state(known, point, space, i);
        states_propagate(model, point, known);
      }
      if (state->summary && state->samples < samples)
        choose(&(Slice){model, point, state->summary, state->condition, space->is_outcome}, known);
      if (space->moves)
        states_find_transition(model, point, space, i, known);
      conclude_states(model, point, state, state->samples, known);
    }
  }
}

static void conclude_point(Model *model, Point *point, GHashTable *done) {
  if (!g_hash_table_add(done, point))
    return;
  g_array_set_size(point->facts, 0);
  EACH(Link, link, point->links) {
    conclude_point(model, link->target, done);
  }
  if (point->entry)
    conclude_point(model, point->entry, done);
  if (!point->summary)
    return;
  g_autoptr(Knowledge) known = knowledge_new(point);
  if (!model->options.keeps_all) {
    inherit_links(known, point, point);
    if (point->entry) {
      inherit_links(known, point, point->entry);
      inherit(known, point, point->entry, NULL, "", true);
    }
  }
  choose(&(Slice){.model = model, .point = point, .summary = point->summary}, known);
  states_find_exclusions(model, point, known, true);
  EACH(Space, space, point->spaces) {
    if (point->kind == POINT_ENTER && space->count)
      states_find_use_case(model, point, space, known);
  }
  conclude_states(model, point, NULL, point->samples, known);
  states_find_exclusions(model, point, known, false);
}

void model_conclude(Model *model) {
  g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < model->points->len; i++)
    conclude_point(model, model->points->pdata[i], done);
}
