// Linear relations without a candidate for each triple of terms. Like Karr's analysis (1976), this
// keeps the affine hull of the samples: at most one spanning row for each numeric term. What holds
// of those rows holds of every sample, so lines and planes are fitted once, at the end.
//
// Whether a sample lies in the hull is one dot product with a random vector normal to it, modulo a
// prime; that errs once in 2^61. Reals take part while they have at most six decimal places.
#include "invariants/model.h"

#include <math.h>
#include <string.h>

#define PRIME ((UINT64_C(1) << 61) - 1)
enum { REAL_SCALE = 1000000, MOST_FACTOR = 1000000, MOST_COLUMNS = 128 };

static uint64_t multiply(uint64_t left, uint64_t right) {
  __uint128_t product = (__uint128_t)left * right;
  uint64_t sum = (uint64_t)(product & PRIME) + (uint64_t)(product >> 61);
  return sum >= PRIME ? sum - PRIME : sum;
}

static uint64_t subtract(uint64_t left, uint64_t right) {
  return left >= right ? left - right : left + PRIME - right;
}

static uint64_t invert(uint64_t value) {
  uint64_t result = 1;
  for (uint64_t power = PRIME - 2; power; power >>= 1, value = multiply(value, value))
    result = power & 1 ? multiply(result, value) : result;
  return result;
}

// For magnitudes below the prime.
static uint64_t residue(int64_t value) {
  return value < 0 ? PRIME + (uint64_t)value : (uint64_t)value;
}

// ---- Bases --------------------------------------------------------------------------------------
// Each row's first entry that is not 0 is 1, and later rows have 0 in that column.

Basis basis_new(uint32_t width) {
  return (Basis){width, g_array_new(false, false, width * sizeof(uint64_t))};
}

static const uint64_t *row_at(const Basis *basis, guint index) {
  return (const uint64_t *)basis->rows->data + (size_t)index * basis->width;
}

static uint32_t pivot_of(const uint64_t *row, uint32_t width) {
  uint32_t column = 0;
  while (column < width && !row[column])
    column++;
  return column;
}

static uint64_t *reduce(const Basis *basis, const int64_t *row) {
  uint64_t *rest = g_new(uint64_t, basis->width);
  for (uint32_t column = 0; column < basis->width; column++)
    rest[column] = residue(row[column]);
  for (guint i = 0; i < basis->rows->len; i++) {
    const uint64_t *known = row_at(basis, i);
    uint32_t pivot = pivot_of(known, basis->width);
    uint64_t factor = rest[pivot];
    for (uint32_t column = pivot; factor && column < basis->width; column++)
      rest[column] = subtract(rest[column], multiply(factor, known[column]));
  }
  return rest;
}

bool basis_spans(const Basis *basis, const int64_t *row) {
  g_autofree uint64_t *rest = reduce(basis, row);
  return pivot_of(rest, basis->width) == basis->width;
}

bool basis_add(Basis *basis, const int64_t *row) {
  g_autofree uint64_t *rest = reduce(basis, row);
  uint32_t pivot = pivot_of(rest, basis->width);
  if (pivot == basis->width)
    return false;
  uint64_t factor = invert(rest[pivot]);
  for (uint32_t column = pivot; column < basis->width; column++)
    rest[column] = multiply(rest[column], factor);
  g_array_append_vals(basis->rows, rest, 1);
  return true;
}

// ---- Hulls --------------------------------------------------------------------------------------

struct Hull {
  const Point *point;
  uint32_t count;              // of columns; one more holds the constant 1
  int32_t terms[MOST_COLUMNS]; // -1 once a sample had no usable value
  uint64_t normal[MOST_COLUMNS + 1];
  Basis basis;
  GArray *witnesses;
};

static void choose_normal(Hull *hull) {
  uint32_t width = hull->basis.width;
  uint64_t random = 0x2545f4914f6cdd1dU % PRIME;
  for (uint32_t column = 0; column < width; column++)
    hull->normal[column] = random = multiply(random, random) ^ 1;
  for (guint i = hull->basis.rows->len; i-- > 0;) {
    const uint64_t *row = row_at(&hull->basis, i);
    uint32_t pivot = pivot_of(row, width);
    uint64_t value = 0;
    for (uint32_t column = pivot + 1; column < width; column++)
      value = subtract(value, multiply(row[column], hull->normal[column]));
    hull->normal[pivot] = value;
  }
}

Hull *hull_new(const Point *point) {
  Hull *hull = g_new0(Hull, 1);
  hull->point = point;
  for (uint32_t i = 0; i < point->term_count && hull->count < MOST_COLUMNS; i++)
    if (term_is_numeric(&point->terms[i]) && !point->terms[i].is_array)
      hull->terms[hull->count++] = (int32_t)i;
  hull->basis = basis_new(hull->count + 1);
  hull->witnesses = g_array_new(false, false, (hull->count + 1) * sizeof(int64_t));
  choose_normal(hull);
  return hull;
}

void hull_free(Hull *hull) {
  g_array_unref(hull->basis.rows);
  g_array_unref(hull->witnesses);
  g_free(hull);
}

static bool coordinate_of(const Term *term, const Datum *datum, int64_t *coordinate) {
  double value = (double)datum->number * (term->sort == SORT_REAL ? REAL_SCALE : 1);
  if (!datum->is_present || !(fabs(value) < 0x1p53))
    return false;
  *coordinate = term->sort == SORT_REAL ? llround(value) : (int64_t)value;
  return fabs(value - (double)*coordinate) <= 1e-13 * fabs(value);
}

void hull_add(Hull *hull, const Datum *sample) {
  int64_t row[MOST_COLUMNS + 1];
  uint64_t product = hull->normal[hull->count];
  row[hull->count] = -1;
  for (uint32_t column = 0; column < hull->count; column++) {
    int32_t term = hull->terms[column];
    if (term < 0 || !coordinate_of(&hull->point->terms[term], &sample[term], &row[column])) {
      hull->terms[column] = -1;
      row[column] = 0;
    }
    product = subtract(product, multiply(residue(row[column]), hull->normal[column]));
  }
  if (product && basis_add(&hull->basis, row)) {
    g_array_append_vals(hull->witnesses, row, 1);
    choose_normal(hull);
  }
}

// ---- Fitting ------------------------------------------------------------------------------------

typedef __int128 Wide;

static Wide common_divisor(Wide left, Wide right) {
  return right ? common_divisor(right, left % right) : left < 0 ? -left : left;
}

static const int64_t *witness_at(const Hull *hull, guint index) {
  return (const int64_t *)hull->witnesses->data + (size_t)index * (hull->count + 1);
}

// From the first witness to another. The third coordinate of a line's is 0.
static void direction_to(const Hull *hull, guint index, const uint32_t *columns, uint32_t count,
                         Wide *direction) {
  for (uint32_t i = 0; i < 3; i++)
    direction[i] =
        i < count ? witness_at(hull, index)[columns[i]] - witness_at(hull, 0)[columns[i]] : 0;
}

static bool find_normal(const Hull *hull, const uint32_t *columns, uint32_t count, Wide *normal) {
  Wide first[3] = {0, 0, count == 2};
  for (guint index = 1; index < hull->witnesses->len; index++) {
    Wide next[3];
    direction_to(hull, index, columns, count, next);
    for (uint32_t i = 0; i < 3; i++)
      normal[i] = first[(i + 1) % 3] * next[(i + 2) % 3] - first[(i + 2) % 3] * next[(i + 1) % 3];
    if (normal[0] || normal[1] || normal[2])
      return true;
    if (!first[0] && !first[1] && !first[2])
      memcpy(first, next, sizeof first);
  }
  return false;
}

bool hull_relate(const Hull *hull, const int32_t *terms, uint32_t count, Number *factors) {
  uint32_t columns[3] = {0};
  for (uint32_t i = 0; i < count; i++) {
    while (columns[i] < hull->count && hull->terms[columns[i]] != terms[i])
      columns[i]++;
    if (columns[i] == hull->count)
      return false;
  }
  Wide normal[3];
  if (!find_normal(hull, columns, count, normal))
    return false;
  Wide divisor = common_divisor(common_divisor(normal[0], normal[1]), normal[2]);
  for (uint32_t i = 0; i < count; i++) {
    normal[i] /= divisor;
    if (!normal[i] || normal[i] > (Wide)MOST_FACTOR * REAL_SCALE ||
        normal[i] < -(Wide)MOST_FACTOR * REAL_SCALE)
      return false;
  }
  for (guint index = 1; index < hull->witnesses->len; index++) {
    Wide next[3];
    direction_to(hull, index, columns, count, next);
    if (normal[0] * next[0] + normal[1] * next[1] + normal[2] * next[2])
      return false;
  }
  Wide constant = 0;
  for (uint32_t i = 0; i < count; i++) {
    constant -= normal[i] * witness_at(hull, 0)[columns[i]];
    normal[i] *= hull->point->terms[terms[i]].sort == SORT_REAL ? REAL_SCALE : 1;
  }
  divisor = common_divisor(common_divisor(normal[0], normal[1]), normal[2]);
  factors[count] = (Number)constant / (Number)divisor;
  bool is_small = fabsl(factors[count]) < 0x1p53L;
  for (uint32_t i = 0; i < count; i++) {
    factors[i] = (Number)normal[i] / (Number)divisor;
    is_small &= fabsl(factors[i]) <= MOST_FACTOR;
  }
  return is_small;
}
