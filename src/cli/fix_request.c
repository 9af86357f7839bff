// From the options of `darn fix` to a request: tests, manipulations, the reference and the lines.
#include "cli/fix_cli.h"

#include <string.h>
#include <unistd.h>

static bool fail_with(Cli *cli, const Diag *diag) {
  g_array_append_vals(cli->errors, diag, 1);
  return false;
}

// ---- Manipulations ------------------------------------------------------------------------------

static uint32_t count_of(const char *const *list) {
  return list ? g_strv_length((char **)list) : 0;
}

// Every candidate reads the input again, so a terminal or a pipe is read once, if the program
// reads.
static bool load_whole_input(Cli *cli, RunSetup *setup) {
  const char *tests = cli->options.tests;
  cli->options.tests = cli->options.test ? tests : NULL;
  bool is_loaded = cli_load_input(cli, setup);
  cli->options.tests = tests;
  if (!is_loaded || !setup->more_input)
    return is_loaded;
  setup->steps = FIX_DEFAULT_STEPS;
  vm_start(cli->vm, cli->code, setup);
  vm_run(cli->vm, NULL);
  setup->input = (Bytes){cli->input->str, cli->input->len};
  while (setup->input.size && !isatty(STDIN_FILENO) &&
         setup->more_input(setup->input_context, &setup->input))
    continue;
  return !cli->input_error.kind || fail_with(cli, &cli->input_error);
}

static bool add_settings(Cli *cli, Manipulation *manipulation) {
  const Options *options = &cli->options;
  Setting *settings =
      ARENA_ARRAY(cli->arena, Setting, count_of(options->settings) + count_of(options->kept));
  manipulation->settings = settings;
  for (uint32_t index = 0; index < count_of(options->settings); index++) {
    char *name = arena_string(cli->arena, options->settings[index]);
    char *equals = strchr(name, '=');
    if (!equals || equals == name || !equals[1])
      return cli_fail(cli, DIAG_USAGE, "--set takes NAME=VALUE, not `%s`", name);
    *equals = '\0';
    settings[manipulation->setting_count++] = (Setting){g_strstrip(name), g_strstrip(equals + 1)};
  }
  for (uint32_t index = 0; index < count_of(options->kept); index++)
    settings[manipulation->setting_count++] = (Setting){options->kept[index], NULL};
  return true;
}

// As the inside of a string literal, but quotes and line breaks may be bare.
static bool unescape(Cli *cli, const char *text, Bytes *bytes) {
  g_autoptr(GString) literal = g_string_new("\"");
  for (const char *at = text; *at; at++) {
    if (*at == '"' || *at == '\n')
      g_string_append(literal, *at == '"' ? "\\\"" : "\\n");
    else
      g_string_append_c(literal, *at);
    if (*at == '\\' && at[1])
      g_string_append_c(literal, *++at);
  }
  g_string_append_c(literal, '"');
  Diag diag;
  const Node *string =
      trace_parse_expression(cli->arena, cli->program, cli->program->nodes[1], literal->str, &diag);
  if (!string)
    return cli_fail(cli, DIAG_USAGE, "--output takes text with C's escapes, not `%s`", text);
  *bytes = bytes_slice(string->string.bytes, 0, string->string.bytes.size - 1);
  return true;
}

static bool add_own_manipulation(Cli *cli, GArray *manipulations) {
  const Options *options = &cli->options;
  Manipulation manipulation = {.at = options->at, .visit = options->visit};
  if (!manipulation.at && options->call && options->settings)
    manipulation.at = g_strstrip(
        arena_printf(cli->arena, "%.*s", (int)strcspn(options->call, "("), options->call));
  if (!manipulation.at && (options->settings || options->kept || options->visit))
    return cli_fail(cli, DIAG_USAGE, "--set, --keep and --visit need --at LINE, to say where");
  if (manipulation.at && !options->settings)
    return cli_fail(cli, DIAG_USAGE,
                    "say what should be different at that line, with --set NAME=VALUE");
  if (!manipulation.at && !options->output)
    return true;
  RunSetup setup;
  if (!add_settings(cli, &manipulation) || !load_whole_input(cli, &setup))
    return false;
  manipulation.input = setup.input;
  manipulation.arguments = setup.arguments;
  if (options->output && !unescape(cli, options->output, &manipulation.output))
    return false;
  g_array_append_val(manipulations, manipulation);
  return true;
}

static bool load_manipulations(Cli *cli, FixRequest *request) {
  g_autoptr(GArray) manipulations = g_array_new(false, false, sizeof(Manipulation));
  const char *path = cli->options.manipulations;
  Bytes text;
  Diag diag;
  if (path && !(file_read_text(cli->arena, path, cli->options.most_input_size, &text, &diag) &&
                report_read_manipulations(cli->arena, path, text, manipulations, &diag)))
    return fail_with(cli, &diag);
  if (!add_own_manipulation(cli, manipulations))
    return false;
  request->manipulation_count = manipulations->len;
  request->manipulations =
      arena_copy(cli->arena, manipulations->data, manipulations->len * sizeof(Manipulation));
  return true;
}

// ---- Tests --------------------------------------------------------------------------------------

// With a manipulation, --test gives its input, and only --tests alone adds tests.
static bool load_tests(Cli *cli, FixRequest *request) {
  const Options *options = &cli->options;
  bool has_input = options->input_path || options->arguments || options->call;
  if (request->manipulation_count && (options->test || !options->tests))
    return true;
  if (!request->manipulation_count && has_input) {
    RunSetup setup;
    if (options->tests)
      return cli_fail(cli, DIAG_USAGE,
                      "to use that input beside the tests, say what should happen on it with --at "
                      "and --set, or --output");
    if (!load_whole_input(cli, &setup))
      return false;
    Test test = {.name = "1", .input = setup.input, .arguments = setup.arguments};
    Suite suite = {.count = 1, .tests = arena_copy(cli->arena, &test, sizeof test)};
    request->suite = arena_copy(cli->arena, &suite, sizeof suite);
    return true;
  }
  if (cli->mended && !cli_has_tests(cli)) // to make it compile is an answer too
    return true;
  if (!cli_load_suite(cli))
    return false;
  request->suite = cli->suite;
  return true;
}

// ---- Lines --------------------------------------------------------------------------------------

static uint32_t find_file(const Sources *sources, const char *name) {
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    g_autofree char *base = g_path_get_basename(sources_file(sources, file)->path);
    if (g_str_equal(name, base) || g_str_equal(name, sources_file(sources, file)->path))
      return file;
  }
  return 0;
}

static bool parse_range(const Sources *sources, char *text, LineRange *range) {
  char *colon = strrchr(text, ':');
  if (colon)
    *colon = '\0';
  range->file = colon ? find_file(sources, text) : 1;
  g_auto(GStrv) ends = g_strsplit(colon ? colon + 1 : text, "-", 2);
  guint64 first = 0;
  guint64 last = 0;
  bool is_valid =
      range->file && ends[0] &&
      g_ascii_string_to_unsigned(ends[0], 10, 1, sources_file(sources, range->file)->line_count,
                                 &first, NULL) &&
      g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, first, UINT32_MAX, &last, NULL);
  range->first = (uint32_t)first;
  range->last = (uint32_t)last;
  return is_valid;
}

static bool load_lines(Cli *cli, const char *flag, const char *const *words, Lines *lines) {
  g_autofree char *joined = words ? g_strjoinv(",", (char **)words) : NULL;
  g_auto(GStrv) parts = g_strsplit(joined ? joined : "", ",", 0);
  LineRange *ranges = ARENA_ARRAY(cli->arena, LineRange, g_strv_length(parts));
  for (*lines = (Lines){0, ranges}; parts[lines->count]; lines->count++)
    if (!parse_range(cli->sources, g_strstrip(arena_string(cli->arena, parts[lines->count])),
                     &ranges[lines->count]))
      return cli_fail(cli, DIAG_USAGE,
                      "%s takes lines of the program, such as `4,10-12` or `list.c:7`, not `%s`",
                      flag, parts[lines->count]);
  return true;
}

// ---- The reference ------------------------------------------------------------------------------

// An error in it is told without its source, which the reader may not be meant to see.
static bool load_reference(Cli *cli, FixRequest *request) {
  const char *path = cli->options.reference;
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  Diag diag;
  FrontOptions options = cli->front_options;
  options.is_confined = false; // that is for the submission
  g_autoptr(Front) front = front_new(&options);
  cli->reference_sources = front_read(&options, (const char *[]){path, NULL}, &diag);
  if (!cli->reference_sources)
    return fail_with(cli, &diag);
  watchdog_set_parsing(cli->watchdog, true);
  cli->reference = front_parse(front, cli->reference_sources, errors);
  watchdog_set_parsing(cli->watchdog, false);
  request->reference = cli->reference ? vm_compile(cli->arena, cli->reference, &diag) : NULL;
  if (!request->reference)
    return cli_fail(cli, DIAG_COMPILE, "the reference does not compile; `darn run %s` shows why",
                    path);
  if (cli->options.call)
    return cli_fail(cli, DIAG_USAGE,
                    "--reference compares whole programs, so it cannot go with --call");
  return tree_find_function(cli->reference, "main") ||
         cli_fail(cli, DIAG_LINK, "the reference has no `main` function");
}

bool fix_load_request(Cli *cli, FixRequest *request) {
  const Options *options = &cli->options;
  *request = (FixRequest){.code = cli->code,
                          .front_options = &cli->front_options,
                          .limits = options->limits,
                          .judging = {.comparison = options->comparison, .setup = cli->setup},
                          .rejected = options->rejected,
                          .syntactic_weight = options->syntactic_weight,
                          .semantic_weight = options->semantic_weight,
                          .jobs = (uint32_t)options->jobs,
                          .patches = (uint32_t)options->patches,
                          .seed = options->seed};
  // A patch that allocates without end must not take the host's memory with it.
  if (options->limits.memory == VM_DEFAULT_LIMITS.memory)
    request->judging.setup.most_touched = FIX_MOST_TOUCHED;
  if (options->apply && options->hint < HINT_PATCH)
    return cli_fail(cli, DIAG_USAGE, "--apply would give away the patch that --hint holds back");
  return load_manipulations(cli, request) && load_tests(cli, request) &&
         load_lines(cli, "--lines", options->lines, &request->only_lines) &&
         load_lines(cli, "--not-lines", options->locked_lines, &request->locked_lines) &&
         (!options->reference || load_reference(cli, request));
}
