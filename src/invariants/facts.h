// Private to invariants: facts, how they are found, what follows from them, and their spelling.
#ifndef DARN_INVARIANTS_FACTS_H
#define DARN_INVARIANTS_FACTS_H

#include "invariants/model.h"

// Where a term is an array, the scalar templates speak of its elements. Each has a `holds_NAME` in
// holds.c and a `spell_NAME` in spell.c; propose.c reads them off a summary.
#define TEMPLATES(X)                /* template, function, name, what its fields mean */     \
  X(ONE_OF, one_of, "one-of")       /* terms[0] is among `count` numbers */                  \
  X(WHOLE, whole, "one-of")         /* a string or array is among `count` sequences */       \
  X(BOUND, bound, "range")          /* terms[0] `relation` numbers[0]; non-zero, non-null */ \
  X(MODULUS, modulus, "modulus")    /* terms[0] is numbers[1] modulo numbers[0] */           \
  X(COMPARE, compare, "comparison") /* terms[0] `relation` terms[1] + numbers[0] */          \
  X(LINEAR, linear, "linear")       /* as hull_relate gives it */                            \
  X(ORDER, order, "order")          /* each element `relation` the next */                   \
  X(MEMBER, member, "membership")   /* terms[1] is an element or substring of terms[0] */    \
  X(REVERSE, reverse, "reversal")                                                            \
  X(STATES, states, "states") /* `claim` */

#define AS_TEMPLATE(template, function, name) TEMPLATE_##template,
typedef enum { TEMPLATES(AS_TEMPLATE) } Template;
#undef AS_TEMPLATE

struct Fact {
  Template template;
  InvariantKind kind;
  const Condition *premise; // or NULL
  const Condition *claim;
  uint32_t arity;
  int32_t terms[3];
  Relation relation;
  uint32_t count;
  Number numbers[4];
  Sequence *const *sequences;
  uint64_t support;
  bool is_telling;    // a person would write it, unless it follows from the others
  bool is_background; // it speaks only of background terms
  bool is_partial;    // some sample lacks one of its terms
  bool is_refuted;
  int rank;     // facts are considered in order of rank, then slack
  double slack; // by how much an inequality holds, on average
};

// Appends every fact that the summary bears out, each class of equal terms through one leader.
void facts_propose(const Model *model, const Summary *summary, GArray *facts);
// True too where the sample lacks a value that it needs.
bool fact_holds(const Fact *fact, const Point *point, const Datum *sample);
bool fact_is_frame(const Fact *fact, const Point *point);

// ---- Knowledge ----------------------------------------------------------------------------------

typedef struct Knowledge Knowledge;

Knowledge *knowledge_new(const Point *point);
Knowledge *knowledge_copy(const Knowledge *knowledge);
void knowledge_free(Knowledge *knowledge);
void knowledge_add(Knowledge *knowledge, const Fact *fact);
void knowledge_assume(Knowledge *knowledge, const Condition *condition);
// These may miss a consequence.
bool knowledge_implies(const Knowledge *knowledge, const Fact *fact);
bool knowledge_entails(const Knowledge *knowledge, const Condition *condition);
bool knowledge_refutes(const Knowledge *knowledge, const Fact *fact);
bool knowledge_same(const Knowledge *knowledge, int32_t left, int32_t right);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Knowledge, knowledge_free)

// ---- Concluding ---------------------------------------------------------------------------------

// Sets each point's facts from its summaries.
void model_conclude(Model *model);
// Adds what the point's either/or facts so far say, given what is known.
void states_propagate(Model *model, const Point *point, Knowledge *known);
// Of two flags, an exclusion reads better than an implication; of other tests, worse.
void states_find_exclusions(Model *model, Point *point, const Knowledge *known, bool of_flags);
void states_find_use_case(Model *model, Point *point, const Space *space, const Knowledge *known);
// `known` holds in that state.
void states_find_transition(Model *model, Point *point, const Space *space, uint32_t from,
                            const Knowledge *known);
// Fills in the points and the count of samples.
void model_publish(Arena *out, const Model *model, Invariants *result);

// ---- Spelling -----------------------------------------------------------------------------------

typedef struct {
  Arena *arena;
  const Point *point;
  bool is_code;        // as C that compiles, rather than for reading
  bool has_failed;     // C cannot say it
  GPtrArray *captures; // for code: gets the declarations that save values at entry
} Speller;

const char *spell_claim(Speller *speller, const Fact *fact);
const char *spell_fact(Speller *speller, const Fact *fact);
// NULL where C cannot say it.
const char *spell_assertion(Speller *speller, const Fact *fact);
const char *spell_condition(Speller *speller, const Condition *condition);
// "top = 9, size = 8", from the point's current sample.
const char *spell_values(Speller *speller, const Fact *fact);
void fact_mark_terms(const Fact *fact, bool *mentioned);

#endif
