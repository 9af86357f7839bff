// A fork's work for the page: one of the commands, on the text in the editor, printing its JSON.
#include "cli/open_cli.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// The page may use only these. None of the options names a file, writes one or starts a program.
static const char *const offered_commands[] = {"run",    "test",       "trace", "why",   "fix",
                                               "locate", "invariants", "laws",  "input", NULL};
static const char *const offered_options[] = {
    "at",      "visit", "set",   "keep", "output", "not-lines", "reject", "hint",
    "patches", "step",  "value", "byte", "from",   "to",        "most",   NULL};

// A request's bytes travel in base64, since JSON has no spelling for all of them.
static Bytes open_bytes(Arena *out, const json_t *encoded) {
  gsize size = 0;
  g_autofree guchar *bytes =
      g_base64_decode(json_is_string(encoded) ? json_string_value(encoded) : "", &size);
  return bytes_copy(out, (Bytes){(const char *)bytes, size});
}

Sources *open_sources(const Cli *cli, const json_t *request, const char *field) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Sources) sources = sources_new();
  const json_t *texts = json_object_get(request, field);
  for (uint32_t number = 1; number <= sources_count(cli->sources); number++) {
    const SourceFile *file = sources_file(cli->sources, number);
    const json_t *text = json_array_get(texts, number - 1);
    Bytes bytes = open_bytes(arena, text);
    // The decoder skips what is not base64, and a save must not take that for an empty file.
    g_autofree char *again = g_base64_encode((const guchar *)bytes.data, bytes.size);
    if (g_strcmp0(again, json_string_value(text)) != 0)
      return NULL;
    sources_add(sources, file->path, bytes, file->is_unit);
  }
  return g_steal_pointer(&sources);
}

static const Command *find_command(const char *name) {
  for (const Command *command = cli_commands; command->name; command++)
    if (g_str_equal(command->name, name) && g_strv_contains(offered_commands, name))
      return command;
  return NULL;
}

// "options" is a list of [name, value].
static bool take_options(Cli *cli, const json_t *request) {
  const json_t *pairs = json_object_get(request, "options");
  char **words = ARENA_ARRAY(cli->arena, char *, 2 * json_array_size(pairs) + 2);
  char **word = words;
  *word++ = "program.c";
  for (size_t index = 0; index < json_array_size(pairs); index++) {
    const char *name = NULL;
    const char *value = NULL;
    if (json_unpack(json_array_get(pairs, index), "[ss!]", &name, &value) ||
        !g_strv_contains(offered_options, name))
      return cli_fail(cli, DIAG_USAGE, "the page may not give that option");
    *word++ = arena_printf(cli->arena, "--%s=%s", name, value);
  }
  Options started = cli->options;
  Diag diag;
  bool is_valid = options_parse(cli->arena, cli->command, words, &cli->options, &diag);
  Options *options = &cli->options;
  options->format = FORMAT_JSON;
  if (!is_valid) {
    g_array_append_val(cli->errors, diag);
    return false;
  }
  options->paths = started.paths;
  options->timeout = started.timeout;
  options->jobs = started.jobs;
  options->seed = started.seed;
  options->include_folders = started.include_folders;
  options->definitions = started.definitions;
  options->files = started.files;
  options->limits = started.limits;
  options->most_input_size = started.most_input_size;
  options->most_source_size = started.most_source_size;
  options->most_nesting = started.most_nesting;
  options->comparison = started.comparison;
  options->tests = json_is_true(json_object_get(request, "tests")) ? started.tests : NULL;
  options->call = json_object_get(request, "input") ? started.call : NULL;
  return true;
}

// The input becomes standard input, in a file that exists only in memory.
static bool take_input(Cli *cli, const json_t *request) {
  if (!json_object_get(request, "input"))
    return true;
  const json_t *words = json_object_get(request, "arguments");
  const char **arguments = ARENA_ARRAY(cli->arena, const char *, json_array_size(words) + 1);
  for (size_t index = 0; index < json_array_size(words); index++)
    arguments[index] = open_bytes(cli->arena, json_array_get(words, index)).data;
  cli->options.arguments = arguments[0] ? arguments : NULL;
  cli->options.input_path = "/dev/stdin";
  Bytes input = open_bytes(cli->arena, json_object_get(request, "input"));
  int file = memfd_create("input", 0);
  return (write(file, input.data, input.size) == (ssize_t)input.size &&
          dup2(file, STDIN_FILENO) == STDIN_FILENO) ||
         cli_fail(cli, DIAG_FILE, "there is no memory for the input");
}

static void hold_run(Cli *cli) {
  RunSetup setup;
  g_autoptr(Recording) recording = cli_load_program(cli) ? cli_record(cli, &setup) : NULL;
  if (!recording) {
    cli_refuse(cli);
    return;
  }
  watchdog_pause(cli->watchdog);
  serve_recording(cli->program, recording);
}

// A test's file may be a link to somewhere else, so each is named.
static void confine(Cli *cli) {
  const Options *options = &cli->options;
  g_autoptr(GPtrArray) readable = g_ptr_array_new_with_free_func(g_free);
  for (uint32_t number = 1; number <= sources_count(cli->sources); number++)
    g_ptr_array_add(readable, g_strdup(sources_file(cli->sources, number)->path));
  for (const char *const *file = options->files; file && *file; file++) {
    const char *equals = strchr(*file, '=');
    g_ptr_array_add(readable, g_strdup(equals ? equals + 1 : *file));
  }
  g_autoptr(GDir) tests = options->tests ? g_dir_open(options->tests, 0, NULL) : NULL;
  for (const char *name; tests && (name = g_dir_read_name(tests));)
    g_ptr_array_add(readable, g_build_filename(options->tests, name, NULL));
  serve_confine(readable);
}

static bool prepare(Cli *cli, const Cli *server, const char *name, const json_t *request) {
  cli->command = find_command(name);
  if (!cli->command)
    return cli_fail(cli, DIAG_USAGE, "the page may not use that command");
  cli->sources = open_sources(server, request, "files");
  if (!cli->sources)
    return cli_fail(cli, DIAG_USAGE, "the request lacks the text of a file");
  cli->front_options.is_confined = true;
  return take_options(cli, request) && take_input(cli, request);
}

// The fork exits after this, so nothing is freed.
void open_work(void *context, const char *name, const json_t *request) {
  const Cli *server = context;
  Cli cli = {.options = server->options,
             .arena = server->arena,
             .start_time = deadline_now(),
             .errors = server->errors,
             .input = server->input,
             .pending_output = server->pending_output};
  cli.options.format = FORMAT_JSON;
  if (!prepare(&cli, server, name, request)) {
    cli_refuse(&cli);
    return;
  }
  confine(&cli);
  cli.watchdog = watchdog_new(&cli);
  if (g_str_equal(name, "run"))
    hold_run(&cli);
  else
    cli.command->perform(&cli);
  watchdog_free(cli.watchdog);
}
