// darn open: all of this, in the browser.
#include "cli/open_cli.h"
#include "edit/edit.h"

#include <unistd.h>

// A request has room for a text and the one that it replaces, in base64, and for some input.
enum { REQUEST_SIZE_PER_SOURCE_BYTE = 4 };

// ---- What the page starts from ------------------------------------------------------------------

static json_t *words_json(const char *const *words) {
  json_t *array = json_array();
  for (; words && *words; words++)
    json_array_append_new(array, report_json_text(*words));
  return array;
}

static json_t *tests_json(const Suite *suite) {
  json_t *tests = json_array();
  for (uint32_t index = 0; suite && index < suite->count; index++) {
    const Test *test = &suite->tests[index];
    json_array_append_new(tests, json_pack("{so so so}", "name", report_json_text(test->name),
                                           "input", report_json_bytes(test->input), "arguments",
                                           words_json(test->arguments)));
  }
  return tests;
}

// The files and the tests are read afresh, so that a reload shows what another editor saved.
static json_t *describe(const Cli *cli) {
  const Options *options = &cli->options;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Sources) sources = sources_new();
  Diag diag;
  for (uint32_t number = 1; number <= sources_count(cli->sources); number++) {
    const SourceFile *file = sources_file(cli->sources, number);
    Bytes text = file->text;
    if (g_file_test(file->path, G_FILE_TEST_IS_REGULAR) &&
        !file_read(arena, file->path, options->most_source_size, &text, &diag))
      return serve_refusal(&diag);
    sources_add(sources, file->path, text, file->is_unit);
  }
  const Suite *suite =
      options->tests ? suite_load(arena, options->tests, options->most_input_size, &diag) : NULL;
  if (options->tests && !suite)
    return serve_refusal(&diag);
  g_autofree char *key = g_canonicalize_filename(options->paths[0], NULL);
  Bytes input = cli->setup.input;
  return json_pack(
      "{so so so so* so* so so* sf}", "key", report_json_text(key), "files",
      html_json_files(sources), "tests", tests_json(suite), "test",
      options->test ? report_json_text(options->test) : NULL, "input",
      input.data ? report_json_bytes(input) : NULL, "arguments", words_json(options->arguments),
      "call", options->call ? report_json_text(options->call) : NULL, "timeout", options->timeout);
}

// "saved" has the texts that the page last saw on disk.
static json_t *save(const Cli *cli, const json_t *request) {
  g_autoptr(Sources) saved = open_sources(cli, request, "saved");
  g_autoptr(Sources) edited = open_sources(cli, request, "files");
  Diag diag;
  if (!saved || !edited) {
    diag_fail(&diag, DIAG_USAGE, (Span){0}, "the request lacks the text of a file");
    return serve_refusal(&diag);
  }
  g_autofree Replacement *replacements = g_new(Replacement, sources_count(saved));
  Patch patch = {.replacements = replacements};
  for (uint32_t number = 1; number <= sources_count(saved); number++) {
    Bytes old = sources_file(saved, number)->text;
    Bytes text = sources_file(edited, number)->text;
    if (!bytes_equal(old, text))
      replacements[patch.count++] = (Replacement){{number, 0, (uint32_t)old.size}, text, 0};
  }
  return patch_write(saved, patch, &diag) ? json_pack("{ss}", "status", "saved")
                                          : serve_refusal(&diag);
}

static json_t *answer(void *context, const char *name, const json_t *request) {
  if (g_str_equal(name, "start"))
    return describe(context);
  return g_str_equal(name, "save") ? save(context, request) : NULL;
}

// ---- Starting -----------------------------------------------------------------------------------

// Parsing finds the headers, and warms the parser for every fork. Errors are for the page to show.
static bool load_files(Cli *cli) {
  const char *call = g_steal_pointer(&cli->options.call);
  cli_load_program(cli);
  cli->options.call = call;
  if (cli->sources)
    g_array_set_size(cli->errors, 0);
  return cli->sources != NULL;
}

static bool load_runs(Cli *cli) {
  Options *options = &cli->options;
  g_autofree char *parent = g_path_get_dirname(options->paths[0]);
  const char *folder =
      options->tests ? options->tests : arena_printf(cli->arena, "%s/tests", parent);
  Diag diag;
  const Suite *suite = suite_load(cli->arena, folder, options->most_input_size, &diag);
  const char *path = g_strcmp0(options->input_path, "-") ? options->input_path : "/dev/stdin";
  if ((!suite && (options->tests || options->test)) ||
      (path && !file_read(cli->arena, path, options->most_input_size, &cli->setup.input, &diag))) {
    g_array_append_val(cli->errors, diag);
    return false;
  }
  options->tests = suite && !options->call ? folder : NULL;
  for (uint32_t index = 0; options->test && index < suite->count; index++)
    if (g_str_equal(suite->tests[index].name, options->test))
      return true;
  return !options->test || cli_fail(cli, DIAG_USAGE, "%s has no test `%s`", folder, options->test);
}

// The browser is not ours to wait for, nor should it inherit our blocked signals.
static void unblock_signals(void *unused G_GNUC_UNUSED) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setsid();
}

static void announce(Cli *cli, const char *address) {
  bool is_opened =
      !cli->options.no_browser &&
      g_spawn_async(NULL, (char *[]){"xdg-open", (char *)address, NULL}, NULL,
                    G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                    unblock_signals, NULL, NULL, NULL);
  if (cli->options.format == FORMAT_JSON) {
    cli_print_json(cli, json_pack("{ss ss}", "status", "serving", "address", address));
    return;
  }
  Report report = cli_report(cli, STDOUT_FILENO);
  report_print(&report, STYLE_PLAIN, is_opened ? "Opening " : "Open ");
  report_print(&report, STYLE_STRONG, "%s", address);
  report_print(&report, STYLE_PLAIN, " in your browser. Ctrl-C ends it.\n");
  cli_print(cli, STDOUT_FILENO, &report);
}

int open_command(Cli *cli) {
  if (!load_files(cli) || !load_runs(cli))
    return cli_refuse(cli);
  g_clear_pointer(&cli->watchdog, watchdog_free); // forking is safe only with one thread
  g_clear_pointer(&cli->vm, vm_free);
  Service service = {.port = (uint16_t)cli->options.port,
                     .most_size = REQUEST_SIZE_PER_SOURCE_BYTE * cli->options.most_source_size,
                     .context = cli,
                     .answer = answer,
                     .work = open_work};
  Diag diag;
  g_autoptr(Server) server = serve_new(&service, &diag);
  if (!server) {
    g_array_append_val(cli->errors, diag);
    return cli_refuse(cli);
  }
  announce(cli, serve_address(server));
  serve_run(server);
  return STATUS_ANSWERED;
}
