// Indexing the rows for joins.
#include "laws/data.h"

#include <string.h>

static void copy_defined_rows(const Data *data, const Record *record, Table *table, GRand *random) {
  uint32_t count = record->rows.count;
  g_autofree uint32_t *order = g_new(uint32_t, count);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t other = g_rand_int(random) % (i + 1);
    order[i] = other < i ? order[other] : i;
    order[other] = i;
  }
  table->rows = row_set_new(table->arity);
  for (uint32_t i = 0; i < count; i++) {
    const ValueId *row = row_at(&record->rows, order[i]);
    if (row[table->arity] == NO_VALUE)
      continue;
    ValueId cells[MOST_WIDTH];
    for (uint32_t column = 0; column <= table->arity; column++)
      cells[column] = data->sorts[table->sorts[column]].merged[row[column]];
    row_add(&table->rows, cells);
  }
}

static Column index_column(Arena *out, const RowSet *set, uint32_t column, uint32_t value_count) {
  uint32_t *starts = ARENA_ARRAY(out, uint32_t, value_count + 1);
  uint32_t *rows = ARENA_ARRAY(out, uint32_t, set->count);
  uint32_t distinct = 0;
  for (uint32_t row = 0; row < set->count; row++)
    distinct += !starts[row_at(set, row)[column]]++;
  for (uint32_t value = 0; value < value_count; value++)
    starts[value + 1] += starts[value];
  for (uint32_t row = set->count; row--;)
    rows[--starts[row_at(set, row)[column]]] = row;
  return (Column){starts, rows, distinct};
}

static List keep_list(Arena *out, const uint32_t *items, uint32_t count) {
  return (List){count, count ? arena_copy(out, items, count * sizeof *items) : NULL};
}

static List index_diagonal(Arena *out, const RowSet *set, uint32_t first, uint32_t second) {
  g_autofree uint32_t *rows = g_new(uint32_t, set->count);
  uint32_t count = 0;
  for (uint32_t row = 0; row < set->count; row++)
    if (row_at(set, row)[first] == row_at(set, row)[second])
      rows[count++] = row;
  return keep_list(out, rows, count);
}

static void index_grid(Data *data, Table *table) {
  uint64_t size = 1;
  for (uint32_t i = table->arity; i--;) {
    table->strides[i] = size;
    size *= data->sorts[table->sorts[i]].count;
    if (table->arity > 1 && size > 8 * (uint64_t)table->rows.count + (1 << 16))
      return;
  }
  ValueId *grid = memset(ARENA_ARRAY(data->arena, ValueId, size), 0xff, size * sizeof *grid);
  for (uint32_t row = 0; row < table->rows.count; row++) {
    const ValueId *cells = row_at(&table->rows, row);
    size_t at = 0;
    for (uint32_t i = 0; i < table->arity; i++)
      at += (size_t)cells[i] * table->strides[i];
    grid[at] = cells[table->arity];
  }
  table->grid = grid;
}

static void index_table(Data *data, Table *table) {
  index_grid(data, table);
  for (uint32_t i = 0; i <= table->arity; i++) {
    table->columns[i] =
        index_column(data->arena, &table->rows, i, data->sorts[table->sorts[i]].count);
    for (uint32_t j = 0; j < i; j++)
      if (table->sorts[i] == table->sorts[j])
        table->diagonals[i][j] = index_diagonal(data->arena, &table->rows, i, j);
  }
}

static List find_domain(Data *data, uint8_t sort) {
  uint32_t count = data->sorts[sort].count;
  g_autofree uint32_t *values = g_new0(uint32_t, count);
  for (const Table *table = data->tables; table < data->tables + data->table_count; table++)
    for (uint32_t column = 0; column <= table->arity; column++)
      for (uint32_t row = 0; table->sorts[column] == sort && row < table->rows.count; row++)
        values[row_at(&table->rows, row)[column]] = 1;
  uint32_t used = 0;
  for (ValueId value = 0; value < count; value++)
    if (values[value])
      values[used++] = value;
  return keep_list(data->arena, values, used);
}

Data *data_new(const Subject *subject) {
  Arena *arena = arena_new();
  Data *data = ARENA_NEW(arena, Data);
  *data = (Data){arena, subject->sort_count, ARENA_ARRAY(arena, Sort, subject->sort_count),
                 subject->function_count, ARENA_ARRAY(arena, Table, subject->function_count)};
  for (uint32_t i = 0; i < data->sort_count; i++) {
    const Vocabulary *vocabulary = &subject->sorts[i];
    data->sorts[i] = (Sort){.name = vocabulary->name,
                            .count = vocabulary->texts->len,
                            .texts = (const char *const *)vocabulary->texts->pdata,
                            .tolerance = vocabulary->tolerance};
    sort_classify(arena, &data->sorts[i]);
    data->sorts[i].is_closed = vocabulary->is_closed || data->sorts[i].is_boolean;
  }
  g_autoptr(GRand) random = g_rand_new_with_seed(subject->options->seed);
  for (uint32_t i = 0; i < data->table_count; i++) {
    const Record *record = &subject->functions[i];
    Table *table = &data->tables[i];
    table->name = record->name;
    table->arity = record->rows.arity;
    memcpy(table->sorts, record->sorts, sizeof table->sorts);
    copy_defined_rows(data, record, table, random);
    index_table(data, table);
  }
  for (uint32_t i = 0; i < data->sort_count; i++)
    data->sorts[i].domain = find_domain(data, i);
  data_infer_periods(data);
  return data;
}

void data_free(Data *data) {
  if (!data)
    return;
  for (uint32_t i = 0; i < data->table_count; i++)
    row_set_free(&data->tables[i].rows);
  arena_free(data->arena);
}
