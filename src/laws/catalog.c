// Laws that have names. They are tried first and at any size, so that the short list states them
// in their familiar form and derives the rest from them.
#include "laws/law.h"

#include <string.h>

typedef enum {
  NEEDS_NOTHING,
  NEEDS_ANY,     // nothing, or whatever guard is found
  NEEDS_BOOLEAN, // nothing, but the variable is a truth value
  NEEDS_TRUE,    // the variable is true
  NEEDS_NEUTRAL, // the variable is 0, 1 or empty
  NEEDS_PERIOD,  // the variable and the last argument are congruent
} Needs;

typedef struct {
  const char *name;
  const char *left[3]; // F and G stand for two functions
  const char *right;
  bool is_equivalence;
  Needs needs;
  uint8_t variable; // by order of first use
  uint8_t least_support;
} Pattern;

static const Pattern patterns[] = {
    {"commutative", {"F(x, y) = z"}, "F(y, x) = z", true, NEEDS_NOTHING, 0, 6},
    {"identity", {0}, "F(x) = x", true, NEEDS_NOTHING, 0, 4},
    {"involution", {0}, "F(F(x)) = x", true, NEEDS_ANY, 0, 4},
    {"idempotent", {"F(F(x)) = y"}, "F(x) = y", true, NEEDS_NOTHING, 0, 4},
    {"idempotent", {0}, "F(x, x) = x", true, NEEDS_NOTHING, 0, 4},
    {"associative", {"F(F(x, y), z) = w"}, "F(x, F(y, z)) = w", true, NEEDS_ANY, 0, 6},
    {"idempotent", {"F(F(x, y), y) = z"}, "F(x, y) = z", true, NEEDS_NOTHING, 0, 6},
    {"inverse", {0}, "F(G(x)) = x", true, NEEDS_ANY, 0, 3},
    {"inverse", {0}, "F(G(x, y), y) = x", true, NEEDS_NOTHING, 0, 6},
    {"identity", {0}, "F(x, y) = x", true, NEEDS_NEUTRAL, 1, 4},
    {"identity", {0}, "F(x, y) = y", true, NEEDS_NEUTRAL, 0, 4},
    {"absorbing", {0}, "F(x, y) = x", true, NEEDS_NEUTRAL, 0, 6},
    {"absorbing", {0}, "F(x, y) = y", true, NEEDS_NEUTRAL, 1, 6},
    {"inverse", {0}, "F(x, G(x)) = y", true, NEEDS_NEUTRAL, 1, 4},
    {"converse", {"F(x, y) = z"}, "G(y, x) = z", true, NEEDS_NOTHING, 0, 8},
    {"reflexive", {0}, "F(x, x) = p", true, NEEDS_TRUE, 1, 4},
    {"transitive", {"F(x, y) = p", "F(y, z) = p"}, "F(x, z) = p", false, NEEDS_TRUE, 2, 3},
    {"implication", {"F(x) = p"}, "G(x) = p", false, NEEDS_TRUE, 1, 1},
    {"periodic", {"F(x) = z"}, "F(y) = z", true, NEEDS_PERIOD, 0, 8},
    {"periodic", {"F(w, x) = z"}, "F(w, y) = z", true, NEEDS_PERIOD, 1, 8},
    {"periodic", {"F(x, w) = z"}, "F(y, w) = z", true, NEEDS_PERIOD, 0, 8},
    {"distributive", {"F(x, G(y, z)) = w"}, "G(F(x, y), F(x, z)) = w", true, NEEDS_ANY, 0, 6},
    {"distributive", {"F(G(x, y), z) = w"}, "G(F(x, z), F(y, z)) = w", true, NEEDS_ANY, 0, 6},
    {"preserved", {"F(x) = p", "F(y) = p"}, "F(G(x, y)) = p", false, NEEDS_BOOLEAN, 1, 8},
    {"preserved", {"F(x) = p", "F(y) = p"}, "F(G(x, y)) = p", false, NEEDS_TRUE, 1, 8},
};

static const char *substitute(Arena *out, const char *text, const Table *first,
                              const Table *second) {
  if (!text)
    return NULL;
  g_autoptr(GString) whole = g_string_new(NULL);
  for (; *text; text++) {
    if (*text == 'F' || *text == 'G')
      g_string_append(whole, (*text == 'F' ? first : second)->name);
    else
      g_string_append_c(whole, *text);
  }
  return arena_string(out, whole->str);
}

static void add_guarded(Known known, Guard guard, GArray *list) {
  known.law.guards[known.law.guard_count++] = guard;
  g_array_append_val(list, known);
}

static void add_instances(const Data *data, const Pattern *pattern, Known known, GArray *list) {
  uint8_t variable = pattern->variable;
  const Sort *sort = &data->sorts[known.law.sorts[variable]];
  if (pattern->needs <= NEEDS_ANY || (pattern->needs == NEEDS_BOOLEAN && sort->is_boolean))
    g_array_append_val(list, known);
  for (Constant constant = 0; constant < CONSTANT_COUNT; constant++)
    if (sort->constants[constant] != NO_VALUE && constant != CONSTANT_FALSE &&
        pattern->needs == (constant == CONSTANT_TRUE ? NEEDS_TRUE : NEEDS_NEUTRAL))
      add_guarded(known, guard_constant(variable, constant), list);
  for (uint32_t i = 0; pattern->needs == NEEDS_PERIOD && i < sort->period_count; i++)
    add_guarded(known,
                (Guard){.kind = GUARD_CONGRUENT,
                        .period = sort->periods[i],
                        .count = 2,
                        .operands = {variable, known.law.variable_count - 1}},
                list);
}

void catalog_list(const Data *data, GArray *list) {
  g_autoptr(Arena) scratch = arena_new();
  for (const Pattern *pattern = patterns; pattern < patterns + G_N_ELEMENTS(patterns); pattern++) {
    bool is_pair = strchr(pattern->right, 'G');
    for (uint32_t i = 0; i < data->table_count * data->table_count; i++) {
      const Table *first = &data->tables[i / data->table_count];
      const Table *second = &data->tables[i % data->table_count];
      if (is_pair == (first == second))
        continue;
      arena_clear(scratch);
      const char *left[3] = {substitute(scratch, pattern->left[0], first, second),
                             substitute(scratch, pattern->left[1], first, second)};
      const char *right[2] = {substitute(scratch, pattern->right, first, second)};
      LawStatement statement = {.guards = right + 1,
                                .left = left,
                                .right = right,
                                .is_equivalence = pattern->is_equivalence};
      Known known = {.least_support = pattern->least_support,
                     .may_need_guard = pattern->needs == NEEDS_ANY};
      if (parse_law(scratch, data, &statement, &known.law))
        continue;
      known.law.name = pattern->name;
      add_instances(data, pattern, known, list);
    }
  }
}
