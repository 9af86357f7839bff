// Manipulations as the search checks them. Private to fix.
#ifndef DARN_FIX_WISH_H
#define DARN_FIX_WISH_H

#include "fix/fix.h"
#include "trace/trace.h"

// One scalar that should hold a value.
typedef struct {
  uint32_t name;   // of the wish's names
  uint64_t offset; // in what that names, or points at
  const Type *type;
  const Field *bits;
  Value value;
  double tolerance; // for a floating one that was typed
} Cell;

// A manipulation, checked against the original program.
typedef struct {
  const Manipulation *manipulation;
  Moment moment;
  bool was_reached;     // else a fault came first
  bool needs_its_visit; // the original has these values at another visit
  uint32_t name_count;
  const char **names;
  bool *is_indirect; // by name: its cells are behind a pointer
  uint32_t cell_count;
  const Cell *cells;
  bool sets_result;
  Cell result;
} Wish;

// A wish in terms of one parse of the program.
typedef struct {
  Line line;
  Span step;                // where its names are looked up
  const Node **expressions; // by name
} Watch;

// What a run made of a wish.
typedef struct {
  bool is_granted;
  uint64_t visits;
  uint64_t steps; // before the visit that granted it, or else the wish's own; 0 if neither came
  uint32_t best;  // the most cells that held at once
  double gap;     // how far the first wrong number was out at the wish's own visit; else NAN
  uint32_t hash;  // of the values there
} Sighting;

// Follows a run on a wish's behalf.
typedef struct {
  const Wish *wish;
  const Watch *watch;
  Visits visits;
  const Observer *prober;  // whose `probe` is passed on, or NULL
  uint32_t awaited_frames; // the count at which a return is awaited, or 0
  Sighting sighting;
} Watcher;

// `about` gets a sentence on what the user asked for.
bool wish_make(Arena *out, Vm *vm, const Code *code, const RunSetup *setup,
               const Manipulation *manipulation, Wish *wish, Watch *watch, WishReport *about,
               Diag *diag);
// The watch in a program that `patch` made from the one that `old` is in.
bool watch_move(Arena *out, const Wish *wish, const Watch *old, Patch patch, const Program *program,
                Watch *watch);

Watcher watcher_new(const Wish *wish, const Watch *watch, const Program *program, const Vm *vm);
// Its callbacks, which pause the run once the wish is granted.
Observer watcher_observer(Watcher *watcher);

#endif
