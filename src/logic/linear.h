// Writing wanted values as a short sum of known ones.
#ifndef DARN_LOGIC_LINEAR_H
#define DARN_LOGIC_LINEAR_H

#include "base/base.h"

enum { LINEAR_MOST_TERMS = 13, LINEAR_MOST_ROWS = 12, LINEAR_MOST_SUMS = 4 };

typedef struct {
  int64_t terms[LINEAR_MOST_TERMS];
  int64_t total;
} LinearRow;

typedef struct {
  const LinearRow *rows;
  uint32_t row_count;
  uint32_t term_count;
  const bool *is_barred; // by term
} LinearProblem;

typedef struct {
  int factors[LINEAR_MOST_TERMS];
  int64_t constant;
} LinearSum;

typedef struct LinearFitter LinearFitter;

// Finds up to LINEAR_MOST_SUMS sums that give every row's total, smallest first, and returns how
// many. Each has at most three terms, with small factors. `*fitter` starts NULL and is kept.
uint32_t logic_fit_sums(LinearFitter **fitter, const LinearProblem *problem,
                        const Deadline *deadline, LinearSum *sums);
void logic_fitter_free(LinearFitter *fitter);

#endif
