// Repair by formula: a solver picks the edits, in place of a search.
#ifndef DARN_FIX_FORMULA_H
#define DARN_FIX_FORMULA_H

#include "fix/fix.h"
#include "logic/logic.h"

typedef enum {
  FIX_BY_SEARCH,
  FIX_BY_FORMULA,   // every test is in the formula
  FIX_BY_SUMMARIES, // the passing ones only through their interpolants
} FixMethod;

// Tries off-by-one, relational and logical edits, up to three at once. It takes only tests, and
// fails on a request with more, or where Z3 cannot be loaded.
const FixResult *fix_by_formula(Arena *out, const FixRequest *request, FixMethod method,
                                LogicCost *cost, Diag *diag);

#endif
