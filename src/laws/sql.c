// Queries as SQL, over one table for each function with the text columns a1, a2, ... and result.
#include "laws/law.h"

typedef struct {
  Arena *arena;
  const Data *data;
  const Law *law;
  GPtrArray *tables;
  GPtrArray *conditions;
  const char *slots[MOST_SLOTS];
} Select;

static const char *quoted(Arena *out, const char *text, const char *quote) {
  g_autoptr(GString) inner = g_string_new(text);
  g_string_replace(inner, quote, arena_printf(out, "%s%s", quote, quote), 0);
  return arena_printf(out, "%s%s%s", quote, inner->str, quote);
}

static const char *column_name(Arena *out, const Table *table, uint32_t column) {
  return column == table->arity ? "result" : arena_printf(out, "a%u", column + 1);
}

static const char *constant_text(const Select *select, uint8_t sort, Constant constant) {
  const Sort *own = &select->data->sorts[sort];
  ValueId value = own->constants[constant];
  return value == NO_VALUE ? "NULL" : quoted(select->arena, own->texts[value], "'");
}

static void equate(Select *select, uint8_t slot, const char *expression) {
  if (select->slots[slot])
    g_ptr_array_add(select->conditions,
                    arena_printf(select->arena, "%s = %s", expression, select->slots[slot]));
  else
    select->slots[slot] = expression;
}

// Returns the table's number.
static uint32_t add_call(Select *select, const Table *table, const uint8_t *slots, uint32_t count) {
  Arena *out = select->arena;
  uint32_t number = select->tables->len + 1;
  g_ptr_array_add(select->tables,
                  arena_printf(out, "%s t%u", quoted(out, table->name, "\""), number));
  for (uint32_t i = 0; i < count; i++)
    equate(select, slots[i], arena_printf(out, "t%u.%s", number, column_name(out, table, i)));
  return number;
}

static char *joined(Arena *out, GPtrArray *parts, const char *separator) {
  g_autofree char *text = g_strjoinv(separator, (char **)strings_keep(out, parts));
  return arena_string(out, text);
}

static void add_domain(Select *select, uint8_t variable) {
  Arena *out = select->arena;
  const Data *data = select->data;
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  for (const Table *table = data->tables; table < data->tables + data->table_count; table++)
    for (uint32_t i = 0; i <= table->arity; i++)
      if (table->sorts[i] == select->law->sorts[variable])
        g_ptr_array_add(columns,
                        arena_printf(out, "SELECT DISTINCT %s AS value FROM %s",
                                     column_name(out, table, i), quoted(out, table->name, "\"")));
  uint32_t number = select->tables->len + 1;
  g_ptr_array_add(select->tables,
                  arena_printf(out, "(%s) t%u", joined(out, columns, " UNION "), number));
  select->slots[variable] = arena_printf(out, "t%u.value", number);
}

static const char *predicate(Select *select, const Guard *guard) {
  Arena *out = select->arena;
  const char *first = select->slots[guard->operands[0]];
  const char *second = select->slots[guard->operands[guard->count > 1]];
  switch (guard->kind) {
  case GUARD_CONSTANT:
    return arena_printf(
        out, "%s IS %s", first,
        constant_text(select, select->law->sorts[guard->operands[0]], guard->detail));
  case GUARD_EQUAL:
    return arena_printf(out, "%s = %s", first, second);
  case GUARD_LESS:
    return arena_printf(out, "%s + 0 < %s + 0", first, second);
  case GUARD_POSITIVE:
  case GUARD_NEGATIVE:
    return arena_printf(out, "%s + 0 %c 0", first, guard->kind == GUARD_POSITIVE ? '>' : '<');
  case GUARD_NATURAL:
    return arena_printf(out, "min(%s + 0, %s + 0, %s + 0) >= 0", first, second,
                        select->slots[guard->operands[guard->count - 1]]);
  case GUARD_OPPOSITE:
    return arena_printf(out, "%s + %s = 0", first, second);
  default: {
    const char *turns = arena_printf(out, "(%s - %s) * 1.0 / %.17g", first, second, guard->period);
    return arena_printf(out, "abs(%s - round(%s)) < 1e-9", turns, turns);
  }
  }
}

static char *guard_condition(Select *select, const Guard *guard) {
  if (guard->kind != GUARD_CALL)
    return arena_printf(select->arena, "%s%s", guard->is_negated ? "NOT " : "",
                        predicate(select, guard));
  const Table *table = &select->data->tables[guard->detail];
  Constant wanted = guard->is_negated ? CONSTANT_FALSE : CONSTANT_TRUE;
  return arena_printf(select->arena, "t%u.result = %s",
                      add_call(select, table, guard->operands, guard->count),
                      constant_text(select, table_result_sort(table), wanted));
}

static char *sql_of_query(Arena *out, const Data *data, const Query *query) {
  const Law *law = query->law;
  g_autoptr(GPtrArray) tables = g_ptr_array_new();
  g_autoptr(GPtrArray) conditions = g_ptr_array_new();
  Select select = {out, data, law, tables, conditions, {0}};
  for (uint32_t i = 0; i < query->calls.call_count; i++) {
    const Call *call = &query->calls.calls[i];
    const Table *table = &data->tables[call->function];
    add_call(&select, table, call->slots, table->arity + 1);
  }
  for (const Guard *guard = law->guards; guard < law->guards + law->guard_count; guard++)
    if (guard_pins(guard))
      equate(&select, guard->operands[0],
             constant_text(&select, law->sorts[guard->operands[0]], guard->detail));
  Names names = spell_names(out, data, law);
  g_autoptr(GPtrArray) columns = g_ptr_array_new();
  for (uint32_t i = 0; i < law->variable_count; i++) {
    if (!select.slots[i])
      add_domain(&select, i);
    g_ptr_array_add(columns, arena_printf(out, "%s AS %s", select.slots[i], names.of[i]));
  }
  for (const Guard *guard = law->guards; guard < law->guards + law->guard_count; guard++)
    if (!guard_pins(guard))
      g_ptr_array_add(conditions, guard_condition(&select, guard));
  if (query->has_inequality)
    g_ptr_array_add(conditions, arena_printf(out, "%s <> %s", select.slots[query->unequal[0]],
                                             select.slots[query->unequal[1]]));
  return arena_printf(out, "SELECT %s FROM %s%s%s", joined(out, columns, ", "),
                      joined(out, tables, ", "), conditions->len ? " WHERE " : "",
                      joined(out, conditions, " AND "));
}

const char *sql_of_queries(Arena *out, const Data *data, const Query *queries, uint32_t count) {
  g_autoptr(GPtrArray) selects = g_ptr_array_new();
  for (uint32_t i = 0; i < count; i++)
    g_ptr_array_add(selects, sql_of_query(out, data, &queries[i]));
  return joined(out, selects, " UNION ALL ");
}
