// Mending a program that does not compile.
#ifndef DARN_FIX_SYNTAX_H
#define DARN_FIX_SYNTAX_H

#include "fix/fix.h"

enum { SYNTAX_MOST_FIXES = 6 };

// Fills `fixes` with alternative patches of `sources`, cheapest first, and returns how many. Each
// parses and links, and has one edit for each error that it mends. None has been run.
uint32_t syntax_mend(Arena *out, Front *front, const Sources *sources, const Deadline *deadline,
                     Fix fixes[SYNTAX_MOST_FIXES]);

// The index of the first of them that passes the most of the request's tests. They are patches of
// its `sources`.
uint32_t syntax_choose(Front *front, Vm *vm, const FixRequest *request, const Fix *fixes,
                       uint32_t count);

#endif
