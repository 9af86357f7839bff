// Edits: generating them, trying them as overlays, and writing them as text.
#ifndef DARN_EDIT_H
#define DARN_EDIT_H

#include "vm/vm.h"

// ---- Patches ------------------------------------------------------------------------------------

typedef struct {
  Span span;
  Bytes text;
  uint32_t edits; // in a Patch, a bit for each edit that it comes from
} Replacement;

// Replacements in one set of sources, in order, of which no two overlap.
typedef struct {
  uint32_t count;
  const Replacement *replacements;
} Patch;

// New sources with the patch made.
Sources *patch_apply(const Sources *sources, Patch patch);
// One patch with the effect of `first` and then `second`, which is of the text that `first` makes.
Patch patch_compose(Arena *out, const Sources *sources, Patch first, Patch second);
// Where a place in the sources is once they are patched; if it is replaced, where its replacement
// starts.
uint32_t patch_map(Patch patch, uint32_t file, uint32_t offset);

// Whole lines that change, each with its ending.
typedef struct {
  uint32_t file;
  uint32_t old_line; // the first one's number, before and after
  uint32_t new_line;
  Bytes removed;
  Bytes added;
} Hunk;

// Appends a Hunk for each run of changed lines.
void patch_hunks(Arena *out, const Sources *sources, Patch patch, GArray *hunks);
// A unified diff, for `patch --binary`.
Bytes patch_diff(Arena *out, const Sources *sources, Patch patch);
// Writes the patched files. Each is replaced atomically, and none is if any has changed on disk.
bool patch_write(const Sources *sources, Patch patch, Diag *diag);

// ---- Edits --------------------------------------------------------------------------------------

// A cost is a surprise: one more makes an edit about e times less likely to be the one meant.
#define EDIT_KINDS(X) /* kind, name, base cost, the mistake that it mends */                   \
  X(OUTPUT_TEXT, "output-text", 2.0, "the text that is printed differs from what is expected") \
  X(OUTPUT_FORMAT, "output-format", 2.0, "a value is printed in the wrong form")               \
  X(DELETE_PRINT, "extra-output", 2.5, "something is printed that should not be")              \
  X(INSERT_PRINT, "missing-output", 4.0, "something that should be printed is not")            \
  X(SEPARATOR, "separator", 5.0, "a separator is printed after every item, not between items") \
  X(FORMAT, "format", 1.5, "a format does not match its argument")                             \
  X(INPUT_FORMAT, "input-format", 3.5, "a format does not match the input")                    \
  X(INITIALISE, "initialisation", 2.5, "a variable starts with no value")                      \
  X(RETURN, "missing-return", 2.5, "a result is not returned")                                 \
  X(ARRAY_SIZE, "array-size", 3.5, "an array is too small")                                    \
  X(EQUALITY, "equality", 3.0, "`=` and `==` are mixed up")                                    \
  X(SEMICOLON, "semicolon", 2.5, "a stray semicolon ends a statement early")                   \
  X(COMPARISON, "comparison", 4.5, "a comparison uses the wrong operator")                     \
  X(LOGIC, "logic", 4.9, "a condition is put together wrongly")                                \
  X(OPERATOR, "operator", 6.3, "a calculation uses the wrong operator")                        \
  X(CONSTANT, "constant", 5.3, "a constant is wrong")                                          \
  X(VARIABLE, "variable", 5.7, "the wrong variable is used")                                   \
  X(OFF_BY_ONE, "off-by-one", 6.0, "a value is off by one")                                    \
  X(RANGE, "range", 6.0, "a loop counts over the wrong range")                                 \
  X(EXTRA_OPERAND, "extra-operand", 6.0, "part of an expression should not be there")          \
  X(ORDER, "order", 6.0, "two things are the wrong way round")                                 \
  X(PRECEDENCE, "precedence", 5.2, "operators do not group as was meant")                      \
  X(TYPE, "type", 5.0, "a value is held or calculated in the wrong type")                      \
  X(FUNCTION, "function", 6.5, "the wrong function is called")                                 \
  X(DELETE, "extra-statement", 6.0, "a statement should not be there")                         \
  X(STRUCTURE, "structure", 6.0, "statements run under the wrong condition")                   \
  X(MOVE, "misplaced", 6.2, "a statement is in the wrong place")                               \
  X(INSERT, "missing-statement", 7.2, "a statement is missing")                                \
  X(EXPRESSION, "expression", 8.0, "an expression calculates the wrong thing")                 \
  X(CONDITION, "condition", 8.1, "a condition misses a case")                                  \
  X(GUARD, "guard", 9.0, "a statement runs in a case where it should not")                     \
  X(SPECIAL_CASE, "special-case", 10.0, "a special case is not handled")                       \
  X(GRAFT, "graft", 6.0, "a calculation or a test is wrong or missing")                        \
  X(SYNTAX, "syntax", 1.0, "the program does not compile")

#define AS_EDIT_KIND(kind, name, cost, mistake) EDIT_##kind,
typedef enum { EDIT_KINDS(AS_EDIT_KIND) } EditKind;
#undef AS_EDIT_KIND

const char *edit_kind_name(EditKind kind);
const char *edit_kind_mistake(EditKind kind);

typedef enum {
  CHANGE_REPLACE, // `target` by `node`
  CHANGE_INSERT_BEFORE,
  CHANGE_INSERT_AFTER,
  CHANGE_DELETE,
  CHANGE_OVERLAY, // as CHANGE_REPLACE, but other changes give its text
  CHANGE_TEXT,    // `span` by `text`
} ChangeKind;

typedef struct {
  ChangeKind kind;
  const Node *target;
  const Node *node;
  Span span;
  const char *text;
} Change;

typedef struct Edit {
  EditKind kind;
  float cost;
  Span place;       // where a person would say that it is
  const Node *site; // likewise; NULL outside functions and initialisers
  bool has_overlay; // else it can be tried only by parsing its text
  uint32_t count;
  const Change *changes;
  const Retyping *retyping; // or NULL; the overlay is then on a copy of the program
  // For one with no overlay, or NULL: an edit that has, and that runs alike until it faults.
  const struct Edit *stand_in;
  // Edits of one family, if that is not 0, differ only in `condition`, which lies under a probe.
  uint32_t family;
  const Node *condition;
} Edit;

// The code with the edit laid over it, or NULL where that is not a program.
const Code *edit_overlay(Arena *out, const Code *base, const Edit *edit);
// An edit that only puts a probe on the site, or NULL if it has no scalar value.
const Edit *edit_probe(Arena *out, const Node *site);
// False where the edit cannot be written, as inside a macro's body.
bool edit_spell(Arena *out, const Program *program, const Edit *edit, Patch *patch);

// ---- Generating ---------------------------------------------------------------------------------

// What a failing run showed. Edits of the output are derived from it.
typedef struct {
  const Diag *fault; // or NULL
  bool differs;
  Bytes input;
  Bytes output;
  Bytes expected;
  size_t output_offset; // of the first difference
  size_t expected_offset;
  uint32_t piece_count;
  const Output
      *pieces; // the last ones up to that difference and a few more, pointing into `output`
} Evidence;

enum { FILLING_MOST_TERMS = 3 };

// A site's new value: `own` times its present one, plus multiples of variables, plus a constant.
typedef struct {
  const Node *site;
  int own;
  uint32_t count;
  const Variable *variables[FILLING_MOST_TERMS];
  int factors[FILLING_MOST_TERMS];
  double constant;
} Filling;

typedef struct {
  const char *theirs; // names of variables
  const char *ours;
  float likeness; // of the values that they take: about 1 for the same
} Counterpart;

// A program to borrow code from.
typedef struct {
  const Program *program; // or NULL
  uint32_t count;
  const Counterpart *counterparts; // most alike first
} Donor;

typedef struct {
  const Program *program;
  const float *site_costs; // by node: what an edit there costs extra; infinite where none can help
  const Evidence *evidence;
  uint32_t filling_count;
  const Filling *fillings;
  const Donor *donor; // or NULL
  float floor;        // only edits that cost more than this,
  float ceiling;      // and no more than this
  const Deadline *deadline;
} EditRequest;

// To bound memory, sites are left out once there are this many edits.
enum { EDIT_MOST_AT_ONCE = 60000 };

// Appends Edits, which live in `out`, in an order that depends only on the request.
void edit_generate(Arena *out, const EditRequest *request, GPtrArray *edits);

#endif
