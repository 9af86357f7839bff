// Private to invariants: program points, their samples, and the summaries that facts are read from.
#ifndef DARN_INVARIANTS_MODEL_H
#define DARN_INVARIANTS_MODEL_H

#include "invariants/invariants.h"

enum {
  ENOUGH_SAMPLES = 7, // a fair coin falls one way so often with a chance below 0.01
  MOST_TERMS = 1024,  // at one point, before derived ones
  MOST_DERIVED = 48,  // elements and parts of arrays at one point
  MOST_STATES = 96,   // at one point
};
#define CHANCE 0.01

// ---- Values -------------------------------------------------------------------------------------

// Holds every 64-bit integer and every double exactly.
typedef long double Number;

// A set of the ways in which two values can compare.
typedef enum { LESS = 1, EQUAL = 2, GREATER = 4, ANY_RELATION = 7 } Relation;

static inline Relation relation_of(Number left, Number right) {
  return left < right ? LESS : left > right ? GREATER : left == right ? EQUAL : ANY_RELATION;
}
static inline Relation relation_mirrored(Relation relation) {
  return (relation & EQUAL) | (relation & LESS) << 2 | (relation & GREATER) >> 2;
}
static inline bool relation_within(Relation relation, Relation allowed) {
  return !(relation & ~allowed);
}

// An array's elements or a string's bytes. Immutable once sealed, and counted by reference.
typedef struct {
  uint32_t length;
  Relation order; // of each element to the next
  uint64_t hash;
  Number least;
  Number most;
  Number cells[];
} Sequence;

typedef struct {
  Number number;      // a scalar's value, a string's hash or an array's size
  Sequence *sequence; // NULL for a scalar, and for an array that is too long to look into
  bool is_present;
} Datum;

Sequence *sequence_new(uint32_t length);
// These take over the caller's reference.
Datum datum_of_array(Sequence *sequence);
Datum datum_of_string(Bytes bytes);
Datum datum_copy(const Datum *datum);
void data_clear(Datum *data, size_t count);

static inline Datum datum_of(Number number) {
  return (Datum){.number = number, .is_present = true};
}

// ---- Terms --------------------------------------------------------------------------------------

typedef enum { SORT_INTEGER, SORT_REAL, SORT_BOOLEAN, SORT_POINTER, SORT_STRING } Sort;

typedef enum {
  TERM_VARIABLE, // `left` is its index among the point's variables, or the entry's if `is_orig`
  TERM_SIZE,     // of the array or string `left`
  TERM_ELEMENT,  // left[right + offset]
  TERM_PART,     // left[0..right-1]
} TermKind;

// A variable that a source supplies, or a value derived from such.
typedef struct {
  const char *name;  // an array's ends in `[]`
  const char *plain; // without `orig`
  const Type *type;  // of a scalar or an element, if known
  TermKind kind;
  Sort sort;
  bool is_array;
  bool is_orig;
  bool is_by_value;   // a parameter: the caller sees no change to it
  bool is_fixed;      // and is never assigned, so that it needs no `orig`
  bool is_background; // facts about such terms alone say nothing of this point
  bool is_synthetic;  // a tracer's invention, such as a class name
  bool is_never_null; // as goes without saying
  int32_t flow;       // terms meet in the data flow if these are equal, or one is negative
  int32_t index_flow; // likewise, for an array's indices
  uint64_t declared_length;
  int32_t left;
  int32_t right;
  int32_t offset;
  int32_t twin; // x for orig(x), and the reverse; or -1
} Term;

static inline bool term_is_numeric(const Term *term) {
  return term->sort == SORT_INTEGER || term->sort == SORT_REAL;
}
static inline bool term_is_part(const Term *term) {
  return term->kind == TERM_ELEMENT || term->kind == TERM_PART;
}
bool terms_meet(const Term *left, const Term *right);

// ---- Conditions ---------------------------------------------------------------------------------

typedef struct Point Point;

// An expression over one point's terms. A leaf has OPERATOR_NONE.
typedef struct Condition {
  Operator operation;
  const struct Condition *left;
  const struct Condition *right;
  int32_t term; // or -1 for a constant
  Number number;
  const char *spelling; // of a constant
} Condition;

// One chain of tests as text, in which `$` stands for the way to an object's fields.
typedef struct Chain {
  GPtrArray *tests;
  const struct Chain *guard; // or NULL: it applies only in this state of an enclosing chain
  uint32_t guard_state;
} Chain;

typedef struct {
  const Point *point;
  GHashTable *constants; // names to Numbers
  const char *receiver;  // replaces `$`
  bool is_at_entry;      // names mean their values at entry
} Scope;

// NULL if the text is no expression over the scope's names; `stop` then says where it went wrong.
const Condition *condition_parse(Arena *out, const Scope *scope, const char *text,
                                 const char **stop);
const Condition *condition_not(Arena *out, const Condition *condition);
// With AND or OR; a NULL `left` gives `right`.
const Condition *condition_join(Arena *out, Operator operation, const Condition *left,
                                const Condition *right);
// False if a value that it needs is missing.
bool condition_evaluate(const Condition *condition, const Datum *sample, Number *value);
bool condition_is_true(const Condition *condition, const Datum *sample);
// Sets `mentioned[term]` for each of its terms.
void condition_mark_terms(const Condition *condition, bool *mentioned);
Relation operator_relation(Operator operation);

// ---- Linear algebra -----------------------------------------------------------------------------

// Independent rows of integers, modulo a large prime.
typedef struct {
  uint32_t width;
  GArray *rows;
} Basis;

Basis basis_new(uint32_t width);
// False if the row is a combination of earlier ones.
bool basis_add(Basis *basis, const int64_t *row);
bool basis_spans(const Basis *basis, const int64_t *row);

// The affine hull of a point's numeric terms.
typedef struct Hull Hull;

Hull *hull_new(const Point *point);
void hull_free(Hull *hull);
void hull_add(Hull *hull, const Datum *sample);
// Finds the one relation `sum(factors[i] * terms[i]) + factors[count] == 0` of two or three terms.
bool hull_relate(const Hull *hull, const int32_t *terms, uint32_t count, Number *factors);

// ---- Summaries ----------------------------------------------------------------------------------

enum { MOST_DISTINCT = 8, MOST_CHOICES = 3 };

// Of a scalar's values, or of all an array's elements.
typedef struct {
  uint64_t count;
  uint32_t distinct; // stops counting at MOST_DISTINCT
  bool has_zero;
  bool has_nan;
  uint64_t modulus; // of the differences
  Number values[MOST_DISTINCT];
  uint64_t repeats[MOST_CHOICES];
  Number least;
  Number most;
  uint64_t least_arrivals; // a value that stays put arrives once
  uint64_t most_arrivals;
  uint64_t arrivals;
  Number last;
  double sum;
} Tally;

typedef struct {
  uint64_t count; // samples that have it
  Tally tally;
  // For strings and arrays, as wholes.
  Sequence *choices[MOST_CHOICES];
  uint32_t choice_count; // one more than fit, if there were more
  uint64_t last_hash;
  uint64_t filled; // samples with elements
  uint64_t steps;  // from an element to the next, in samples that differ from the one before
  Relation order;
  bool has_gaps; // some elements were not yet set
} Profile;

typedef enum { MAY_OFFSET = 1, MAY_CONTAIN = 2, MAY_REVERSE = 4 } Hope;

// Two terms, of which the first is an array if either is.
typedef struct {
  uint16_t left;
  uint16_t right;
  uint8_t seen;  // a Relation
  uint8_t hopes; // those not yet refuted
  uint64_t count;
  int64_t offset;
} Pair;

// All that is remembered of a stream of samples.
typedef struct {
  const Point *point;
  uint64_t samples;
  Profile *profiles;
  GArray *pairs; // those of which something may still hold
  Hull *hull;
} Summary;

// Without `keeps_all`, only terms that meet are compared.
Summary *summary_new(const Point *point, bool keeps_all);
void summary_free(Summary *summary);
void summary_add(Summary *summary, const Datum *sample);
// How the values compare, element by element where they are arrays. 0 if there is nothing to see.
Relation data_relation(const Term *left, const Datum *first, const Term *right,
                       const Datum *second);
// An element of an array, or a substring of a string.
bool data_contains(const Datum *whole, const Datum *part, bool is_string);
bool data_reversed(const Datum *first, const Datum *second);

// ---- Points -------------------------------------------------------------------------------------

typedef struct State {
  const Condition *condition; // at an exit, of the values at entry
  const Condition *after;     // at an exit, of the values then; or NULL
  const struct State *guard;
  uint64_t samples;
  Summary *summary; // NULL until it has a sample
} State;

// A chain at one point.
typedef struct {
  const Chain *chain;
  const char *receiver;
  bool is_own;     // the function makes these tests
  bool is_objects; // they are over an object's fields
  bool is_outcome; // they are over the result
  uint32_t count;  // of states: one more than of tests. 0 if it does not fit the point
  const Condition **tests;
  State *states;
  uint64_t *moves; // [from * count + to]
} Space;

// Samples also count for a more general point: an object's, or the union of a function's exits.
typedef struct {
  Point *target;
  const char *receiver; // put before the target's names, it gives ours
  bool is_muted;        // the object is not yet made, or is out of reach
  bool is_writer;       // the function changes the object itself
  int32_t *variables;   // ours for each of the target's, or -1
} Link;

// Two tests over an object, and how often they came out each way.
typedef struct {
  const Condition *tests[2];
  uint64_t counts[2][2];
} Crossing;

struct Point {
  PointKind kind;
  const char *name;
  const char *title;
  const char *subject;
  Span span;
  bool is_from_trace;
  bool is_passage;   // it only hands its samples on
  bool has_receiver; // its names are fields
  GArray *variables; // Terms
  Point *entry;      // of an exit
  GArray *links;
  GArray *spaces;
  uint64_t samples;
  uint32_t open_calls; // of an object: its functions in progress
  // Set by the first sample.
  uint32_t term_count;
  Term *terms;
  Datum *sample;
  Summary *summary;
  GArray *crossings;
  GArray *facts; // set by `model_conclude`
};

typedef struct Fact Fact;

typedef struct {
  Arena *arena;
  InvariantOptions options;
  GPtrArray *points;
  GPtrArray *chains; // the options' splits come first
  uint32_t split_count;
  GHashTable *constants; // that chains name
  GArray *landmarks;     // Numbers that the program spells out
  uint64_t samples;
  bool is_learning;
  // If set, it is told of each fact that a sample breaks.
  void (*breach)(void *context, const Point *point, Fact *fact);
  void *context;
} Model;

Model *model_new(const InvariantOptions *options);
void model_free(Model *model);
Point *model_add_point(Model *model, PointKind kind, const char *name);
Chain *model_add_chain(Model *model);
// Fails on a split that fits no point.
bool model_check_splits(Model *model, Diag *diag);
// `entry` holds the values of an exit's entry point; else it is NULL.
void model_take(Model *model, Point *point, const Datum *values, const Datum *entry);
void point_add_space(Point *point, Space space);
void terms_derive(Model *model, Point *point);
void terms_evaluate(const Point *point, const Datum *values, const Datum *entry, Datum *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

#define VARIABLE_AT(point, index) (&g_array_index((point)->variables, Term, index))
#define EACH(Type, item, array)                                                                 \
  for (__typeof__(Type) *item = (Type *)(array)->data; /* NOLINT(bugprone-macro-parentheses) */ \
       (item) && (item) < (Type *)(array)->data + (array)->len; (item)++)

#endif
