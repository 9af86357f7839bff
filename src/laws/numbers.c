// What the texts of a sort mean: numbers, truth values, constants, and periods of functions.
#include "laws/data.h"

#include <math.h>
#include <string.h>

enum {
  PERIOD_ROWS = 200,
  PERIOD_PARTNERS = 2000,
  PERIOD_TEST_ROWS = 4000,
  PERIOD_TRIES = 64,
  PERIOD_SUPPORT = 8
};

double number_read(const char *text) {
  if (!*text || text[strspn(text, "0123456789+-.eE")])
    return NAN;
  char *end = NULL;
  double number = g_ascii_strtod(text, &end);
  return *end || !isfinite(number) ? NAN : number;
}

bool numbers_agree(double left, double right, double tolerance) {
  return fabs(left - right) <= tolerance * MAX(1, MAX(fabs(left), fabs(right)));
}

static int compare_numbers(const void *left, const void *right, void *numbers) {
  double first = ((const double *)numbers)[*(const ValueId *)left];
  double second = ((const double *)numbers)[*(const ValueId *)right];
  return (first > second) - (first < second);
}

// Closeness is not transitive, so each run of numbers close to its least becomes one value, with
// the run's shortest spelling.
static void merge_numbers(Arena *out, Sort *sort, ValueId *merged) {
  const double *numbers = sort->numbers;
  ValueId *order = ARENA_ARRAY(out, ValueId, sort->count);
  uint32_t count = 0;
  for (ValueId value = 0; value < sort->count; value++)
    if (!isnan(numbers[value]))
      order[count++] = value;
  g_qsort_with_data(order, (int)count, sizeof *order, compare_numbers, (void *)numbers);
  uint32_t kept = 0;
  for (uint32_t first = 0, end = 1; first < count; first = end++) {
    ValueId best = order[first];
    for (; sort->tolerance > 0 && end < count &&
           numbers_agree(numbers[order[first]], numbers[order[end]], sort->tolerance);
         end++)
      if (strlen(sort->texts[order[end]]) < strlen(sort->texts[best]))
        best = order[end];
    for (uint32_t i = first; i < end; i++)
      merged[order[i]] = best;
    order[kept++] = best;
  }
  sort->ascending = (List){kept, order};
  sort->has_negatives = kept && numbers[order[0]] < 0;
}

// One word, such as `Error`, may stand among the numbers.
static const double *read_numbers(Arena *out, const Sort *sort) {
  g_autofree double *numbers = g_new(double, sort->count);
  uint32_t words = 0;
  for (ValueId value = 0; value < sort->count && words < 2; value++) {
    const char *text = sort->texts[value];
    numbers[value] = number_read(text);
    words += isnan(numbers[value]) && !g_str_has_suffix(text, "inf") && !g_str_equal(text, "nan");
  }
  bool is_numeric = words < 2 && words < sort->count;
  return is_numeric ? arena_copy(out, numbers, sort->count * sizeof *numbers) : NULL;
}

static ValueId find_number(const Sort *sort, double number) {
  uint32_t low = 0;
  for (uint32_t high = sort->ascending.count; low < high;) {
    uint32_t middle = (low + high) / 2;
    double found = sort->numbers[sort->ascending.items[middle]];
    if (numbers_agree(found, number, sort->tolerance))
      return sort->ascending.items[middle];
    if (found < number)
      low = middle + 1;
    else
      high = middle;
  }
  return NO_VALUE;
}

static void find_words(Sort *sort) {
  static const char *const empties[] = {"", "\"\"", "''", "[]", "{}", "()", "set()", NULL};
  bool takes_digits = !g_ascii_strncasecmp(sort->name, "bool", 4);
  uint32_t truths = 0;
  for (ValueId value = 0; value < sort->count; value++) {
    const char *text = sort->texts[value];
    bool is_true = !g_ascii_strcasecmp(text, "true") || (takes_digits && g_str_equal(text, "1"));
    bool is_false = !g_ascii_strcasecmp(text, "false") || (takes_digits && g_str_equal(text, "0"));
    if (is_true || is_false)
      sort->constants[is_true ? CONSTANT_TRUE : CONSTANT_FALSE] = value;
    else if (!g_ascii_isdigit(*text) && g_strv_contains(empties, text))
      sort->constants[CONSTANT_EMPTY] = value;
    truths += is_true || is_false;
  }
  sort->is_boolean = truths && truths + 1 >= sort->count;
  if (!sort->is_boolean)
    sort->constants[CONSTANT_TRUE] = sort->constants[CONSTANT_FALSE] = NO_VALUE;
}

void sort_classify(Arena *out, Sort *sort) {
  ValueId *merged = ARENA_ARRAY(out, ValueId, sort->count);
  for (ValueId value = 0; value < sort->count; value++)
    merged[value] = value;
  sort->merged = merged;
  for (uint32_t i = 0; i < CONSTANT_COUNT; i++)
    sort->constants[i] = NO_VALUE;
  find_words(sort);
  sort->numbers = sort->is_boolean ? NULL : read_numbers(out, sort);
  if (!sort->numbers)
    return;
  merge_numbers(out, sort, merged);
  sort->constants[CONSTANT_ZERO] = find_number(sort, 0);
  sort->constants[CONSTANT_ONE] = find_number(sort, 1);
}

// ---- Periods ------------------------------------------------------------------------------------

// Whether moving this argument by `period` never changes the result, as far as the rows show.
static bool is_period(const Table *table, uint32_t column, const Sort *sort, double period) {
  uint32_t support = 0;
  bool varies = false;
  ValueId first_result = NO_VALUE;
  for (uint32_t row = 0; row < MIN(table->rows.count, PERIOD_TEST_ROWS); row++) {
    ValueId cells[MOST_WIDTH];
    memcpy(cells, row_at(&table->rows, row), (table->arity + 1) * sizeof *cells);
    ValueId own = cells[column];
    cells[column] = find_number(sort, sort->numbers[own] + period);
    ValueId result = row_result(&table->rows, cells);
    if (result == NO_VALUE || cells[column] == own)
      continue;
    if (result != cells[table->arity])
      return false;
    if (!support++)
      first_result = result;
    varies |= result != first_result;
  }
  return varies && support >= PERIOD_SUPPORT;
}

static int compare_doubles(const void *left, const void *right) {
  return (*(const double *)left > *(const double *)right) -
         (*(const double *)left < *(const double *)right);
}

// The distances between arguments that give one result when all else is equal, least first.
static GArray *find_distances(const Table *table, uint32_t column, const Sort *sort) {
  GArray *distances = g_array_new(false, false, sizeof(double));
  for (uint32_t row = 0; row < MIN(table->rows.count, PERIOD_ROWS); row++) {
    const ValueId *own = row_at(&table->rows, row);
    List partners = column_rows(&table->columns[table->arity], own[table->arity]);
    double nearest[2] = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < MIN(partners.count, PERIOD_PARTNERS); i++) {
      const ValueId *other = row_at(&table->rows, partners.items[i]);
      uint32_t differences = 0;
      for (uint32_t j = 0; j < table->arity; j++)
        differences += own[j] != other[j];
      double distance = sort->numbers[other[column]] - sort->numbers[own[column]];
      if (differences == 1 && distance > 0 && distance < nearest[1]) {
        nearest[1] = MAX(nearest[0], distance);
        nearest[0] = MIN(nearest[0], distance);
      }
    }
    g_array_append_vals(distances, nearest, isfinite(nearest[0]) + isfinite(nearest[1]));
  }
  g_array_sort(distances, compare_doubles);
  return distances;
}

static void add_period(Sort *sort, double period) {
  for (uint32_t i = 0; i < sort->period_count; i++)
    if (numbers_agree(sort->periods[i], period, sort->tolerance))
      return;
  if (sort->period_count < MOST_PERIODS)
    sort->periods[sort->period_count++] = period;
}

static void infer_period(const Table *table, uint32_t column, Sort *sort) {
  g_autoptr(GArray) distances = find_distances(table, column, sort);
  double tried = 0;
  for (uint32_t i = 0, tries = 0; i < distances->len && tries < PERIOD_TRIES; i++) {
    double period = g_array_index(distances, double, i);
    if (numbers_agree(period, tried, sort->tolerance))
      continue;
    tried = period;
    tries++;
    if (is_period(table, column, sort, period)) {
      add_period(sort, period);
      return;
    }
  }
}

void data_infer_periods(Data *data) {
  for (const Table *table = data->tables; table < data->tables + data->table_count; table++)
    for (uint32_t column = 0; column < table->arity; column++)
      if (data->sorts[table->sorts[column]].numbers)
        infer_period(table, column, &data->sorts[table->sorts[column]]);
}
