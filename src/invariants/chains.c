// Finding the tests that give a function, a struct or a file its abstract states: each `if` chain
// and `switch` over parameters, fields and globals. A call of a function that only returns an
// expression counts as that expression, so `if (is_empty(s))` tests `s->top == 0`.
#include "invariants/plan.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_TESTS = 16, MOST_INLINING = 3 };

typedef enum { NAMES_FIELD = 1, NAMES_GLOBAL = 2, NAMES_PARAMETER = 4 } Names;

typedef struct {
  const Chain *chain;
  uint32_t state;
} Guard;

// A chain that belongs to an object, and the function that it was found in.
typedef struct {
  const Chain *chain;
  Point *object;
  const Function *function;
} Shared;

typedef struct {
  Plan *plan;
  Arena *arena;
  GHashTable *chains; // by their text
  GArray *shared;
  const Function *function;
  const Routine *routine;
  // Of the chain in progress.
  GPtrArray *tests;
  Names names;
  uint32_t file;
} Finder;

// Within an inlined call, the texts of its arguments.
typedef struct {
  const char **arguments;
  uint32_t depth;
} Inlining;

#define TEXT(...) arena_printf(finder->arena, __VA_ARGS__)

// ---- Tests as text ------------------------------------------------------------------------------

// NULL if the node needs something that a sample lacks.
static const char *translate(Finder *finder, const Node *node, Inlining inlining);

static const char *translate_integer(Finder *finder, const Node *node) {
  Bytes text = node->span.file && node->spelled != SPELLED_NOWHERE
                   ? sources_text(finder->plan->program->sources, node->span)
                   : bytes_of("");
  const char *spelling = bytes_copy(finder->arena, text).data;
  if (text.size == 3 && text.data[0] == '\'' && text.data[1] != '$')
    return spelling;
  GHashTable *constants = finder->plan->model->constants;
  const Number *known = g_hash_table_lookup(constants, spelling);
  Number value = node->integer;
  if (!g_regex_match_simple("^[A-Za-z_]\\w*$", spelling, G_REGEX_RAW, 0) ||
      (known && *known != value))
    return TEXT("%" PRId64, node->integer);
  g_hash_table_insert(constants, (char *)spelling, arena_copy(finder->arena, &value, sizeof value));
  return spelling;
}

static const char *translate_variable(Finder *finder, const Variable *variable, Inlining inlining) {
  if (variable->is_parameter && inlining.arguments)
    return inlining.arguments[variable->index];
  if (variable == finder->routine->receiver)
    return "$";
  if (!variable->is_parameter && (variable->function || variable->is_const))
    return NULL;
  finder->names |= variable->is_parameter ? NAMES_PARAMETER : NAMES_GLOBAL;
  finder->file = variable->is_parameter ? finder->file : variable->span.file;
  return variable->name;
}

static const char *translate_call(Finder *finder, const Node *node, Inlining inlining) {
  const Function *callee = node_callee(node);
  const Node *body = callee ? callee->body : NULL;
  if (!body || body->count != 1 || body->children[0]->kind != NODE_RETURN ||
      !body->children[0]->count || node->count != callee->parameter_count + 1 ||
      inlining.depth == MOST_INLINING)
    return NULL;
  const char **arguments = ARENA_ARRAY(finder->arena, const char *, node->count);
  for (uint32_t i = 1; i < node->count; i++)
    arguments[i - 1] = translate(finder, node->children[i], inlining);
  return translate(finder, body->children[0]->children[0],
                   (Inlining){arguments, inlining.depth + 1});
}

static const char *translate_operand(Finder *finder, const Node *node, Inlining inlining) {
  const char *text = translate(finder, node, inlining);
  if (!g_strcmp0(text, "$")) {
    finder->names |= NAMES_PARAMETER;
    return finder->routine->receiver->name;
  }
  return text;
}

static const char *translate_member(Finder *finder, const Node *node, Inlining inlining) {
  const char *holder = translate(finder, node->children[0], inlining);
  if (!holder)
    return NULL;
  bool is_receiver = g_str_equal(holder, "$");
  finder->names |= is_receiver ? NAMES_FIELD : 0;
  return TEXT("%s%s%s", holder,
              is_receiver                               ? ""
              : type_is_record(node->children[0]->type) ? "."
                                                        : "->",
              node->field->name);
}

static const char *translate(Finder *finder, const Node *node, Inlining inlining) {
  if (!node)
    return NULL;
  switch (node->kind) {
  case NODE_INTEGER:
    return translate_integer(finder, node);
  case NODE_FLOATING:
    return TEXT("%.15Lg", node->floating);
  case NODE_VARIABLE:
    return translate_variable(finder, node->variable, inlining);
  case NODE_MEMBER:
    return translate_member(finder, node, inlining);
  case NODE_CALL:
    return translate_call(finder, node, inlining);
  case NODE_CAST:
    return node->type->kind == TYPE_POINTER && node->children[0]->kind == NODE_INTEGER ? "NULL"
                                                                                       : NULL;
  case NODE_DEREFERENCE:
  case NODE_UNARY:
  case NODE_BINARY:
    break;
  default:
    return NULL;
  }
  const char *left = translate_operand(finder, node->children[0], inlining);
  if (node->kind != NODE_BINARY)
    return left ? TEXT("%s%s", node->operation ? operator_spelling(node->operation) : "*", left)
                : NULL;
  const char *right = translate_operand(finder, node->children[1], inlining);
  bool divides_reals = node->operation == OPERATOR_DIVIDE && scalar_is_floating(node->type->scalar);
  return left && right && !divides_reals
             ? TEXT("(%s %s %s)", left, operator_spelling(node->operation), right)
             : NULL;
}

// Whether the function's entry has every value that the text names.
static bool is_readable(Finder *finder, const char *text) {
  const Routine *routine = finder->routine;
  Model *model = finder->plan->model;
  Point draft = *routine->enter.point;
  draft.terms = (Term *)draft.variables->data;
  draft.term_count = draft.variables->len;
  Scope scope = {&draft, model->constants,
                 routine->receiver ? plan_receiver(finder->plan, routine->receiver) : NULL, false};
  const char *stop = NULL;
  return condition_parse(finder->arena, &scope, text, &stop) != NULL;
}

// Takes the test, or else an operand of its `&&` or `||` that can be read. True for the whole.
static bool add_test(Finder *finder, const Node *node, const char *ending) {
  Names before = finder->names;
  finder->names = 0;
  const char *text = translate_operand(finder, node, (Inlining){0});
  text = text ? TEXT("%s%s", text, ending) : NULL;
  if (text && finder->names && finder->tests->len < MOST_TESTS && is_readable(finder, text)) {
    finder->names |= before;
    g_ptr_array_add(finder->tests, (char *)text);
    return true;
  }
  finder->names = before;
  if (node->kind == NODE_BINARY &&
      (node->operation == OPERATOR_AND || node->operation == OPERATOR_OR) &&
      !add_test(finder, node->children[0], ""))
    add_test(finder, node->children[1], "");
  return false;
}

// ---- Chains -------------------------------------------------------------------------------------

static const Chain *intern_chain(Finder *finder, Guard guard) {
  const char *key = TEXT("%p %u", (const void *)guard.chain, guard.state);
  for (guint i = 0; i < finder->tests->len; i++)
    key = TEXT("%s;%s", key, (const char *)finder->tests->pdata[i]);
  Chain *chain = g_hash_table_lookup(finder->chains, key);
  if (!chain) {
    chain = model_add_chain(finder->plan->model);
    g_ptr_array_extend(chain->tests, finder->tests, NULL, NULL);
    chain->guard = guard.chain;
    chain->guard_state = guard.state;
    g_hash_table_insert(finder->chains, (char *)key, chain);
  }
  return chain;
}

// Gives the tests gathered so far to the function, and to the object that they are over, if any.
static const Chain *finish_chain(Finder *finder, Guard guard) {
  if (!finder->tests->len)
    return NULL;
  const Routine *routine = finder->routine;
  Plan *plan = finder->plan;
  Space space = {.chain = intern_chain(finder, guard),
                 .receiver = finder->names & NAMES_GLOBAL && !(finder->names & NAMES_FIELD) ? ""
                             : routine->receiver ? plan_receiver(plan, routine->receiver)
                                                 : "",
                 .is_own = true};
  point_add_space(routine->enter.point, space);
  point_add_space(routine->exit.point, space);
  Point *object = finder->names == NAMES_FIELD ? routine->object : NULL;
  if (finder->names == NAMES_GLOBAL)
    object = g_hash_table_lookup(plan->objects,
                                 sources_file(plan->program->sources, finder->file)->path);
  if (object)
    g_array_append_vals(finder->shared,
                        &(Shared){intern_chain(finder, (Guard){0}), object, finder->function}, 1);
  g_ptr_array_set_size(finder->tests, 0);
  finder->names = 0;
  return space.chain;
}

// Returns the guard of whatever follows the node.
static Guard visit(Finder *finder, const Node *node, Guard guard);

static bool leaves(const Node *statement) {
  while (statement->kind == NODE_BLOCK && statement->count)
    statement = statement->children[statement->count - 1];
  return statement->kind == NODE_RETURN;
}

static const Node *next_of(const Node *choice) {
  return choice->count > 2 ? choice->children[2] : NULL;
}

static Guard visit_choices(Finder *finder, const Node *first, Guard guard) {
  g_autoptr(GArray) states = g_array_new(false, false, sizeof(int32_t));
  const Node *rest = first;
  for (; rest && rest->kind == first->kind; rest = next_of(rest)) {
    int32_t state = (int32_t)finder->tests->len;
    state = add_test(finder, rest->children[0], "") ? state : -1;
    g_array_append_val(states, state);
  }
  uint32_t count = finder->tests->len;
  const Chain *chain = finish_chain(finder, guard);
  bool is_whole = true;
  bool all_leave = first->kind == NODE_IF;
  const Node *choice = first;
  EACH(int32_t, state, states) {
    is_whole &= *state >= 0;
    all_leave = all_leave && leaves(choice->children[1]);
    visit(finder, choice->children[1], *state >= 0 ? (Guard){chain, (uint32_t)*state} : guard);
    choice = next_of(choice);
  }
  Guard otherwise = is_whole ? (Guard){chain, count} : guard;
  visit(finder, rest, otherwise);
  return all_leave ? otherwise : guard;
}

static const char *spell_case(Finder *finder, const Node *value, const Node *label) {
  const Type *type = value->type;
  Number number = label->range.low;
  for (uint32_t i = 0; type->kind == TYPE_ARITHMETIC && i < type->count; i++) {
    if (type->enumerators[i].value != label->range.low)
      continue;
    g_hash_table_insert(finder->plan->model->constants, (char *)type->enumerators[i].name,
                        arena_copy(finder->arena, &number, sizeof number));
    return TEXT(" == %s", type->enumerators[i].name);
  }
  bool is_letter = type->scalar == SCALAR_I8 && number > '\'' && number <= '~' && number != '\\';
  return is_letter ? TEXT(" == '%c'", (char)number) : TEXT(" == %" PRId64, label->range.low);
}

static void visit_switch(Finder *finder, const Node *node, Guard guard) {
  const Node *body = node->children[1];
  g_autofree int32_t *states = g_new0(int32_t, body->count + 1);
  int32_t state = -1;
  for (uint32_t i = 0; body->kind == NODE_BLOCK && i < body->count; i++) {
    const Node *label = body->children[i];
    for (; label->kind == NODE_CASE || label->kind == NODE_DEFAULT; label = label->children[0]) {
      bool is_added =
          label->kind == NODE_CASE &&
          add_test(finder, node->children[0], spell_case(finder, node->children[0], label));
      state = is_added && label == body->children[i] ? (int32_t)finder->tests->len - 1 : -1;
    }
    states[i] = state;
  }
  const Chain *chain = finish_chain(finder, guard);
  for (uint32_t i = 0; body->kind == NODE_BLOCK && i < body->count; i++)
    visit(finder, body->children[i], states[i] >= 0 ? (Guard){chain, (uint32_t)states[i]} : guard);
}

static Guard visit(Finder *finder, const Node *node, Guard guard) {
  if (!node)
    return guard;
  if (node->kind == NODE_IF || node->kind == NODE_CONDITIONAL)
    return visit_choices(finder, node, guard);
  if (node->kind == NODE_SWITCH) {
    visit_switch(finder, node, guard);
    return guard;
  }
  // A predicate's answer is a test too.
  const Node *answer = node->kind == NODE_RETURN && node->count ? node->children[0] : NULL;
  if (answer && (operator_compares(answer->operation) || answer->operation == OPERATOR_AND ||
                 answer->operation == OPERATOR_OR || answer->operation == OPERATOR_NOT)) {
    add_test(finder, answer, "");
    finish_chain(finder, guard);
  }
  Guard inner = guard;
  for (uint32_t i = 0; i < node->count; i++)
    inner = visit(finder, node->children[i], inner);
  return guard;
}

// An object's chains divide the points of all its functions.
static void share(Plan *plan, const Shared *shared) {
  point_add_space(shared->object, (Space){.chain = shared->chain, .receiver = "", .is_own = true});
  for (uint32_t i = 0; i < 2 * plan->program->function_count; i++) {
    const Routine *routine = &plan->routines[i / 2];
    Point *point = i % 2 ? routine->exit.point : routine->enter.point;
    if (!point)
      continue;
    bool is_called = shared->function && shared->function != routine->reach->pdata[0] &&
                     g_ptr_array_find(routine->reach, shared->function, NULL);
    EACH(Link, link, routine->enter.point->links) {
      if (link->target == shared->object)
        point_add_space(point, (Space){.chain = shared->chain,
                                       .receiver = link->receiver,
                                       .is_own = is_called,
                                       .is_objects = true});
    }
  }
}

// A `bool` is there to be tested, if only by the object's users.
static void add_flags(Finder *finder, Point *object) {
  EACH(Term, variable, object->variables) {
    if (variable->sort != SORT_BOOLEAN || variable->is_array)
      continue;
    g_ptr_array_add(finder->tests, TEXT("%s%s", object->has_receiver ? "$" : "", variable->name));
    g_array_append_vals(finder->shared, &(Shared){intern_chain(finder, (Guard){0}), object, NULL},
                        1);
    g_ptr_array_set_size(finder->tests, 0);
  }
}

void plan_add_chains(Plan *plan) {
  g_autoptr(GHashTable) chains = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) shared = g_array_new(false, false, sizeof(Shared));
  g_autoptr(GPtrArray) tests = g_ptr_array_new();
  Finder finder = {plan, plan->model->arena, chains, shared, .tests = tests};
  for (uint32_t i = 0; i < plan->program->function_count; i++) {
    finder.function = plan->program->functions[i];
    finder.routine = &plan->routines[i];
    if (finder.routine->enter.point)
      visit(&finder, finder.function->body, (Guard){0});
  }
  for (guint i = 0; i < plan->model->points->len; i++)
    if (((Point *)plan->model->points->pdata[i])->kind == POINT_OBJECT)
      add_flags(&finder, plan->model->points->pdata[i]);
  EACH(Shared, each, shared) {
    share(plan, each);
  }
}
