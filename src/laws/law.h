// Laws in their compact form, and what the module's files offer one another. Private to laws.
#ifndef DARN_LAWS_LAW_H
#define DARN_LAWS_LAW_H

#include "laws/data.h"

enum {
  MOST_ATOMS = 4,
  MOST_TERM = LAWS_MOST_SIZE,
  MOST_VARIABLES = 16,
  MOST_GUARDS = 2,
  MOST_OPERANDS = 3,
  MOST_CALLS = 16,
  MOST_SLOTS = MOST_VARIABLES + MOST_CALLS,
  VARIABLE = 128, // a symbol below it is a function
};

// In prefix order.
typedef struct {
  uint8_t length;
  uint8_t symbols[MOST_TERM];
} Term;

typedef struct {
  Term term;
  uint8_t result;
  bool is_right;
} Atom;

typedef enum __attribute__((packed)) {
  GUARD_CONSTANT, // `detail` is the Constant
  GUARD_EQUAL,
  GUARD_LESS,
  GUARD_POSITIVE,
  GUARD_NEGATIVE,
  GUARD_NATURAL, // none of the operands is negative
  GUARD_OPPOSITE,
  GUARD_CONGRUENT,
  GUARD_CALL, // `detail` is a boolean function
} GuardKind;

typedef struct {
  double period;
  GuardKind kind;
  bool is_negated;
  uint8_t detail;
  uint8_t count;
  uint8_t operands[MOST_OPERANDS];
} Guard;

// It names no value, so it holds for any Data of its subject.
typedef struct Law {
  Atom atoms[MOST_ATOMS];
  uint8_t sorts[MOST_VARIABLES];
  uint8_t atom_count;
  uint8_t variable_count;
  uint8_t guard_count;
  bool is_equivalence;
  bool is_sampled; // it was tried on part of the assignments only
  Guard guards[MOST_GUARDS];
  uint64_t support;
  uint64_t breaks; // 0 but for a near law or a check
  const char *name;
} Law;

// A set of variables, one bit for each.
typedef uint32_t Variables;

// ---- law.c --------------------------------------------------------------------------------------

uint32_t law_size(const Law *law);
// The effort to read it: its size, and more for guards and for a form that is not an equation.
uint32_t law_weight(const Law *law);
uint32_t law_call_count(const Law *law);
uint32_t law_side_count(const Law *law, bool is_right);
Variables term_variables(const Term *term);
Variables law_arguments(const Law *law);
// The variables that a guard sets to a constant.
Variables law_pinned(const Law *law);
// `term = variable` alone, or `term = z <=> term = z` where z is in no term.
bool law_is_equation(const Law *law);
Law law_converse(const Law *law);
// Numbers the variables in order of first use, with the atoms taken in the given order or as they
// are.
Law law_renumber(const Law *old, const uint8_t *order);
// The same for laws that differ only in names, in the order of atoms, or in an equivalence's sides.
Law law_canonical(const Law *law);
// Orders laws by their form alone.
int law_compare(const Law *left, const Law *right);

// A nested call, flattened: each result has a slot, numbered after the law's variables.
typedef struct {
  uint8_t function;
  uint8_t slots[MOST_WIDTH];
} Call;

typedef struct {
  uint32_t call_count;
  uint32_t slot_count;
  Call calls[MOST_CALLS];
} Calls;

enum { FRESH_SLOT = UINT8_MAX };
// Appends the term's calls, innermost first, and returns the slot of its value: `result`, unless
// that is FRESH_SLOT.
uint8_t calls_add_term(Calls *calls, const Data *data, const Term *term, uint8_t result);

// ---- guard.c ------------------------------------------------------------------------------------

typedef enum { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } Truth;

static inline bool guard_pins(const Guard *guard) {
  return guard->kind == GUARD_CONSTANT && !guard->is_negated;
}
Variables guard_variables(const Guard *guard);
Guard guard_constant(uint8_t variable, Constant constant);
// Over the law's arguments that may be negative, of which there may be none.
Guard guard_natural(const Data *data, const Law *law, bool is_lenient);
Truth guard_test(const Data *data, const Law *law, const Guard *guard, const ValueId *values);
// Appends the predicates that fit the law's variables, none negated, simplest first. With
// `is_lenient` they need only be well typed.
void guard_list(const Data *data, const Law *law, bool is_lenient, GArray *guards);

// ---- spell.c and parse.c ------------------------------------------------------------------------

typedef struct {
  const char *of[MOST_VARIABLES];
} Names;

Names spell_names(Arena *out, const Data *data, const Law *law);
const char *spell_guard(Arena *out, const Data *data, const Guard *guard, const Names *names);
// Fills in the statement's words and size.
LawStatement spell_law(Arena *out, const Data *data, const Law *law);
// Appends `name(arguments)`, with each function's name after `prefix`.
void spell_term(GString *out, const Data *data, const Term *term, const Names *names,
                const char *prefix);
const char *const *strings_keep(Arena *out, const GPtrArray *strings);
// Returns why the statement is no law of these functions, or NULL.
const char *parse_law(Arena *out, const Data *data, const LawStatement *statement, Law *law);

// ---- query.c ------------------------------------------------------------------------------------

// A conjunctive query: calls that share slots, the law's guards, and perhaps one inequality.
typedef struct {
  const Law *law;
  Calls calls;
  bool has_inequality;
  uint8_t unequal[2];
} Query;

// Gets the values of all the slots. False ends the query.
typedef bool (*Visitor)(void *context, const ValueId *values);

typedef struct {
  uint64_t most;   // stop at this many answers; 0 for all
  uint64_t budget; // stop after looking at this many rows; 0 for no limit
  Visitor visit;   // or NULL
  void *context;
  bool is_sample; // take few answers for each outermost row, so that they differ
} Asking;

// One for each thread.
typedef struct {
  const Data *data;
  const Deadline *deadline;
  bool gave_up; // a query ran out of budget or time; whoever cares clears it
                // Lets a join of millions of rows take only a few partners for each outermost row.
  bool may_thin;
  bool has_thinned;
  struct Memo *memo;
  uint32_t generation;
} Evaluator;

Evaluator evaluator_new(const Data *data, const Deadline *deadline);
void evaluator_free(Evaluator *evaluator);
uint64_t query_count(Evaluator *evaluator, const Query *query, const Asking *asking);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluator, evaluator_free)

// ---- evidence.c ---------------------------------------------------------------------------------

// Disjoint queries whose union is the negative evidence. Returns how many.
uint32_t evidence_negative_queries(const Data *data, const Law *law, Query queries[MOST_ATOMS]);
uint64_t evidence_for(Evaluator *evaluator, const Law *law, Asking asking);
uint64_t evidence_against(Evaluator *evaluator, const Law *law, Asking asking);
// Whether the positive evidence gives each free argument more than one value.
bool evidence_is_varied(Evaluator *evaluator, const Law *law);
// Adds the smallest counterexample, and with `explain` the examples and the SQL.
void evidence_describe(Arena *out, Evaluator *evaluator, const Law *law, bool explain,
                       LawStatement *statement);

// ---- sql.c --------------------------------------------------------------------------------------

const char *sql_of_queries(Arena *out, const Data *data, const Query *queries, uint32_t count);

// ---- abduce.c -----------------------------------------------------------------------------------

enum { LEAST_SUPPORT = 8 };

// Adds to the law's guards the ones that exclude all negative evidence and keep the most positive.
// Strict ones speak only of arguments, and keep LEAST_SUPPORT and half of the positive evidence.
bool abduce(Evaluator *evaluator, Law *law, bool is_strict);

// ---- near.c -------------------------------------------------------------------------------------

// Whether a refuted law is true but for a few rows; if so, fills in its counts.
bool near_test(Evaluator *evaluator, Law *law);

// ---- enumerate.c, catalog.c and group.c ---------------------------------------------------------

// The terms of some atoms, before their variables are chosen.
typedef struct {
  uint8_t count;
  const struct Skeleton *skeletons[MOST_ATOMS];
} Shape;

// Hands out the shapes of one size. Threads may share it.
typedef struct Shapes Shapes;

Shapes *shapes_new(const Data *data, uint32_t size, const Deadline *deadline);
void shapes_free(Shapes *shapes);
bool shapes_next(Shapes *shapes, Shape *shape);
// False if there were too many terms to hold.
bool shapes_are_whole(const Shapes *shapes);
// Calls `try` once for each connected equivalence of that shape, up to renaming and order. False
// from it ends the enumeration.
void shape_enumerate(const Shape *shape, bool (*try)(void *context, const Law *law), void *context);

// A textbook law for particular functions.
typedef struct {
  Law law;
  uint32_t least_support;
  bool may_need_guard;
} Known;

void catalog_list(const Data *data, GArray *list);
// Appends the equations above `size` that a few assignments suggest.
void group_terms(const Data *data, uint32_t size, const LawsOptions *options, GArray *laws);

// ---- prove.c ------------------------------------------------------------------------------------

// Laws taken as true. Threads may share it while none adds to it.
typedef struct Theory Theory;

Theory *theory_new(const Data *data);
void theory_free(Theory *theory);
void theory_clear(Theory *theory);
void theory_add(Theory *theory, const Law *law);
// Leaves out or restores the law that was added `index`th.
void theory_enable(Theory *theory, uint32_t index, bool is_enabled);
// False means only that no short proof was found.
bool theory_proves(const Theory *theory, const Law *law);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Theory, theory_free)

// ---- judge.c and search.c -----------------------------------------------------------------------

// One for each thread.
typedef struct {
  Evaluator evaluator;
  const Theory *theory; // what the short list has so far; NULL when all laws are wanted
  uint32_t size;        // the most that is searched whole
  uint64_t patience;    // rows in which support must begin to show; 0 for no limit
  GArray *found;        // of Law
} Judge;

// Each appends what holds of the candidate, if anything does.
void judge_candidate(Judge *judge, const Law *candidate);
void judge_known(Judge *judge, const Known *known);
void judge_equation(Judge *judge, const Law *equation);

// Appends the laws and near laws, best first. Returns the largest size that was searched whole.
uint32_t search_laws(const Data *data, const LawsOptions *options, GArray *laws);
void search_rank(GArray *laws, bool named_first);

#endif
