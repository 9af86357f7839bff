// Private to suite: what a file's path says about its place among the tests.
#ifndef DARN_SUITE_LAYOUT_H
#define DARN_SUITE_LAYOUT_H

#include "base/base.h"

typedef enum { ROLE_INPUT, ROLE_EXPECTED, ROLE_ARGUMENTS, ROLE_STATUS, ROLE_NONE } Role;

typedef struct {
  Role role;
  bool yields;      // to another file for the same role: beside `x.ans`, `x.out` is a run's output
  const char *name; // the path without the extension or folder that gave the role
  const char *bare; // and without any word that gives one: `1` for `input1.txt`
} Placing;

// Sources, notes and what editors and archivers leave behind. `name` has no folders.
bool layout_ignores(const char *name);
// `path` starts inside the folder of tests.
Placing layout_place(Arena *out, const char *path);

#endif
