// Loading what the options name: the program, its tests and one run's input.
#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool fail_with(Cli *cli, const Diag *diag) {
  g_array_append_vals(cli->errors, diag, 1);
  return false;
}

bool cli_fail(Cli *cli, DiagKind kind, const char *format, ...) {
  Diag diag;
  va_list arguments;
  va_start(arguments, format);
  diag_fail_list(&diag, kind, (Span){0}, format, arguments);
  va_end(arguments);
  return fail_with(cli, &diag);
}

static bool fail_reading_data(Cli *cli, Diag *diag) {
  if (diag->kind == DIAG_SOURCE_LIMIT && !diag->help[0])
    diag_help(diag, "--max-input raises the limit");
  return fail_with(cli, diag);
}

static bool read_data(Cli *cli, const char *path, Bytes *bytes) {
  Diag diag;
  return file_read(cli->arena, path, cli->options.most_input_size, bytes, &diag) ||
         fail_reading_data(cli, &diag);
}

// ---- The program --------------------------------------------------------------------------------

static bool load_given_files(Cli *cli) {
  const char *const *words = cli->options.files;
  uint32_t count = words ? g_strv_length((char **)words) : 0;
  GivenFile *files = ARENA_ARRAY(cli->arena, GivenFile, count);
  for (uint32_t i = 0; i < count; i++) {
    char *name = arena_string(cli->arena, words[i]);
    char *equals = strchr(name, '=');
    if (equals)
      *equals = '\0';
    files[i].name = name;
    if (!read_data(cli, equals ? equals + 1 : name, &files[i].content))
      return false;
  }
  cli->setup = (RunSetup){.files = files, .file_count = count, .deadline = &cli->deadline};
  return true;
}

// The page can save only the files that it was started with.
static void advise_restart(Cli *cli) {
  Diag *first = &g_array_index(cli->errors, Diag, 0);
  if (g_str_has_suffix(first->message, "' file not found"))
    diag_help(first, "to include another file, save, and start `darn open` again");
}

static bool parse_program(Cli *cli) {
  const Options *options = &cli->options;
  FrontOptions *front = &cli->front_options;
  front->include_folders = options->include_folders;
  front->definitions = options->definitions;
  front->most_source_size = options->most_source_size;
  front->most_nesting = (uint32_t)options->most_nesting;
  Diag diag;
  if (!cli->sources)
    cli->sources = front_read(front, options->paths, &diag);
  if (!cli->sources)
    return fail_with(cli, &diag);
  cli->front = front_new(front);
  cli->program = front_parse(cli->front, cli->sources, cli->errors);
  if (!cli->program && front->is_confined && !front->confined_to)
    advise_restart(cli);
  return cli->program != NULL;
}

// The call is written from the function's signature, so the program is parsed twice.
static bool add_call(Cli *cli) {
  Diag diag;
  Sources *sources = trace_call_sources(cli->program, cli->options.call, &diag);
  if (!sources)
    return fail_with(cli, &diag);
  tree_free(cli->program);
  sources_free(cli->sources);
  cli->sources = sources;
  cli->program = front_parse(cli->front, sources, cli->errors);
  return cli->program != NULL;
}

static bool prepare_machine(Cli *cli) {
  if (!load_given_files(cli))
    return false;
  Diag diag;
  cli->code = vm_compile(cli->arena, cli->program, &diag);
  if (cli->code)
    cli->vm = vm_new(&cli->options.limits, &diag);
  return cli->vm || fail_with(cli, &diag);
}

bool cli_load_program(Cli *cli) {
  watchdog_set_parsing(cli->watchdog, true);
  bool is_parsed = parse_program(cli) && (!cli->options.call || add_call(cli));
  watchdog_set_parsing(cli->watchdog, false);
  return is_parsed && prepare_machine(cli);
}

bool cli_load_mended(Cli *cli, Sources *mended) {
  g_clear_pointer(&cli->vm, vm_free);
  g_clear_pointer(&cli->program, tree_free);
  g_clear_pointer(&cli->mended, sources_free);
  cli->mended = mended;
  cli->program = front_parse(cli->front, mended, cli->errors);
  return cli->program && prepare_machine(cli);
}

// Loading does not ask for one, since a function can be studied alone.
static bool require_main(Cli *cli) {
  if (cli->options.call || tree_find_function(cli->program, "main"))
    return true;
  Diag diag;
  diag_fail(&diag, DIAG_LINK, (Span){0}, "the program has no `main` function");
  if (cli->command->takes & TAKES_INPUT)
    diag_help(&diag, "run one of its functions, as in --call 'largest({9, 5, 6}, 3)'");
  return fail_with(cli, &diag);
}

bool cli_load_line(Cli *cli, uint64_t default_visit, Line *line, uint64_t *visit) {
  const Options *options = &cli->options;
  if (!options->at)
    return cli_fail(cli, DIAG_USAGE, "name the line with --at LINE");
  Diag diag;
  *visit = default_visit;
  return (trace_line_parse(cli->program, options->at, line, &diag) &&
          (!options->visit || trace_visit_parse(options->visit, visit, &diag))) ||
         fail_with(cli, &diag);
}

// ---- The tests ----------------------------------------------------------------------------------

static bool narrow_suite(Cli *cli, const char *folder, const char *name) {
  const Suite *suite = cli->suite;
  for (uint32_t i = 0; i < suite->count; i++) {
    if (g_str_equal(suite->tests[i].name, name)) {
      Suite narrow = {.count = 1, .tests = &suite->tests[i]};
      cli->suite = arena_copy(cli->arena, &narrow, sizeof narrow);
      return true;
    }
  }
  return cli_fail(cli, DIAG_USAGE, "%s has no test `%s`; its tests have names like `%s`", folder,
                  name, suite->tests[0].name);
}

static const char *usual_folder(Cli *cli) {
  g_autofree char *parent = g_path_get_dirname(cli->options.paths[0]);
  return g_str_equal(parent, ".") ? "tests" : arena_printf(cli->arena, "%s/tests", parent);
}

bool cli_has_tests(Cli *cli) {
  return cli->options.tests || cli->options.test ||
         g_file_test(usual_folder(cli), G_FILE_TEST_IS_DIR);
}

static const char *find_tests(Cli *cli) {
  if (cli->options.tests)
    return cli->options.tests;
  const char *folder = usual_folder(cli);
  if (g_file_test(folder, G_FILE_TEST_IS_DIR))
    return folder;
  cli_fail(cli, DIAG_USAGE, "there is no folder %s; name the folder of tests with --tests", folder);
  return NULL;
}

bool cli_load_suite(Cli *cli) {
  const Options *options = &cli->options;
  const char *folder = require_main(cli) ? find_tests(cli) : NULL;
  if (!folder)
    return false;
  Diag diag;
  cli->suite = suite_load(cli->arena, folder, options->most_input_size, &diag);
  if (!cli->suite)
    return fail_reading_data(cli, &diag);
  if (options->test && !narrow_suite(cli, folder, options->test))
    return false;
  cli->judging = (Judging){.comparison = options->comparison, .setup = cli->setup};
  Report report = cli_report(cli, STDERR_FILENO);
  report_unpaired(&report, cli->suite);
  cli_print(cli, STDERR_FILENO, &report);
  return true;
}

// ---- One run's input ----------------------------------------------------------------------------

// The program is about to see a false end of input, so nothing that it does next counts.
static bool cut_input(Cli *cli, DiagKind kind, const char *message) {
  uint32_t depth = vm_frame_count(cli->vm);
  const Node *step = depth ? vm_frame_step(cli->vm, depth - 1) : NULL;
  deadline_cancel(&cli->deadline);
  return diag_fail(&cli->input_error, kind, step ? step->span : (Span){0}, "%s", message);
}

static bool read_more_input(void *context, Bytes *input) {
  Cli *cli = context;
  if (input->size < cli->input->len) { // an earlier run read it
    *input = (Bytes){cli->input->str, cli->input->len};
    return true;
  }
  if (cli->input_error.kind || cli->input_has_ended)
    return false;
  cli_flush(cli); // a prompt must be seen before it is answered
  char chunk[64 * 1024];
  watchdog_pause(cli->watchdog);
  ssize_t size = watchdog_was_interrupted() ? 0 : read(STDIN_FILENO, chunk, sizeof chunk);
  int error = size < 0 ? errno : 0;
  watchdog_resume(cli->watchdog);
  if (watchdog_was_interrupted())
    return cut_input(cli, DIAG_TIME_LIMIT, "interrupted while waiting for input");
  if (error && error != EBADF)
    return cut_input(cli, DIAG_FILE,
                     arena_printf(cli->arena, "cannot read the input: %s", g_strerror(error)));
  cli->input_has_ended = size <= 0;
  if (cli->input_has_ended)
    return false;
  if (cli->input->len + (size_t)size > cli->options.most_input_size) {
    cut_input(cli, DIAG_SOURCE_LIMIT,
              arena_printf(cli->arena, "the input is larger than the limit of %" PRIu64 " bytes",
                           cli->options.most_input_size));
    diag_help(&cli->input_error, "--max-input raises the limit");
    return false;
  }
  g_string_append_len(cli->input, chunk, size);
  *input = (Bytes){cli->input->str, cli->input->len};
  return true;
}

bool cli_load_input(Cli *cli, RunSetup *setup) {
  const Options *options = &cli->options;
  if (!require_main(cli))
    return false;
  *setup = cli->setup;
  setup->input = bytes_of("");
  setup->arguments = options->arguments;
  if (options->test) {
    if (options->input_path || options->arguments)
      return cli_fail(cli, DIAG_USAGE, "--test gives the input and the arguments, so %s cannot",
                      options->input_path ? "--stdin" : "`--`");
    if (!cli_load_suite(cli))
      return false;
    setup->input = cli->suite->tests[0].input;
    setup->arguments = cli->suite->tests[0].arguments;
    return true;
  }
  if (options->tests)
    return cli_fail(cli, DIAG_USAGE,
                    "choose one of the tests with --test NAME, or run them all with `darn test`");
  if (options->input_path && !g_str_equal(options->input_path, "-"))
    return read_data(cli, options->input_path, &setup->input);
  setup->more_input = read_more_input;
  setup->input_context = cli;
  return true;
}
