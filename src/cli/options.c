// The table of options, from which come the parser, --help, the manual page and the completions.
#include "cli/cli.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef enum {
  VALUE_NONE,   // bool
  VALUE_TEXT,   // const char *
  VALUE_LIST,   // const char *const *; the option may be repeated
  VALUE_CHOICE, // an enum; `placeholder` lists its names in order
  VALUE_FORMAT, // a Format that the command offers
  VALUE_REAL,   // double
  VALUE_COUNT,  // uint64_t
  VALUE_SIZE,   // uint64_t, which may end in K, M or G
} ValueKind;

typedef struct {
  const char *name;
  const char *placeholder;
  const char *description;
  size_t offset;
  double least;
  double most;
  Takes group;
  ValueKind kind;
  char letter;
} Option;

#define OPTION(group_, name_, kind_, field, placeholder_, description_) \
  .group = TAKES_##group_, .name = (name_), .kind = VALUE_##kind_,      \
  .offset = offsetof(Options, field), .placeholder = (placeholder_), .description = (description_)
#define RANGE(least_, most_) .least = (least_), .most = (most_)
#define GIGABYTE (1 << 30)

static const Option table[] = {
    {OPTION(MOMENT, "at", TEXT, at, "[FILE:]LINE", "Just before this line, or a function's first")},
    {OPTION(MOMENT, "visit", TEXT, visit, "N|last", "The Nth time that the line is reached")},
    {OPTION(FIX, "set", LIST, settings, "NAME=VALUE",
            "What a variable, or `return`, should be there")},
    {OPTION(FIX, "keep", LIST, kept, "NAME", "A variable that should keep its value there")},
    {OPTION(FIX, "output", TEXT, output, "TEXT", "How the output should begin; takes C's escapes")},
    {OPTION(FIX, "manipulations", TEXT, manipulations, "FILE",
            "Read such demands from a JSON file")},
    {OPTION(FIX, "reference", TEXT, reference, "FILE.c", "A solution that is known to be right")},
    {OPTION(FIX, "lines", LIST, lines, "LINES", "Edit only these lines, as in 4,10-12")},
    {OPTION(FIX, "not-lines", LIST, locked_lines, "LINES", "Leave these lines alone")},
    {OPTION(FIX, "reject", LIST, rejected, "ID", "Drop the patch with this id, and search on")},
    {OPTION(FIX, "syntactic-weight", REAL, syntactic_weight, "X",
            "How much the size of a patch counts"),
     RANGE(0.001, 1000)},
    {OPTION(FIX, "semantic-weight", REAL, semantic_weight, "X",
            "How much its change to the run counts"),
     RANGE(0, 1000)},
    {OPTION(FIX, "hint", COUNT, hint, "LEVEL",
            "Give 1: the place, 2: the kind of mistake, 3: the patch"),
     RANGE(1, 3)},
    {OPTION(FIX, "patches", COUNT, patches, "N", "Show up to N patches"), RANGE(1, 100)},
    {OPTION(FIX, "apply", NONE, apply, NULL, "Write the first patch to the source")},
    {OPTION(TRACE, "step", COUNT, step, "N", "Show the whole state just before step N"),
     RANGE(1, 1e18)},
    {OPTION(TRACE, "watch", LIST, watches, "EXPRESSION", "Show only the changes of this")},
    {OPTION(TRACE, "function", TEXT, function, "NAME", "Show only this function's steps")},
    {OPTION(TRACE, "from", COUNT, from, "N", "Start at step N"), RANGE(1, 1e18)},
    {OPTION(TRACE, "to", COUNT, to, "N", "End with step N"), RANGE(1, 1e18)},
    {OPTION(TRACE, "unfold", NONE, unfold, NULL, "Show every pass of long loops")},
    {OPTION(TRACE, "most", COUNT, most, "N", "Show up to N steps, or parts of a state"),
     RANGE(1, 1e5)},
    {OPTION(WHY, "step", COUNT, step, "N", "Just before step N, in place of --at"), RANGE(1, 1e18)},
    {OPTION(WHY, "value", LIST, values, "EXPRESSION", "Explain this value there")},
    {OPTION(WHY, "printed", TEXT, printed, "TEXT", "Explain where the output first has TEXT")},
    {OPTION(WHY, "byte", COUNT, byte, "N", "Explain the Nth byte of the output"), RANGE(1, 1e18)},
    {OPTION(WHY, "direct", NONE, direct, NULL, "Leave out what could have changed it but did not")},
    {OPTION(WHY, "most", COUNT, most, "N", "Show up to N events"), RANGE(1, 1000)},
    {OPTION(FIX, "method", CHOICE, fix_method, "search|formula|summaries", "How edits are found")},
    {OPTION(LOCATE, "method", CHOICE, locate_method, "auto|spectrum|maxsat|regression",
            "How lines are ranked")},
    {OPTION(LOCATE, "top", COUNT, suspects, "N", "Show up to N lines"), RANGE(1, 1e6)},
    {OPTION(LOCATE, "explain", NONE, explain, NULL,
            "Show the roadblocks or signals behind each line")},
    {OPTION(MEND, "stdin", TEXT, input_path, "FILE", "The input to mend")},
    {OPTION(MEND, "apply", NONE, apply, NULL, "Write the mended input to that file")},
    {OPTION(MEND, "probes", COUNT, probes, "N", "Run the program at most N times"), RANGE(1, 1e6)},
    {OPTION(MEND, "no-sandbox", NONE, no_sandbox, NULL, "Run a command without confining it")},
    {OPTION(LAWS, "size", COUNT, size, "N", "Try every law up to this size"),
     RANGE(1, LAWS_MOST_SIZE)},
    {OPTION(LAWS, "top", COUNT, top, "N", "End the short list after N laws"), RANGE(1, 1e6)},
    {OPTION(LAWS, "all", NONE, all, NULL, "Print every unrefuted law, not the short list")},
    {OPTION(LAWS, "explain", NONE, explain, NULL,
            "Show sample evidence, and the SQL that finds it")},
    {OPTION(LAWS, "tolerance", REAL, comparison.tolerance, "X",
            "Take numbers within X, absolutely or relatively, as equal"),
     RANGE(0, 1e9)},
    {OPTION(LAWS, "undefined", LIST, undefined, "WORD", "A result that means the call failed")},
    {OPTION(LAWS, "save", TEXT, save, "DIR", "Write the rows of a C file's calls to DIR")},
    {OPTION(LAWS, "check", TEXT, check, "FILE", "Test laws that were saved as JSON")},
    {OPTION(LAWS, "emit", TEXT, emit, "c", "Write the laws as a property test")},
    {OPTION(INVARIANTS, "all", NONE, all, NULL,
            "Keep implied, unrelated and thinly supported facts")},
    {OPTION(INVARIANTS, "split", LIST, splits, "EXPR", "Also divide the states by this condition")},
    {OPTION(INVARIANTS, "no-split", NONE, no_split, NULL, "Report no either/or facts")},
    {OPTION(INVARIANTS, "challenge", NONE, challenge, NULL,
            "Drop what inputs near the tests refute")},
    {OPTION(INVARIANTS, "challenge-tests", TEXT, challenge_tests, "DIR",
            "Drop what these further tests refute")},
    {OPTION(INVARIANTS, "emit", CHOICE, emitted, "facts|assert|dot",
            "Print facts, C assertions or state machines")},
    {OPTION(OPEN, "port", COUNT, port, "N", "Listen on this port"), RANGE(1, 65535)},
    {OPTION(OPEN, "no-browser", NONE, no_browser, NULL, "Only print the page's address")},
    {OPTION(CLASS, "out", TEXT, out, "DIR", "Write the report, and keep the results, in DIR")},
    {OPTION(GRADE, "hidden", LIST, hidden, "PATTERN",
            "Count these tests, but show students nothing of them")},
    {OPTION(GRADE, "reference", TEXT, reference, "FILE.c", "A solution that is known to be right")},
    {OPTION(GRADE, "hint", COUNT, hint, "LEVEL",
            "Tell students 1: the place, 2: the kind of mistake, 3: the patch (default: 2)"),
     RANGE(1, 3)},
    {OPTION(CLASS, "shard", TEXT, shard, "K/N", "Examine only the Kth of N parts of the class")},
    {OPTION(CLASS, "merge", NONE, merge, NULL, "Write the report from finished shards")},
    {OPTION(CLASS, "slurm", NONE, slurm, NULL, "Submit the shards and their merge to Slurm")},
    {OPTION(CLASS, "tasks", COUNT, tasks, "N",
            "Give Slurm N shards (default: one for each 50 submissions)"),
     RANGE(1, 1e6)},
    {OPTION(CLASS, "sbatch", LIST, sbatch_options, "OPTION", "Pass this on to sbatch")},
    {OPTION(RUN, "keep-going", NONE, keep_going, NULL, "Report undefined behaviour and go on")},
    {OPTION(RUN, "leaks", NONE, leaks, NULL, "Report memory that was lost without being freed")},
    {OPTION(INPUT, "stdin", TEXT, input_path, "FILE", "Take the program's input from FILE")},
    {OPTION(INPUT, "call", TEXT, call, "CALL", "Run one call in place of `main`: 'f({9, 5}, 2)'")},
    {OPTION(TESTS, "tests", TEXT, tests, "DIR", "The tests (default: `tests` beside the program)")},
    {OPTION(TESTS, "test", TEXT, test, "NAME", "Use only this test")},
    {OPTION(COMPARISON, "compare", CHOICE, comparison.mode, "exact|trim|words",
            "How much white space counts")},
    {OPTION(COMPARISON, "tolerance", REAL, comparison.tolerance, "X",
            "Let numbers differ by X, absolutely or relatively"),
     RANGE(0, 1e9)},
    {OPTION(PROGRAM, "include", LIST, include_folders, "DIR", "Look for headers in DIR"),
     .letter = 'I'},
    {OPTION(PROGRAM, "define", LIST, definitions, "NAME[=VALUE]", "Define a macro"), .letter = 'D'},
    {OPTION(PROGRAM, "file", LIST, files, "[NAME=]PATH", "Let the program open a copy of a file")},
    {OPTION(PROGRAM, "max-steps", COUNT, limits.steps, "N", "Limit the steps of a run"),
     RANGE(1, 1e18)},
    {OPTION(PROGRAM, "max-depth", COUNT, limits.depth, "N", "Limit the calls in progress"),
     RANGE(1, 1e7)},
    {OPTION(PROGRAM, "max-memory", SIZE, limits.memory, "SIZE", "Limit the globals and the heap"),
     RANGE(1, VM_MOST_MEMORY)},
    {OPTION(PROGRAM, "max-stack", SIZE, limits.stack, "SIZE", "Limit the stack"),
     RANGE(1, VM_MOST_STACK)},
    {OPTION(PROGRAM, "max-output", SIZE, limits.output, "SIZE", "Limit the output of a run"),
     RANGE(1, GIGABYTE)},
    {OPTION(PROGRAM, "max-input", SIZE, most_input_size, "SIZE",
            "Limit the input, and each file of data"),
     RANGE(1, GIGABYTE)},
    {OPTION(PROGRAM, "max-source", SIZE, most_source_size, "SIZE", "Limit each source file"),
     RANGE(1, GIGABYTE)},
    {OPTION(PROGRAM, "max-nesting", COUNT, most_nesting, "N", "Limit how deeply the code nests"),
     RANGE(1, 4000)},
    {OPTION(SHARED, "format", FORMAT, format, NULL, "The form of the answer")},
    {OPTION(SHARED, "timeout", REAL, timeout, "SECONDS", "Limit the time, but for waits for input"),
     RANGE(0.001, 1e9)},
    {OPTION(SHARED, "jobs", COUNT, jobs, "N", "Search on N threads (default: one for each core)"),
     RANGE(1, 1024)},
    {OPTION(SHARED, "seed", COUNT, seed, "N", "Seed darn's own random choices"), RANGE(0, 1e18)},
    {OPTION(SHARED, "help", NONE, help, NULL, "Show this help"), .letter = 'h'},
};
enum { OPTION_COUNT = G_N_ELEMENTS(table) };

static const struct {
  const char *name;
  const char *commands; // that offer it, or NULL for all
} formats[] = {
    [FORMAT_TEXT] = {"text", NULL},
    [FORMAT_JSON] = {"json", NULL},
    [FORMAT_SARIF] = {"sarif", "run test locate fix"},
    [FORMAT_GRADESCOPE] = {"gradescope", "class grade"},
    [FORMAT_DTRACE] = {"dtrace", "trace"},
    [FORMAT_HTML] = {"html", "trace"},
};

static bool offers(const Command *command, Format format) {
  if (!formats[format].commands)
    return true;
  g_auto(GStrv) names = g_strsplit(formats[format].commands, " ", 0);
  return g_strv_contains((const char *const *)names, command->name);
}

static bool find_format(const Command *command, const char *name, Format *found) {
  for (Format format = 0; format < G_N_ELEMENTS(formats); format++) {
    if (offers(command, format) && !g_strcmp0(name, formats[format].name)) {
      *found = format;
      return true;
    }
  }
  return false;
}

static const char *placeholder_of(Arena *out, const Command *command, const Option *option) {
  if (option->kind != VALUE_FORMAT)
    return option->placeholder;
  const char *names = formats[FORMAT_TEXT].name;
  for (Format format = FORMAT_TEXT + 1; format < G_N_ELEMENTS(formats); format++)
    if (offers(command, format))
      names = arena_printf(out, "%s|%s", names, formats[format].name);
  return names;
}

static bool is_taken(const Option *option, const Command *command) {
  return option->group & (command->takes | TAKES_SHARED);
}

static Options default_options(const Command *command) {
  Limits limits = VM_DEFAULT_LIMITS;
  // These go through each step again, slowly.
  if (command->takes & (TAKES_TRACE | TAKES_WHY | TAKES_OPEN))
    limits.steps = 20000000;
  // A loop that never ends is a common bug, and to wait out the usual limit would take seconds.
  else if (command->takes & (TAKES_FIX | TAKES_LOCATE))
    limits.steps = FIX_DEFAULT_STEPS;
  return (Options){.timeout = 10,
                   .probes = INPUT_DEFAULT_PROBES,
                   .suspects = 5,
                   .size = LAWS_DEFAULT_SIZE,
                   .top = LAWS_DEFAULT_TOP,
                   .limits = limits,
                   .most_input_size = 64 << 20,
                   .most_source_size = FRONT_DEFAULT_SOURCE_SIZE,
                   .most_nesting = FRONT_DEFAULT_NESTING,
                   .syntactic_weight = 1,
                   .semantic_weight = 1,
                   .hint = command->takes & TAKES_GRADE ? 0 : 3, // a merge must see none was given
                   .patches = 1};
}

const char *options_nearest(const char *word, const char *const *names) {
  g_autofree char *lower = g_ascii_strdown(word, -1);
  const size_t shortest_prefix = 3;
  const char *nearest = NULL;
  size_t least = 1 + MIN(2, strlen(word) / 3);
  for (; *names; names++) {
    size_t distance = bytes_distance(bytes_of(lower), bytes_of(*names));
    // The start of a name, as in --ref, serves where nothing is nearer.
    if (strlen(word) >= shortest_prefix && g_str_has_prefix(*names, lower) && !nearest)
      nearest = *names;
    if (distance < least) {
      least = distance;
      nearest = *names;
    }
  }
  return nearest;
}

// ---- Values -------------------------------------------------------------------------------------

static const char size_units[] = "KMG";

static const char *spell_number(Arena *out, ValueKind kind, double number) {
  int unit = 0;
  for (; kind == VALUE_SIZE && size_units[unit] && number > 0 && fmod(number, 1024) == 0; unit++)
    number /= 1024;
  return arena_printf(out, "%.10g%.*s", number, unit > 0, size_units + MAX(0, unit - 1));
}

static bool parse_number(const Option *option, const char *text, double *number) {
  char *end = NULL;
  *number = g_ascii_strtod(text, &end);
  if (end == text)
    return false;
  const char *unit = *end ? strchr(size_units, g_ascii_toupper(*end)) : NULL;
  if (unit && option->kind == VALUE_SIZE) {
    *number = floor(ldexp(*number, 10 * (int)(unit - size_units + 1)));
    end += 1 + (g_ascii_toupper(end[1]) == 'B');
  }
  return !*end && *number >= option->least && *number <= option->most &&
         (option->kind == VALUE_REAL || *number == floor(*number));
}

static bool set_number(Arena *out, const Option *option, const char *text, void *field,
                       Diag *diag) {
  double number = 0;
  if (!parse_number(option, text, &number))
    return diag_fail(diag, DIAG_USAGE, (Span){0}, "--%s takes a %s from %s to %s, not `%s`",
                     option->name,
                     option->kind == VALUE_REAL    ? "number"
                     : option->kind == VALUE_COUNT ? "whole number"
                                                   : "size",
                     spell_number(out, option->kind, option->least),
                     spell_number(out, option->kind, option->most), text);
  if (option->kind == VALUE_REAL)
    *(double *)field = number;
  else
    *(uint64_t *)field = (uint64_t)number;
  return true;
}

static bool refuse_choice(const Option *option, const char *choices, const char *text, Diag *diag) {
  diag_fail(diag, DIAG_USAGE, (Span){0}, "--%s takes %s, not `%s`", option->name, choices, text);
  g_auto(GStrv) names = g_strsplit(choices, "|", 0);
  const char *meant = options_nearest(text, (const char *const *)names);
  if (meant)
    diag_help(diag, "did you mean --%s %s?", option->name, meant);
  return false;
}

static bool set_choice(const Option *option, const char *text, unsigned *field, Diag *diag) {
  g_auto(GStrv) names = g_strsplit(option->placeholder, "|", 0);
  for (unsigned i = 0; names[i]; i++) {
    if (g_str_equal(names[i], text)) {
      *field = i;
      return true;
    }
  }
  return refuse_choice(option, option->placeholder, text, diag);
}

static const char *const *copy_list(Arena *out, char **list) {
  guint count = g_strv_length(list);
  const char **copy = ARENA_ARRAY(out, const char *, count + 1);
  for (guint i = 0; i < count; i++)
    copy[i] = arena_string(out, list[i]);
  return copy;
}

// What GOption found for one option.
typedef struct {
  gboolean is_set;
  char **values;
} Given;

static bool set_option(Arena *out, const Command *command, const Option *option, const Given *given,
                       Options *options, Diag *diag) {
  void *field = (char *)options + option->offset;
  if (given->is_set)
    *(bool *)field = true;
  if (!given->values)
    return true;
  const char *last = given->values[g_strv_length(given->values) - 1];
  switch (option->kind) {
  case VALUE_TEXT:
    *(const char **)field = arena_string(out, last);
    return true;
  case VALUE_LIST:
    *(const char *const **)field = copy_list(out, given->values);
    return true;
  case VALUE_CHOICE:
    return set_choice(option, last, field, diag);
  case VALUE_FORMAT:
    if (find_format(command, last, field))
      return true;
    refuse_choice(option, placeholder_of(out, command, option), last, diag);
    if (g_str_equal(last, formats[FORMAT_GRADESCOPE].name))
      diag_help(diag, "`darn grade` has that format");
    return false;
  default:
    return set_number(out, option, last, field, diag);
  }
}

// ---- Help ---------------------------------------------------------------------------------------

static const char *describe(Arena *out, const Command *command, const Option *option) {
  Options defaults = default_options(command);
  const void *field = (const char *)&defaults + option->offset;
  const char *choices = placeholder_of(out, command, option);
  if (option->kind == VALUE_CHOICE || option->kind == VALUE_FORMAT)
    return arena_printf(out, "%s (default: %.*s)", option->description, (int)strcspn(choices, "|"),
                        choices);
  double number = 0;
  if (option->kind == VALUE_REAL)
    number = *(const double *)field;
  else if (option->kind == VALUE_COUNT || option->kind == VALUE_SIZE)
    number = (double)*(const uint64_t *)field;
  if (number == 0)
    return option->description;
  return arena_printf(out, "%s (default: %s)", option->description,
                      spell_number(out, option->kind, number));
}

const OptionHelp *options_list(Arena *out, const Command *command) {
  OptionHelp *list = ARENA_ARRAY(out, OptionHelp, OPTION_COUNT + 1);
  OptionHelp *next = list;
  for (const Option *option = table; option < table + OPTION_COUNT; option++)
    if (is_taken(option, command))
      *next++ =
          (OptionHelp){.name = option->name,
                       .letter = option->letter,
                       .placeholder = placeholder_of(out, command, option),
                       .description = describe(out, command, option),
                       .is_choice = option->kind == VALUE_CHOICE || option->kind == VALUE_FORMAT,
                       .may_repeat = option->kind == VALUE_LIST,
                       .is_shared = option->group & (TAKES_SHARED | TAKES_PROGRAM)};
  return list;
}

// ---- Parsing ------------------------------------------------------------------------------------

static GOptionContext *context_new(const Command *command, Given *given) {
  GOptionEntry entries[OPTION_COUNT + 1] = {0};
  GOptionEntry *entry = entries;
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    const Option *option = &table[i];
    if (!is_taken(option, command))
      continue;
    // As file names, values stay bytes whatever the locale.
    bool is_flag = option->kind == VALUE_NONE;
    *entry++ = (GOptionEntry){.long_name = option->name,
                              .short_name = option->letter,
                              .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
                              .arg_data = is_flag ? (void *)&given[i].is_set : &given[i].values};
  }
  GOptionContext *context = g_option_context_new(NULL);
  g_option_context_set_help_enabled(context, false);
  g_option_context_set_ignore_unknown_options(context, true); // we have better words for them
  g_option_context_add_main_entries(context, entries, NULL);
  return context;
}

static bool has_option(const Command *command, const char *name) {
  for (const Option *option = table; option < table + OPTION_COUNT; option++)
    if (is_taken(option, command) && g_str_equal(option->name, name))
      return true;
  return false;
}

static const char *nearest_option(const Command *command, const char *name) {
  const char *names[OPTION_COUNT + 1] = {0};
  const char **next = names;
  for (const Option *option = table; option < table + OPTION_COUNT; option++)
    if (is_taken(option, command))
      *next++ = option->name;
  return options_nearest(name, names);
}

static bool refuse_option(const Command *command, const char *word, Diag *diag) {
  size_t dashes = strspn(word, "-");
  g_autofree char *name = g_strndup(word + dashes, strcspn(word + dashes, "="));
  diag_fail(diag, DIAG_USAGE, (Span){0}, "`darn %s` has no option %.*s%s", command->name,
            (int)dashes, word, name);
  const Command *other = cli_commands;
  while (other->name && !has_option(other, name))
    other++;
  // With one dash it is more likely a compiler's option than a slip.
  const char *meant =
      dashes > 1 || has_option(command, name) ? nearest_option(command, name) : NULL;
  if (meant)
    diag_help(diag, "did you mean --%s?", meant);
  else if (dashes > 1 && other->name)
    diag_help(diag, "`darn %s` has that option", other->name);
  else if (g_regex_match_simple("^-([Wl].|std=|O.?$|[gco]$|ansi$|pedantic)", word, G_REGEX_RAW, 0))
    diag_help(diag,
              "leave it out: darn compiles nothing, and of gcc's options takes only -I and -D");
  else
    diag_help(diag, "`darn %s --help` lists its options", command->name);
  return false;
}

// The words up to `--`, as GOption wants them: it does not know a compiler's `-DNAME` and `-Idir`.
static char **own_words(Arena *out, const Command *command, char **words, Options *options) {
  g_autoptr(GStrvBuilder) own = g_strv_builder_new();
  g_strv_builder_add(own, "darn");
  for (; *words && !g_str_equal(*words, "--"); words++) {
    const char *word = *words;
    if ((g_str_has_prefix(word, "-I") || g_str_has_prefix(word, "-D")) && word[2])
      g_strv_builder_add_many(own, word[1] == 'I' ? "-I" : "-D", word + 2, NULL);
    else
      g_strv_builder_add(own, word);
    // So that even a command line that does not parse is refused in the format it asks for.
    if (g_str_has_prefix(word, "--format="))
      find_format(command, strchr(word, '=') + 1, &options->format);
    else if (g_str_equal(word, "--format"))
      find_format(command, words[1], &options->format);
  }
  if (*words)
    options->arguments = copy_list(out, words + 1);
  return g_strv_builder_end(own);
}

// A word that names no source is more likely meant for the program, or to name its tests.
static bool check_further_path(const Command *command, const char *path, Diag *diag) {
  bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  if (is_folder && (command->takes & TAKES_TESTS)) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "%s is a folder, not a C file", path);
    diag_help(diag, "a folder of tests goes after --tests");
    return false;
  }
  if (!(command->takes & TAKES_INPUT) || strchr(path, '.') || g_file_test(path, G_FILE_TEST_EXISTS))
    return true;
  diag_fail(diag, DIAG_USAGE, (Span){0}, "there is no file `%s`", path);
  diag_help(diag, "the program's arguments go after `--`, and its input comes from --stdin FILE");
  return false;
}

static bool check_operands(const Command *command, const Options *options, Diag *diag) {
  for (const char *const *path = options->paths; *path; path++)
    if (**path == '-')
      return refuse_option(command, *path, diag);
  if (options->help || ((command->takes & TAKES_MEND) && options->arguments && *options->arguments))
    return true;
  if ((command->takes & TAKES_PROGRAM) && !(command->takes & TAKES_GRADE) && !options->paths[0])
    return diag_fail(diag, DIAG_USAGE, (Span){0}, "name the program, as in `darn %s prog.c`",
                     command->name);
  if (options->arguments && options->arguments[0] && !(command->takes & TAKES_INPUT))
    return diag_fail(diag, DIAG_USAGE, (Span){0},
                     "`darn %s` takes the program's arguments from each test's NAME.args, not "
                     "after `--`",
                     command->name);
  for (size_t i = 1; !(command->takes & TAKES_GRADE) && options->paths[0] && options->paths[i]; i++)
    if (!check_further_path(command, options->paths[i], diag))
      return false;
  return true;
}

bool options_parse(Arena *out, const Command *command, char **words, Options *options, Diag *diag) {
  *options = default_options(command);
  options->words = copy_list(out, words);
  g_auto(GStrv) own = own_words(out, command, words, options);
  Given given[OPTION_COUNT] = {0};
  g_autoptr(GOptionContext) context = context_new(command, given);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse_strv(context, &own, &error)) {
    error->message[0] = g_ascii_tolower(error->message[0]);
    return diag_fail(diag, DIAG_USAGE, (Span){0}, "%s", error->message);
  }
  bool is_valid = true;
  for (size_t i = 0; i < OPTION_COUNT; i++) {
    is_valid = is_valid && set_option(out, command, &table[i], &given[i], options, diag);
    g_strfreev(given[i].values);
  }
  if (!options->jobs)
    options->jobs = g_get_num_processors();
  options->paths = copy_list(out, own + 1);
  return is_valid && check_operands(command, options, diag);
}
