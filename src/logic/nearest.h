// Private to logic: the integers nearest to the typed ones that meet some conditions.
#ifndef DARN_LOGIC_NEAREST_H
#define DARN_LOGIC_NEAREST_H

#include "logic/follow.h"
#include "logic/solver.h"

// One integer of the input.
typedef struct {
  Z3_ast term;
  int64_t value;
  size_t begin;
  size_t end;
  Scalar scalar;
} Unknown;

// That `term` is a value of the integer type.
Z3_ast nearest_fits(const Solver *solver, Z3_ast term, Scalar scalar);
// Minimises the sum of the distances. False if Z3 finds no values, or the typed ones will do.
bool nearest_solve(Arena *out, const Solver *solver, const GArray *unknowns,
                   const GPtrArray *conditions, const Deadline *deadline, Solution *solution);

#endif
