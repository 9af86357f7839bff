// Private to input: the state of one search.
#ifndef DARN_INPUT_SEARCH_H
#define DARN_INPUT_SEARCH_H

#include "input/propose.h"

// An input, held as an edit of another so that a long one is not copied for each proposal.
typedef struct Candidate {
  const struct Candidate *parent; // NULL for the original
  Proposal proposal;
  uint32_t priority; // lower is sooner
  uint32_t cost;     // of all the edits since the original
  uint32_t depth;
  uint32_t serial;
  uint32_t habits;
  bool is_loose; // some of its changes may be needless
  // Once it has run:
  const Outcome *outcome;
  size_t words_read;
  uint32_t repeat_count;
  bool has_stalled;
} Candidate;

typedef struct {
  const Candidate *candidate; // NULL while there is none
  Draft draft;
  const Outcome *outcome;
  uint32_t penalty;
  size_t distance;
} Answer;

typedef struct {
  const InputQuery *query;
  Diag *diag;
  bool has_failed;
  Arena *arena;
  Arena *scratch;
  Prober *prober;
  GRand *random;
  Literals literals;
  const char *newline;
  double seconds;       // for the whole search
  double first_seconds; // that the original took
  uint64_t probes;
  uint32_t serial;
  uint32_t solving_count;
  uint32_t mutation_priority; // of the next round
  Candidate root;
  GSequence *queue;
  GHashTable *outcomes; // by the checksum of each input that has run
  GHashTable *visited;  // checksums too; a job that ran ahead has not visited
  GPtrArray *failures;  // the visited candidates, the original first
  GArray *proposals;
  bool fails_alike;
  const Candidate *tolerated; // the first reading whose outcome is
  Answer best;
  Bytes alternative;
} Search;

// Runs the input unless it has run before. NULL if the budget is spent.
const Outcome *search_probe(Search *search, Bytes text);
// Brings `best` nearer to the original while it still works.
void minimise(Search *search);

#endif
