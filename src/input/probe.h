// Private to input: one run of the program, and what it says about the input.
#ifndef DARN_INPUT_PROBE_H
#define DARN_INPUT_PROBE_H

#include "input/input.h"

#define UNKNOWN SIZE_MAX

// What the program wanted and did not get.
typedef enum {
  WANT_NOTHING, // the run was clean
  WANT_INTEGER,
  WANT_REAL,
  WANT_LITERAL, // a character of scanf's format
  WANT_MORE,    // the input ended
  WANT_FEWER_FIELDS,
  WANT_MORE_FIELDS,
  WANT_KEY,
  WANT_INDEX,
  WANT_NONZERO,
  WANT_UNKNOWN,
  WANT_OTHER_PATH,    // a likely bug of the program, which some inputs may not reach
  WANT_OTHER_PROGRAM, // no input can help
} Want;

typedef struct {
  Want want;
  const char *message;
  const char *action; // "calls float()"; NULL where only the message is known
  const char *file;
  uint32_t line;
  const char *source; // the text of that line, or NULL
  Bytes text;         // the offending text, or for WANT_LITERAL the wanted one; or `data` is NULL
  size_t offset;      // a byte of the offending word, or UNKNOWN
  size_t consumed;    // bytes of the input, or UNKNOWN
  uint32_t expected;  // fields, or 0
  size_t room;        // the most bytes that the word at `offset` may have, if it was too long; or 0
  bool is_tolerated;  // the input ended early, yet the program went on to exit with 0
  bool met_end;       // it saw the input end, which may or may not be why it failed
  bool timed_out;
  uint32_t covered;
  uint32_t statements;
} Outcome;

// ---- C programs (machine.c) ---------------------------------------------------------------------

RunSetup machine_setup(const InputQuery *query, Bytes input, const Deadline *deadline);
Outcome machine_probe(Arena *out, Vm *vm, const InputQuery *query, Bytes input,
                      const Deadline *deadline);

// ---- Commands (sandbox.c, command.c, templates.c) -----------------------------------------------

// After the three standard streams comes a channel to the warm interpreter.
enum { CHANNEL = 3, STREAM_COUNT };

typedef struct {
  GPid id; // 0 when there is none
  int handle;
} Process;

#define SANDBOX_SCRATCH "/dev/shm"

// The text of warm.py.
extern const char warm_interpreter[];

// A stream of -1 is left out. With `is_init`, orphans in the sandbox become the process's children.
bool sandbox_start(const InputQuery *query, const char *const *words,
                   const int streams[STREAM_COUNT], bool is_init, Process *process, Diag *diag);
// Fails, saying why there is no sandbox and what to do about it.
bool sandbox_refuse(const char *cause, Diag *diag);
// Ends the process and all that it started, and returns its wait status.
int sandbox_stop(Process *process);

// One for each job. The thread that first probes with it must outlive it.
typedef struct Runner Runner;

Runner *runner_new(const InputQuery *query);
void runner_free(Runner *runner);
bool runner_probe(Arena *out, Runner *runner, Bytes input, Deadline *deadline, Outcome *outcome,
                  Diag *diag);

// Fills `outcome` from the end of a failed command's standard error.
void templates_match(Arena *out, const char *errors, Outcome *outcome);

// ---- Either (prober.c) --------------------------------------------------------------------------

typedef struct {
  Bytes input;
  double seconds; // allowed
  Outcome outcome;
} Probe;

typedef struct Prober Prober;

Prober *prober_new(const InputQuery *query);
void prober_free(Prober *prober);
// Runs at most `jobs` probes side by side. Their outcomes' texts live as long as the prober.
bool prober_run(Prober *prober, Probe *probes, uint32_t count, Diag *diag);
// The machine of the first job, once it has run a C program.
Vm *prober_machine(const Prober *prober);

#endif
