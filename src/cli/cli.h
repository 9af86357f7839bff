// The command line. A command is one file, with one row in CLI_COMMANDS; an option is one field of
// Options, with one row in options.c.
#ifndef DARN_CLI_H
#define DARN_CLI_H

#include "fix/formula.h"
#include "front/front.h"
#include "locate/locate.h"
#include "report/report.h"
#include "report/sarif.h"
#include "trace/trace.h"

enum {
  STATUS_ANSWERED = 0,
  STATUS_NO_ANSWER = 1, // or tests fail
  STATUS_BAD_INPUT = 2,
  // `run` passes on the program's status, so its own are ones that programs seldom use.
  STATUS_UNDEFINED = 123,
  STATUS_LIMIT = 124,
  STATUS_CANNOT_START = 125,
  STATUS_INTERRUPTED = 130,
};

// ---- Options ------------------------------------------------------------------------------------

// A command takes whole groups of options.
typedef enum {
  TAKES_SHARED = 1 << 0,  // every command does
  TAKES_PROGRAM = 1 << 1, // FILE.c..., -I, -D, --file and the limits
  TAKES_TESTS = 1 << 2,
  TAKES_COMPARISON = 1 << 3,
  TAKES_INPUT = 1 << 4,  // one run's
  TAKES_MOMENT = 1 << 5, // --at and --visit
  // Each of the rest is one command's own.
  TAKES_RUN = 1 << 6,
  TAKES_FIX = 1 << 7,
  TAKES_TRACE = 1 << 8,
  TAKES_WHY = 1 << 9,
  TAKES_LOCATE = 1 << 10,
  TAKES_OPEN = 1 << 11,
  TAKES_MEND = 1 << 12, // `darn input`, whose program may also be a command after `--`
  TAKES_INVARIANTS = 1 << 13,
  TAKES_LAWS = 1 << 14,
  TAKES_GRADE = 1 << 15, // and `darn class` takes these too
  TAKES_CLASS = 1 << 16,
} Takes;

// Each has a row in options.c, which says who offers it.
typedef enum {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_SARIF,
  FORMAT_GRADESCOPE,
  FORMAT_DTRACE,
  FORMAT_HTML
} Format;

typedef enum { EMIT_FACTS, EMIT_ASSERT, EMIT_DOT } Emit;

// Lists end with NULL, or are NULL. Strings are NULL unless given.
typedef struct {
  const char *const *words; // all, as they were given
  const char *const *paths;
  const char *const *arguments; // after `--`
  bool help;
  Format format;
  double timeout;
  uint64_t jobs; // at least 1
  uint64_t seed;
  const char *const *include_folders;
  const char *const *definitions;
  const char *const *files;
  Limits limits;
  uint64_t most_input_size;
  uint64_t most_source_size;
  uint64_t most_nesting;
  const char *tests;
  const char *test;
  Comparison comparison;
  const char *input_path;
  const char *call;
  const char *at;
  const char *visit;
  const char *const *splits;
  bool no_split;
  bool challenge;
  const char *challenge_tests;
  Emit emitted;
  uint64_t step; // these numbers are 0 unless given
  uint64_t from;
  uint64_t to;
  uint64_t most;
  uint64_t byte;
  const char *const *watches;
  const char *function;
  bool unfold;
  const char *const *values;
  const char *printed;
  bool direct;
  LocateMethod locate_method;
  uint64_t suspects;
  FixMethod fix_method;
  bool keep_going;
  bool leaks;
  uint64_t patches;
  bool apply;
  const char *const *settings;
  const char *const *kept;
  const char *output;
  const char *manipulations;
  const char *reference;
  const char *const *lines;
  const char *const *locked_lines;
  const char *const *rejected;
  double syntactic_weight;
  double semantic_weight;
  uint64_t hint;
  uint64_t probes;
  bool no_sandbox;
  uint64_t port;
  bool no_browser;
  uint64_t size;
  uint64_t top;
  bool all;
  bool explain;
  const char *const *undefined;
  const char *save;
  const char *check;
  const char *emit;
  const char *const *hidden;
  const char *out;
  const char *shard;
  bool merge;
  bool slurm;
  uint64_t tasks;
  const char *const *sbatch_options;
} Options;

// ---- Commands -----------------------------------------------------------------------------------

typedef struct Cli Cli;

// `NAME_command` returns the exit status.
#define CLI_COMMANDS(X) /* name, options, status for bad input, summary */                        \
  X(run, TAKES_PROGRAM | TAKES_TESTS | TAKES_INPUT | TAKES_RUN, STATUS_CANNOT_START,              \
    "Run a program, and stop at its first undefined behaviour")                                   \
  X(test, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON, STATUS_BAD_INPUT,                       \
    "Show which tests fail, and where the output first differs")                                  \
  X(fix, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_INPUT | TAKES_MOMENT | TAKES_FIX, \
    STATUS_BAD_INPUT,                                                                             \
    "Find the smallest change that passes the tests, or gives the values you ask for")            \
  X(trace, TAKES_PROGRAM | TAKES_TESTS | TAKES_INPUT | TAKES_MOMENT | TAKES_TRACE,                \
    STATUS_BAD_INPUT, "Show the steps of a run and the values that they change")                  \
  X(why, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_INPUT | TAKES_MOMENT | TAKES_WHY, \
    STATUS_BAD_INPUT, "Explain a value, a piece of output or an error")                           \
  X(locate, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_LOCATE, STATUS_BAD_INPUT,      \
    "Rank the lines that may be to blame for failing tests")                                      \
  X(open, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_INPUT | TAKES_OPEN,              \
    STATUS_BAD_INPUT, "Step through a program in the browser, and say what a value should be")    \
  X(input, TAKES_PROGRAM | TAKES_MEND, STATUS_BAD_INPUT,                                          \
    "Mend a mistyped input, for a C program or any command")                                      \
  X(invariants, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_INPUT | TAKES_INVARIANTS,  \
    STATUS_BAD_INPUT, "Show what is likely always true, from runs or from Daikon's traces")       \
  X(laws, TAKES_PROGRAM | TAKES_LAWS, STATUS_BAD_INPUT,                                           \
    "Find how the functions of a C file, or of a folder of CSV files, relate")                    \
  X(class, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_GRADE | TAKES_CLASS,            \
    STATUS_BAD_INPUT, "Test, locate and fix every submission of a class, and write a report")     \
  X(grade, TAKES_PROGRAM | TAKES_TESTS | TAKES_COMPARISON | TAKES_GRADE, STATUS_BAD_INPUT,        \
    "Give the marks and feedback for one submission, as an autograder")

#define AS_DECLARATION(name, takes, refusal, summary) int name##_command(Cli *cli);
CLI_COMMANDS(AS_DECLARATION)
#undef AS_DECLARATION

typedef struct {
  const char *name;
  int (*perform)(Cli *cli);
  Takes takes;
  int refusal;
  const char *summary;
} Command;

// Ends with one that has no name.
extern const Command cli_commands[];

// `words` are those after the command's name. Even on failure, `format` is set if it can be told.
bool options_parse(Arena *out, const Command *command, char **words, Options *options, Diag *diag);
// The one of `names`, which end with NULL, that a mistyped `word` was meant to be; or NULL.
const char *options_nearest(const char *word, const char *const *names);

typedef struct {
  const char *name;
  const char *placeholder; // NULL for a flag; for a choice, its values with bars between
  const char *description; // with the default
  char letter;
  bool is_choice;
  bool may_repeat;
  bool is_shared; // by all commands that read a program
} OptionHelp;

// Ends with one that has no name.
const OptionHelp *options_list(Arena *out, const Command *command);

typedef struct Watchdog Watchdog;

// One command in progress. `main` frees all that it holds.
struct Cli {
  const Command *command;
  Options options;
  Arena *arena;
  Deadline deadline; // --timeout; Ctrl-C cancels it
  double start_time; // as deadline_now
  Watchdog *watchdog;
  GArray *errors; // the Diags that cli_refuse shows
  // cli_load_program sets these, but keeps a confinement or sources that are here already.
  FrontOptions front_options;
  Front *front;
  Sources *sources;
  Sources *mended; // what `program` is made from, where `sources` do not compile
  Program *program;
  const Code *code;
  Vm *vm;
  RunSetup setup; // the deadline and the given files
  // A solution to compare with, if one was given.
  Sources *reference_sources;
  Program *reference;
  // cli_load_suite sets these.
  const Suite *suite;
  Judging judging;
  // Standard input as far as the program has asked for it, and why it was cut off, if it was.
  GString *input;
  Diag input_error;
  bool input_has_ended;
  // The program's output that cli_flush has yet to write, and where to.
  GString *pending_output;
  int pending_stream;
};

// ---- Loading ------------------------------------------------------------------------------------
// On failure each adds to `errors`, and the command returns cli_refuse.

bool cli_load_program(Cli *cli);
// After that, even if it failed: loads the program from `mended` instead, which it takes.
bool cli_load_mended(Cli *cli, Sources *mended);
// Whether --tests or --test is given, or there is a folder `tests` beside the program.
bool cli_has_tests(Cli *cli);
// After the program. Takes --tests, or `tests` beside the program; --test narrows it to one.
bool cli_load_suite(Cli *cli);
// After the program. One run's input, from --test, --stdin or standard input, and `-- ARGS`.
bool cli_load_input(Cli *cli, RunSetup *setup);
// After the program. --at, which must have been given, and --visit, or else `default_visit`.
bool cli_load_line(Cli *cli, uint64_t default_visit, Line *line, uint64_t *visit);
// After the program. Records the run on its input; `setup` then repeats it while the recording
// lives.
Recording *cli_record(Cli *cli, RunSetup *setup);
// --step, or --at and --visit. Leaves the machine there.
bool cli_find_moment(Cli *cli, Recording *recording, const RunSetup *setup, Moment *moment);
// Adds an error that has no position, and returns false.
bool cli_fail(Cli *cli, DiagKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

// ---- Answering ----------------------------------------------------------------------------------
// Time spent waiting for the reader does not count against the deadline.

// Shows `errors`, and returns the command's status for bad input.
int cli_refuse(Cli *cli);
// An empty report for STDOUT_FILENO or STDERR_FILENO, in colour if that is a terminal.
Report cli_report(const Cli *cli, int stream);
// Writes the report and frees its text.
void cli_print(Cli *cli, int stream, Report *report);
// Writes the answer to standard output, and releases it.
void cli_print_json(Cli *cli, json_t *answer);
void cli_print_sarif(Cli *cli, Sarif *log);
void cli_print_diag(Cli *cli, const Diag *diag);
// Writes bytes as they are, after any pending output.
void cli_write(Cli *cli, int stream, Bytes bytes);
void cli_flush(Cli *cli);
// A line for the user to paste, which gives the same program to another command.
GString *cli_suggest(const Cli *cli, const char *command);
// Adds `word` to it, quoted for a shell, unless it is NULL.
void cli_suggest_word(GString *line, const char *flag, const char *word);

// ---- Keeping time -------------------------------------------------------------------------------

// Starts the deadline, makes Ctrl-C cancel it, and ends the process if the command outlives it.
Watchdog *watchdog_new(Cli *cli);
void watchdog_free(Watchdog *watchdog);
// While parsing, nothing looks at the deadline, so no time is allowed for winding up.
void watchdog_set_parsing(Watchdog *watchdog, bool is_parsing);
// The clock stands still between these two. Both accept NULL.
void watchdog_pause(Watchdog *watchdog);
void watchdog_resume(Watchdog *watchdog);
bool watchdog_was_interrupted(void);

#endif
