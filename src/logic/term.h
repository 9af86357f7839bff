// Formulas over unbounded integers. Private to logic.
//
// Equal terms are one object, and constants fold as terms are made, so most questions about a run
// are settled before Z3 sees them. Terms keep the shape of the source, so they can be shown as C.
#ifndef DARN_LOGIC_TERM_H
#define DARN_LOGIC_TERM_H

#include "logic/solver.h"
#include "tree/tree.h"

typedef enum __attribute__((packed)) {
  TERM_NUMBER,
  TERM_VARIABLE,
  TERM_ARITHMETIC, // `operation`: + - * / %, as in C
  TERM_CHOICE,     // parts[0] ? parts[1] : parts[2]
  TERM_TRUTH,      // true or false, as `number`
  TERM_FLAG,       // a variable that is true or false
  TERM_COMPARISON, // `operation`: < <= ==
  TERM_NOT,
  TERM_AND,
  TERM_OR,
} TermKind;

typedef struct Term Term;
struct Term {
  TermKind kind;
  Operator operation;
  uint8_t leaves; // of a number, or a small tree of choices among numbers; else 0
  uint32_t depth;
  int64_t number; // or which variable
  const Term *parts[3];
  // Caches.
  uint32_t hash;
  uint32_t visit;
  const Term *image;
  Z3_ast ast;
};

// Walks recurse, so whoever builds terms gives up at this depth.
enum { TERM_MOST_DEPTH = 3000 };

typedef struct {
  Arena *arena;
  GHashTable *table;
  uint32_t visit;
  const Term *yes;
  const Term *no;
} Terms;

void terms_open(Terms *terms);
void terms_close(Terms *terms);

const Term *term_number(Terms *terms, int64_t number);
const Term *term_variable(Terms *terms, int64_t number);
const Term *term_flag(Terms *terms, int64_t number);
const Term *term_arithmetic(Terms *terms, Operator operation, const Term *left, const Term *right);
const Term *term_compare(Terms *terms, Operator operation, const Term *left, const Term *right);
const Term *term_not(Terms *terms, const Term *term);
const Term *term_and(Terms *terms, const Term *left, const Term *right);
const Term *term_or(Terms *terms, const Term *left, const Term *right);
// Of two numbers or two truths.
const Term *term_choose(Terms *terms, const Term *condition, const Term *then,
                        const Term *otherwise);
// Splits `x + 3` into x and 3. A number has no base, so that gives NULL.
const Term *term_base(const Term *term, int64_t *offset);

// `image` gives what stands for a variable or a flag. If it gives NULL, so does this.
typedef const Term *TermImage(void *context, const Term *variable);
const Term *term_substitute(Terms *terms, const Term *term, TermImage *image, void *context);
// For terms that share parts.
void term_substitute_all(Terms *terms, const Term *const *list, uint32_t count, TermImage *image,
                         void *context, const Term **results);
// How many distinct terms it and the others are made of.
uint64_t term_size(Terms *terms, const Term *term, const Term *const *others, uint32_t count);
// A set of terms serves one solver.
Z3_ast term_translate(const Solver *solver, const Term *term);

typedef const char *TermName(void *context, const Term *variable);
const char *term_spell(Arena *out, const Term *term, TermName *name, void *context);

#endif
