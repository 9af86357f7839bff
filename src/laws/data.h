// Rows as they are gathered, and the indexed form that queries read. Private to laws.
#ifndef DARN_LAWS_DATA_H
#define DARN_LAWS_DATA_H

#include "laws/laws.h"

enum { MOST_FUNCTIONS = 100, MOST_SORTS = 100, MOST_ARITY = 6, MOST_WIDTH = MOST_ARITY + 1 };

// Values are numbered within their sort, which is what logic calls a column's type.
typedef uint32_t ValueId;
#define NO_VALUE UINT32_MAX
#define NO_ROW UINT32_MAX

// ---- rows.c -------------------------------------------------------------------------------------

// Rows of `arity` arguments and a result, hashed on the arguments.
typedef struct {
  uint32_t arity;
  uint32_t count;
  ValueId *cells;
  uint32_t *buckets; // 1 + a row, or 0
  uint32_t mask;
} RowSet;

static inline const ValueId *row_at(const RowSet *set, uint32_t row) {
  return set->cells + (size_t)row * (set->arity + 1);
}

static inline uint32_t *row_bucket(const RowSet *set, const ValueId *arguments) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < set->arity; i++)
    hash = (hash + arguments[i]) * 0x9e3779b97f4a7c15;
  for (uint32_t at = hash >> 32;; at++) {
    uint32_t *bucket = &set->buckets[at & set->mask];
    if (!*bucket)
      return bucket;
    const ValueId *row = row_at(set, *bucket - 1);
    uint32_t same = 0;
    while (same < set->arity && row[same] == arguments[same])
      same++;
    if (same == set->arity)
      return bucket;
  }
}

static inline uint32_t row_find(const RowSet *set, const ValueId *arguments) {
  return *row_bucket(set, arguments) - 1;
}

static inline ValueId row_result(const RowSet *set, const ValueId *arguments) {
  uint32_t row = row_find(set, arguments);
  return row == NO_ROW ? NO_VALUE : row_at(set, row)[set->arity];
}

RowSet row_set_new(uint32_t arity);
void row_set_free(RowSet *set);
// Returns the row with these arguments, which keeps its result if it was there already.
uint32_t row_add(RowSet *set, const ValueId *cells);

typedef struct {
  const char *name;
  double tolerance;
  bool is_closed; // it has no values but those seen
  GPtrArray *texts;
  GHashTable *ids;
} Vocabulary;

// A failed call has NO_VALUE for its result.
typedef struct {
  const char *name;
  uint8_t sorts[MOST_WIDTH];
  RowSet rows;
} Record;

typedef struct Caller Caller;

struct Subject {
  const LawsOptions *options;
  Arena *arena;
  GStringChunk *texts;
  uint32_t sort_count;
  Vocabulary sorts[MOST_SORTS + MOST_WIDTH];
  uint32_t function_count;
  Record functions[MOST_FUNCTIONS];
  GPtrArray *notes;
  Caller *caller; // NULL for a folder
};

Subject *subject_new(const LawsOptions *options);
uint8_t subject_sort(Subject *subject, const char *name, double tolerance);
ValueId subject_value(Subject *subject, uint8_t sort, const char *text);
const char *subject_text(const Subject *subject, uint8_t sort, ValueId value);
// Whether one more function is sure to fit.
bool subject_has_room(const Subject *subject);
Record *subject_add_function(Subject *subject, const char *name, const uint8_t *sorts,
                             uint32_t arity);

// ---- data.c -------------------------------------------------------------------------------------

typedef enum {
  CONSTANT_TRUE,
  CONSTANT_FALSE,
  CONSTANT_ZERO,
  CONSTANT_ONE,
  CONSTANT_EMPTY,
  CONSTANT_COUNT
} Constant;

enum { MOST_PERIODS = 2 };

typedef struct {
  uint32_t count;
  const uint32_t *items;
} List;

typedef struct {
  const char *name;
  uint32_t count; // ids are below it
  const char *const *texts;
  const ValueId *merged; // the value that stands for each, given the tolerance
  List domain;           // the values in rows
  const double *numbers; // NULL unless it is numeric; NAN for the odd word among them
  List ascending;        // of the numbers that stand for themselves
  double tolerance;
  bool is_boolean;
  bool is_closed;
  bool has_negatives;
  ValueId constants[CONSTANT_COUNT];
  uint32_t period_count;
  double periods[MOST_PERIODS];
} Sort;

// The rows that hold value v are rows[starts[v]] up to rows[starts[v + 1]].
typedef struct {
  const uint32_t *starts;
  const uint32_t *rows;
  uint32_t distinct;
} Column;

typedef struct {
  const char *name;
  uint32_t arity;
  uint8_t sorts[MOST_WIDTH];
  RowSet rows; // defined calls only, shuffled so that any stretch is a fair sample
  // Where most combinations of arguments have rows: the result of each, in place of a hash.
  const ValueId *grid;
  uint32_t strides[MOST_ARITY];
  Column columns[MOST_WIDTH];
  List diagonals[MOST_WIDTH][MOST_WIDTH]; // [i][j], j < i: the rows whose two cells are equal
} Table;

// Read-only, so threads share it. It lasts until the subject gains a row.
typedef struct {
  Arena *arena;
  uint32_t sort_count;
  Sort *sorts;
  uint32_t table_count;
  Table *tables;
} Data;

Data *data_new(const Subject *subject);
void data_free(Data *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Data, data_free)

static inline List column_rows(const Column *column, ValueId value) {
  return (List){column->starts[value + 1] - column->starts[value],
                column->rows + column->starts[value]};
}
static inline uint8_t table_result_sort(const Table *table) {
  return table->sorts[table->arity];
}

// ---- numbers.c ----------------------------------------------------------------------------------

// NAN unless the whole text is a finite decimal number.
double number_read(const char *text);
bool numbers_agree(double left, double right, double tolerance);
// Fills in all that follows from the sort's texts.
void sort_classify(Arena *out, Sort *sort);
void data_infer_periods(Data *data);

#endif
