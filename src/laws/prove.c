// Whether a law follows from others. Its calls become a small graph in which its premises are
// assumed; the other laws are then applied as rules for a few rounds, with equal arguments giving
// equal results (congruence closure). Failing that, a deep proof also makes the tests that other
// laws decide, and argues by contradiction. Functions are taken to be total, which can only drop a
// law from the short list, never add a false one.
#include "laws/law.h"

#include <string.h>

enum {
  MOST_FACTS = 72,
  MOST_CLASSES = 255,
  ROUNDS = 3,
  MOST_MATCHES = 20000,
  UNBOUND = UINT8_MAX,
  // A predicate is a function with these two classes for its results.
  CLASS_FALSE = 0,
  CLASS_TRUE = 1,
  FIRST_PREDICATE = MOST_FUNCTIONS,
  FIRST_CONSTANT = FIRST_PREDICATE + GUARD_CALL,
  SYMBOL_COUNT = FIRST_CONSTANT + CONSTANT_COUNT,
};

typedef struct {
  uint8_t symbol;
  uint8_t arity;
  uint8_t sort;               // tells the constants of different sorts apart
  uint8_t places[MOST_WIDTH]; // slots in a rule, classes in the graph
} Fact;

// One direction of a law. Slots 0 and 1 are false and true.
typedef struct {
  uint32_t law;
  bool is_enabled;
  bool needs_naturals;
  bool is_seed; // `f(x) = constant`: what is known of f(x) is then known of the constant
  uint8_t seed_sort;
  uint32_t slot_count;
  uint32_t constant_count; // these come first, and are made if they are missing
  uint32_t premise_count;  // with the constants
  uint32_t trigger_count;  // with the premises: what must be in the graph
  uint32_t deep_count;     // the same in a deep proof
  uint32_t count;
  Fact facts[MOST_CALLS + 2 * MOST_GUARDS];
  uint32_t goal_count;
  uint8_t goals[MOST_ATOMS][2];
} Rule;

struct Theory {
  const Data *data;
  uint32_t law_count;
  GArray *rules;
  bool has_tests; // some rule applies more widely in a deep proof
};

typedef struct {
  uint8_t parents[MOST_CLASSES];
  uint32_t class_count;
  uint32_t count;
  Fact facts[MOST_FACTS];
  uint32_t settled; // rules match only the facts below this
  bool has[SYMBOL_COUNT];
  bool is_deep;
  bool has_merged;
  bool has_changed;
  uint32_t matches;
} Graph;

// ---- Rules --------------------------------------------------------------------------------------

enum { FIRST_SLOT = 2 };

static Fact constant_fact(uint8_t sort, Constant constant, uint8_t slot) {
  return (Fact){.symbol = FIRST_CONSTANT + constant, .sort = sort, .places = {slot}};
}

// Takes the guards that give a constant a slot, or else those that need a fact.
static void add_guards(const Data *data, const Law *law, bool are_constants, uint8_t *outcomes,
                       Rule *rule) {
  for (uint32_t i = 0; i < law->guard_count; i++) {
    const Guard *guard = &law->guards[i];
    uint8_t first = guard->operands[0];
    if (are_constants) {
      outcomes[i] = guard->is_negated ? CLASS_FALSE : CLASS_TRUE;
      if (guard_pins(guard))
        rule->facts[rule->count++] =
            constant_fact(law->sorts[first], guard->detail, FIRST_SLOT + first);
      if (guard->kind == GUARD_CALL)
        rule->facts[rule->count++] = constant_fact(
            table_result_sort(&data->tables[guard->detail]),
            guard->is_negated ? CONSTANT_FALSE : CONSTANT_TRUE, outcomes[i] = rule->slot_count++);
    } else if (guard->kind == GUARD_NATURAL) {
      rule->needs_naturals = true;
    } else if (!guard_pins(guard)) {
      Fact fact = {.symbol = FIRST_PREDICATE + guard->kind, .arity = guard->count};
      if (guard->kind == GUARD_CALL)
        fact.symbol = guard->detail;
      else
        fact.sort = guard->kind == GUARD_CONGRUENT ? (uint64_t)guard->period : guard->detail;
      for (uint32_t j = 0; j < guard->count; j++)
        fact.places[j] = FIRST_SLOT + guard->operands[j];
      fact.places[guard->count] = outcomes[i];
      rule->facts[rule->count++] = fact;
    }
  }
}

static void add_side(const Data *data, const Law *law, bool is_right, Rule *rule) {
  Calls calls = {.slot_count = rule->slot_count - FIRST_SLOT};
  for (const Atom *atom = law->atoms; atom < law->atoms + law->atom_count; atom++) {
    if (atom->is_right != is_right)
      continue;
    uint8_t slot = calls_add_term(&calls, data, &atom->term, is_right ? FRESH_SLOT : atom->result);
    if (is_right) {
      rule->goals[rule->goal_count][0] = FIRST_SLOT + slot;
      rule->goals[rule->goal_count++][1] = FIRST_SLOT + atom->result;
    }
  }
  rule->slot_count = FIRST_SLOT + calls.slot_count;
  for (const Call *call = calls.calls; call < calls.calls + calls.call_count; call++) {
    Fact *fact = &rule->facts[rule->count++];
    *fact = (Fact){.symbol = call->function, .arity = data->tables[call->function].arity};
    for (uint32_t i = 0; i <= fact->arity; i++)
      fact->places[i] = FIRST_SLOT + call->slots[i];
  }
}

static uint64_t slots_of(const Fact *facts, uint32_t count) {
  uint64_t slots = 0;
  for (const Fact *fact = facts; fact < facts + count; fact++)
    for (uint32_t i = 0; i <= fact->arity; i++)
      slots |= 1ULL << fact->places[i];
  return slots;
}

// The conclusion's calls are matched until every variable is bound; the rest of them are made.
static Rule make_rule(const Data *data, const Law *law) {
  Rule rule = {.is_enabled = true, .slot_count = FIRST_SLOT + law->variable_count};
  uint8_t outcomes[MOST_GUARDS];
  add_guards(data, law, true, outcomes, &rule);
  rule.constant_count = rule.count;
  add_guards(data, law, false, outcomes, &rule);
  add_side(data, law, false, &rule);
  rule.premise_count = rule.trigger_count = rule.count;
  add_side(data, law, true, &rule);
  uint64_t arguments = (uint64_t)law_arguments(law) << FIRST_SLOT;
  while (arguments & ~slots_of(rule.facts, rule.trigger_count))
    rule.trigger_count++;
  return rule;
}

// Rows such as `upper("") = ""` are too slight to print, but other laws follow from them.
static void add_rows_of_constants(Theory *theory, uint8_t function) {
  const Table *table = &theory->data->tables[function];
  const Sort *from = &theory->data->sorts[table->sorts[0]];
  const Sort *to = &theory->data->sorts[table->sorts[1]];
  for (Constant argument = 0; argument < CONSTANT_COUNT; argument++) {
    ValueId value = row_result(&table->rows, &from->constants[argument]);
    for (Constant result = 0; value != NO_VALUE && result < CONSTANT_COUNT; result++) {
      if (to->constants[result] != value)
        continue;
      Law law = {.atoms = {{{2, {function, VARIABLE}}, 1, true}},
                 .sorts = {table->sorts[0], table->sorts[1]},
                 .atom_count = 1,
                 .variable_count = 2,
                 .guard_count = 2,
                 .guards = {guard_constant(0, argument), guard_constant(1, result)}};
      Rule rule = make_rule(theory->data, &law);
      rule.law = UINT32_MAX;
      rule.trigger_count = rule.deep_count = rule.count;
      g_array_append_val(theory->rules, rule);
    }
  }
}

void theory_clear(Theory *theory) {
  theory->law_count = 0;
  theory->has_tests = false;
  g_array_set_size(theory->rules, 0);
  for (uint32_t i = 0; i < theory->data->table_count; i++)
    if (theory->data->tables[i].arity == 1)
      add_rows_of_constants(theory, i);
}

Theory *theory_new(const Data *data) {
  Theory *theory = g_new(Theory, 1);
  *theory = (Theory){.data = data, .rules = g_array_new(false, false, sizeof(Rule))};
  theory_clear(theory);
  return theory;
}

void theory_free(Theory *theory) {
  g_array_unref(theory->rules);
  g_free(theory);
}

static bool has_converse(const Law *law) {
  return law->is_equivalence && law_side_count(law, false);
}

// The guard by which a law of one atom says that its term is true or is false; or NULL.
static const Guard *find_truth(const Data *data, const Law *law) {
  uint8_t result = law->atoms[0].result;
  const Sort *sort = &data->sorts[law->sorts[result]];
  if (law->atom_count != 1 || !sort->is_boolean || sort->domain.count > 2)
    return NULL;
  for (const Guard *guard = law->guards; guard < law->guards + law->guard_count; guard++)
    if (guard_pins(guard) && guard->operands[0] == result &&
        (guard->detail == CONSTANT_TRUE || guard->detail == CONSTANT_FALSE))
      return guard;
  return NULL;
}

void theory_add(Theory *theory, const Law *law) {
  Law converse = law_converse(law);
  for (int turn = 0; turn <= has_converse(law); turn++) {
    Rule rule = make_rule(theory->data, turn ? &converse : law);
    rule.law = theory->law_count;
    rule.deep_count = rule.trigger_count;
    // `f(f(x)) = x` should tidy the graph, not grow it.
    if (!law_side_count(law, false) && rule.premise_count == rule.constant_count)
      rule.trigger_count = rule.count;
    if (!find_truth(theory->data, law))
      rule.deep_count = rule.trigger_count;
    theory->has_tests |= rule.deep_count != rule.trigger_count;
    rule.is_seed = law_size(law) == 2 && law->guard_count == 1 && law_pinned(law) == 2;
    rule.seed_sort = law->sorts[0];
    g_array_append_val(theory->rules, rule);
  }
  theory->law_count++;
}

void theory_enable(Theory *theory, uint32_t index, bool is_enabled) {
  for (uint32_t i = 0; i < theory->rules->len; i++)
    if (g_array_index(theory->rules, Rule, i).law == index)
      g_array_index(theory->rules, Rule, i).is_enabled = is_enabled;
}

// ---- The graph ----------------------------------------------------------------------------------

static uint8_t find(const Graph *graph, uint8_t class) {
  while (graph->parents[class] != class)
    class = graph->parents[class];
  return class;
}

static void merge(Graph *graph, uint8_t left, uint8_t right) {
  left = find(graph, left);
  right = find(graph, right);
  graph->parents[MAX(left, right)] = MIN(left, right);
  graph->has_merged |= left != right;
  graph->has_changed |= left != right;
}

static uint8_t new_class(Graph *graph) {
  graph->parents[graph->class_count] = graph->class_count;
  return graph->class_count++;
}

static const Fact *find_fact(const Graph *graph, uint32_t count, const Fact *wanted) {
  for (const Fact *fact = graph->facts; fact < graph->facts + count; fact++) {
    if (fact->symbol != wanted->symbol || fact->sort != wanted->sort)
      continue;
    uint32_t same = 0;
    while (same < fact->arity && find(graph, fact->places[same]) == wanted->places[same])
      same++;
    if (same == fact->arity)
      return fact;
  }
  return NULL;
}

// Finds or makes the fact whose arguments are bound, and binds its result. False if it is full.
static bool instantiate(Graph *graph, const Fact *pattern, uint8_t *bound) {
  Fact fact = *pattern;
  for (uint32_t i = 0; i < fact.arity; i++)
    fact.places[i] = find(graph, bound[pattern->places[i]]);
  const Fact *found = find_fact(graph, graph->count, &fact);
  if (!found) {
    if (graph->count == MOST_FACTS || graph->class_count == MOST_CLASSES)
      return false;
    fact.places[fact.arity] = new_class(graph);
    graph->facts[graph->count] = fact;
    found = &graph->facts[graph->count++];
    graph->has[fact.symbol] = graph->has_changed = true;
  }
  uint8_t *result = &bound[pattern->places[fact.arity]];
  if (*result == UNBOUND)
    *result = find(graph, found->places[fact.arity]);
  else
    merge(graph, *result, found->places[fact.arity]);
  return true;
}

static void close_graph(Graph *graph) {
  while (graph->has_merged) {
    graph->has_merged = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->count; i++) {
      Fact fact = graph->facts[i];
      for (uint32_t j = 0; j <= fact.arity; j++)
        fact.places[j] = find(graph, fact.places[j]);
      const Fact *twin = find_fact(graph, kept, &fact);
      if (twin)
        merge(graph, twin->places[fact.arity], fact.places[fact.arity]);
      else
        graph->facts[kept++] = fact;
    }
    graph->count = kept;
  }
}

typedef struct {
  uint8_t of[FIRST_SLOT + MOST_SLOTS + MOST_GUARDS];
} Binding;

static Binding empty_binding(void) {
  Binding binding;
  memset(&binding, UNBOUND, sizeof binding);
  binding.of[CLASS_FALSE] = CLASS_FALSE;
  binding.of[CLASS_TRUE] = CLASS_TRUE;
  return binding;
}

static uint32_t trigger_count(const Graph *graph, const Rule *rule) {
  return graph->is_deep ? rule->deep_count : rule->trigger_count;
}

static void conclude(Graph *graph, const Rule *rule, Binding binding) {
  for (uint32_t i = trigger_count(graph, rule); i < rule->count; i++)
    if (!instantiate(graph, &rule->facts[i], binding.of))
      return;
  for (uint32_t i = 0; i < rule->goal_count; i++)
    if (binding.of[rule->goals[i][1]] != UNBOUND)
      merge(graph, binding.of[rule->goals[i][0]], binding.of[rule->goals[i][1]]);
}

static void match(Graph *graph, const Rule *rule, uint32_t index, const Binding *binding) {
  if (index == trigger_count(graph, rule)) {
    conclude(graph, rule, *binding);
    return;
  }
  const Fact *pattern = &rule->facts[index];
  for (const Fact *fact = graph->facts; fact < graph->facts + graph->settled; fact++) {
    if (fact->symbol != pattern->symbol || fact->sort != pattern->sort ||
        graph->matches++ > MOST_MATCHES)
      continue;
    Binding next = *binding;
    bool fits = true;
    for (uint32_t i = 0; i <= fact->arity && fits; i++) {
      uint8_t *class = &next.of[pattern->places[i]];
      fits = *class == UNBOUND || *class == fact->places[i];
      *class = fact->places[i];
    }
    if (fits)
      match(graph, rule, index + 1, &next);
  }
}

static void apply(Graph *graph, const Rule *rule) {
  for (uint32_t i = rule->constant_count; i < trigger_count(graph, rule); i++)
    if (!graph->has[rule->facts[i].symbol])
      return;
  Binding binding = empty_binding();
  for (uint32_t i = 0; i < rule->constant_count; i++)
    if (!instantiate(graph, &rule->facts[i], binding.of))
      return;
  graph->settled = graph->count;
  match(graph, rule, rule->constant_count, &binding);
  close_graph(graph);
}

static bool is_reached(const Graph *graph, const Rule *goal, const Binding *binding) {
  for (uint32_t i = 0; i < goal->goal_count; i++)
    if (find(graph, binding->of[goal->goals[i][0]]) != find(graph, binding->of[goal->goals[i][1]]))
      return false;
  return true;
}

static void sow(const Theory *theory, const Law *law, Graph *graph) {
  for (uint32_t i = 0; i < theory->rules->len; i++) {
    const Rule *rule = &g_array_index(theory->rules, Rule, i);
    const uint8_t *sort = memchr(law->sorts, rule->seed_sort, law->variable_count);
    if (!rule->is_enabled || !rule->is_seed || !sort)
      continue;
    Binding binding = empty_binding();
    binding.of[FIRST_SLOT] = FIRST_SLOT + (sort - law->sorts);
    instantiate(graph, &rule->facts[rule->count - 1], binding.of);
  }
}

// If a term that is taken to be false comes out true as well, then it is true; and the reverse.
static void assume_opposite(const Theory *theory, const Law *law, const Rule *goal, Graph *graph,
                            Binding binding) {
  const Guard *truth = find_truth(theory->data, law);
  if (!truth)
    return;
  Constant opposite = truth->detail == CONSTANT_TRUE ? CONSTANT_FALSE : CONSTANT_TRUE;
  Fact fact = constant_fact(law->sorts[law->atoms[0].result], opposite, goal->goals[0][0]);
  instantiate(graph, &fact, binding.of);
}

static bool proves_direction(const Theory *theory, const Law *law, bool is_deep) {
  Rule goal = make_rule(theory->data, law);
  Graph graph = {.is_deep = is_deep};
  Binding binding = empty_binding();
  for (uint32_t i = 0; i < FIRST_SLOT + (uint32_t)law->variable_count; i++)
    binding.of[i] = new_class(&graph);
  for (uint32_t i = 0; i < goal.count; i++)
    instantiate(&graph, &goal.facts[i], binding.of);
  if (is_deep)
    assume_opposite(theory, law, &goal, &graph, binding);
  sow(theory, law, &graph);
  close_graph(&graph);
  for (uint32_t round = 0; round < ROUNDS && graph.has_changed; round++) {
    graph.has_changed = false;
    for (uint32_t i = 0; i < theory->rules->len && !is_reached(&graph, &goal, &binding); i++) {
      const Rule *rule = &g_array_index(theory->rules, Rule, i);
      if (rule->is_enabled && (goal.needs_naturals || !rule->needs_naturals))
        apply(&graph, rule);
    }
  }
  return is_reached(&graph, &goal, &binding);
}

static bool proves_somehow(const Theory *theory, const Law *law) {
  return proves_direction(theory, law, false) ||
         ((theory->has_tests || find_truth(theory->data, law)) &&
          proves_direction(theory, law, true));
}

bool theory_proves(const Theory *theory, const Law *law) {
  Law converse = law_converse(law);
  return proves_somehow(theory, law) &&
         (!has_converse(law) || law_is_equation(law) || proves_somehow(theory, &converse));
}
