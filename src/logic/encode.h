// Running the bytecode on terms. Private to logic.
//
// Beside its term, each word keeps a witness: the value that it has when nothing is changed.
// Whatever the integers cannot express (floating point, bits, addresses, the C library) is
// *pinned*: the formula demands that the term equal its witness, and the run goes on with that. So
// a formula may lack some ways to pass a test, and then says that it is partial.
#ifndef DARN_LOGIC_ENCODE_H
#define DARN_LOGIC_ENCODE_H

#include "logic/logic.h"
#include "logic/term.h"
#include "vm/code.h"

// Immutable, so states share them.
typedef struct {
  Value value;       // the witness
  const Term *term;  // NULL where it is just that
  const Term *unset; // when it is uninitialised; NULL for never
  bool is_unset;     // on the witness's run
  uint32_t block;    // of a proof, that wrote it
  const Node *node;  // likewise
} Word;

// ---- What all runs share ------------------------------------------------------------------------
// Equal places get equal numbers in every run, so that one run's proof can speak of another's
// state.

// An object of the program.
typedef struct {
  uint32_t id;
  uint64_t size;
  const Variable *variable; // or NULL
  bool is_zeroed;
  Bytes text;    // of a literal or an argument of main
  GArray *cells; // the numbers of those that some run has touched
} Region;

typedef struct {
  const Region *region;
  uint32_t offset;
  Scalar scalar;
} Cell;

// A variable's number is its kind, plus this many times its index.
typedef enum { NAME_REGISTER, NAME_CELL, NAME_INPUT, NAME_MACRO, NAME_FREE, NAME_KINDS } NameKind;

typedef struct Call {
  const struct Call *caller;
  const Routine *routine;
  uint32_t base;    // its first register
  uint32_t context; // a hash of the calls that led here
  uint32_t depth;
} Call;

typedef struct {
  const Term *variable;
  const Term *value;
} Assignment;

// A stretch of a passing run that ends at a branch or a probe. Its terms are over the state at its
// start.
typedef struct {
  const Term *condition; // of following the run
  const Term *claim;     // that what it prints is right
  uint32_t count;
  const Assignment *assignments;
  const Term *interpolant; // at its end; NULL where that grew too large
  // If it ends at a probe.
  const Probe *probe;
  const Term *result; // the variable that then holds the probe's value
  const Call *call;
  const Word *const *registers;
  const Test *test;
} Block;

typedef struct {
  const Test *test;
  uint64_t work; // of the unchanged run
  uint32_t depth;
  GHashTable *inputs; // from the variable of each result of the library to its number term
} Goal;

typedef struct {
  Goal run;
  GPtrArray *blocks;
  GArray *start; // Assignments: the inputs, and memory that starts as zero
} Proof;

struct Logic {
  Vm *vm;
  const Probes *probes;
  const Program *program;
  Judging judging;
  Arena *arena;
  Terms terms;
  Solver *solver;
  Z3_ast premise; // assumed at every check
  Z3_solver assertions;
  GHashTable *numbers; // see `logic_number`
  GPtrArray *regions;
  GArray *cells;
  GPtrArray *input_nodes; // by input
  uint64_t free_count;
  GArray *goals;
  GArray *proofs;
  GHashTable *roadblocks; // from a probe to an array of the Blocks that end there
  uint64_t work;
  LogicCost cost;
};

// ---- One run ------------------------------------------------------------------------------------

typedef struct {
  const Word **items;
  uint32_t count;
} Words;

// All the paths that have come to one instruction, having read and printed alike.
typedef struct {
  const Term *guard; // when the run comes here
  uint32_t at;
  bool is_actual; // the unchanged run is among them
  Words registers;
  Words cells;
  Bytes output;
  Matcher matcher;
  uint64_t input_position;
  const void *library; // its LIBRARY_STATE_SIZE bytes
  uint32_t allocations;
  uint32_t detours; // passes of loops and recursive calls that the witnesses did not ask for
  uint64_t length;  // in instructions
} State;

typedef enum {
  MODE_PLAIN,     // the unchanged run
  MODE_PROOF,     // likewise, cut into blocks
  MODE_RELAXED,   // the values of the soft sites are free
  MODE_EDITED,    // each edit has a flag
  MODE_SUMMARIES, // likewise, but after each statement the run goes on as if unchanged
} Mode;

// One time that a soft probe may run.
typedef struct {
  uint32_t probe;
  const Term *guard;
  const Term *value;
} Relaxation;

typedef struct {
  const Block *block;
  const Term *is_broken;
} Obstacle;

typedef struct {
  // Given.
  Logic *logic;
  Arena *arena;
  Mode mode;
  Goal *goal;
  const Term *const *selectors; // by site, for MODE_RELAXED; NULL for a hard one
  Proof *proof;                 // to make, or to summarise by
  GArray *relaxations;
  GArray *obstacles; // or NULL
  // Found.
  const Term *passes; // for MODE_SUMMARIES, that the proof still holds
  bool is_partial;
  bool is_abandoned; // for its size, or since the unchanged run does what formulas lack
  // In progress.
  uint64_t work;
  uint64_t most_work;
  uint32_t state_count;
  uint32_t block_number;
  const Term *claim;
  GArray *assignments;
  GHashTable *occurrences;
} Encoder;

// ---- logic.c ------------------------------------------------------------------------------------

// A slot for the number that goes with these keys in every run. It starts as 0.
uint32_t *logic_number(Logic *logic, char table, uint64_t first, uint64_t second);
void logic_assert(Logic *logic, const Term *term);
// At most `most` of the terms hold.
void logic_assert_at_most(Logic *logic, const Term *const *terms, uint32_t count, uint32_t most);
void logic_push(Logic *logic);
void logic_pop(Logic *logic);
// On ANSWER_YES, releases `*model` and replaces it. A model may be NULL.
Answer logic_check(Logic *logic, Z3_model *model);
void logic_release(const Logic *logic, Z3_model model);
// A truth is 0 or 1.
void logic_evaluate(Logic *logic, Z3_model model, const Term *const *terms, uint32_t count,
                    int64_t *values);
// Improves the model until as few of the terms hold as can be, and returns how many.
uint32_t logic_minimise(Logic *logic, Z3_model *model, const Term *const *terms, uint32_t count);

static inline const Term *logic_variable(Logic *logic, NameKind kind, uint64_t index) {
  return term_variable(&logic->terms, (int64_t)(index * NAME_KINDS + kind));
}

// ---- explore.c ----------------------------------------------------------------------------------

void encode(Encoder *encoder);
// Ends the paths with this exit status.
void encode_exit(Encoder *encoder, State *state, const Word *status);

// ---- state.c ------------------------------------------------------------------------------------
// Here and below, false or NULL means that no path of the state goes on.

const Word *word_new(Encoder *encoder, Value value, const Term *term);
const Word *word_unset(Encoder *encoder);
const Term *word_term(Encoder *encoder, const Word *word);
// It has the witness of `actual`, which is one of the two.
const Word *word_choose(Encoder *encoder, const Term *condition, const Word *then,
                        const Word *otherwise, const Word *actual);
const Word *words_get(Words words, uint32_t index);
// As the program reads and writes a register or a cell.
const Word *state_read(Encoder *encoder, const State *state, NameKind kind, uint32_t index);
void state_write(Encoder *encoder, State *state, NameKind kind, uint32_t index, const Word *word,
                 const Node *node);
State *state_fork(Encoder *encoder, const State *state);
// False where the two cannot be one.
bool state_merge(Encoder *encoder, State *into, const State *other);
// `holds` says whether the witnesses satisfy it.
bool state_require(Encoder *encoder, State *state, const Term *condition, bool holds);
bool state_require_set(Encoder *encoder, State *state, const Word *word);
bool state_pin(Encoder *encoder, State *state, const Word *word);
// For what formulas lack. Returns false.
bool state_give_up(Encoder *encoder, const State *state);

// ---- operate.c ----------------------------------------------------------------------------------

const Term *operate_range(Encoder *encoder, const Term *term, Scalar scalar);
const Word *operate_convert(Encoder *encoder, State *state, const Word *word, Scalar from,
                            Scalar to);
const Word *operate_binary(Encoder *encoder, State *state, Operator operation, Scalar scalar,
                           const Word *left, const Word *right);

// ---- memory.c -----------------------------------------------------------------------------------

// The one that goes with these keys in every run; `model` describes it.
Region *region_get(Logic *logic, char table, uint64_t first, uint64_t second, Region model);
// NULL for a pointer to anything else.
Region *region_of(Logic *logic, Value pointer);
// What it holds before it is written.
const Word *cell_start(Encoder *encoder, uint32_t cell);
// Forgets what the bytes [begin, end) hold.
void region_clear(Encoder *encoder, State *state, const Region *region, uint64_t begin,
                  uint64_t end);
bool region_store(Encoder *encoder, State *state, Value pointer, Scalar scalar, const Word *word);
bool region_copy(Encoder *encoder, State *state, Value to, Value from, uint64_t size);
// OP_OFFSET, OP_LOAD or OP_STORE. The first two give their result, and a store gives `stored`.
const Word *region_access(Encoder *encoder, State *state, const Instruction *instruction,
                          const Word *base, const Word *index, const Word *stored);

// ---- foreign.c ----------------------------------------------------------------------------------

typedef struct Foreign Foreign;

// Gets the machine ready to serve as the C library of this run, and sets `state->library`.
Foreign *foreign_start(Encoder *encoder, State *state);
const Word *foreign_call(Foreign *foreign, State *state, const Call *call,
                         const LibraryFunction *function, const Word **arguments);

// ---- relax.c ------------------------------------------------------------------------------------

// Writes what the probe's value may be to the register `target`.
bool relax_probe(Encoder *encoder, State *state, const Call *call, uint32_t probe, const Word *word,
                 uint32_t target);
// Fills `operations` with those that an edit of the site may choose, and returns how many.
uint32_t relax_choices(const Site *site, Operator operations[OPERATOR_COUNT]);
const Term *relax_flag(Logic *logic, Choice choice);

// ---- proof.c ------------------------------------------------------------------------------------

Block *proof_end_block(Encoder *encoder, State *state);
void proof_interpolate(Logic *logic, Proof *proof);
// A word for one result of the library, which a proof takes as an input.
const Word *proof_input(Encoder *encoder, const Call *call, const Instruction *instruction,
                        const Node *node, Value value);
// The block's interpolant in another run's state. NULL if that lacks something that it speaks of.
const Term *proof_apply(Encoder *encoder, const State *state, const Block *block);
Roadblock proof_spell(Logic *logic, Arena *out, const Block *block);

#endif
