// darn laws: how do these functions relate?
#include "cli/cli.h"

#include <unistd.h>

static bool is_table(const char *path) {
  g_autofree char *lower = g_ascii_strdown(path, -1);
  return g_str_has_suffix(lower, ".csv") || g_str_has_suffix(lower, ".tsv");
}

static bool check_usage(Cli *cli, bool is_folder) {
  const Options *options = &cli->options;
  if (is_table(options->paths[0]) && !is_folder)
    return cli_fail(cli, DIAG_USAGE, "name the folder that holds %s, not the file",
                    options->paths[0]);
  if (is_folder && options->paths[1])
    return cli_fail(cli, DIAG_USAGE, "name one folder, or else C files");
  if (is_folder && options->save)
    return cli_fail(cli, DIAG_USAGE,
                    "--save writes the rows of a C file; to save laws, use --format json");
  if (options->emit && !g_str_equal(options->emit, "c"))
    return cli_fail(cli, DIAG_USAGE, "--emit takes c, not `%s`", options->emit);
  if (options->emit && is_folder)
    return cli_fail(cli, DIAG_USAGE, "--emit c needs the C file that the test is to call");
  return true;
}

static Subject *load_subject(Cli *cli, const LawsOptions *options) {
  const char *path = cli->options.paths[0];
  bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  if (!check_usage(cli, is_folder) || (!is_folder && !cli_load_program(cli)))
    return NULL;
  if (is_folder)
    cli->sources = sources_new();
  Diag diag;
  Subject *subject = is_folder ? laws_read_folder(path, options, cli->sources, &diag)
                               : laws_call_program(cli->vm, cli->code, &cli->setup, options, &diag);
  if (!subject && diag.kind == DIAG_SOURCE_LIMIT && !diag.help[0])
    diag_help(&diag, "--max-input raises the limit on the size of a file");
  if (!subject)
    g_array_append_val(cli->errors, diag);
  return subject;
}

static const Laws *answer(Cli *cli, Subject *subject, Diag *diag) {
  const Options *options = &cli->options;
  const LawStatement *saved = NULL;
  uint32_t count = 0;
  if (options->check &&
      !laws_read_saved(cli->arena, options->check, options->most_input_size, &saved, &count, diag))
    return NULL;
  const Laws *laws = options->check ? laws_check(cli->arena, subject, saved, count, diag)
                                    : laws_discover(cli->arena, subject);
  return laws && options->save && !laws_save_rows(subject, options->save, diag) ? NULL : laws;
}

static void show(Cli *cli, const Subject *subject, const Laws *laws) {
  const char *test = cli->options.emit ? laws_emit_c(cli->arena, subject, laws) : NULL;
  if (cli->options.format == FORMAT_JSON) {
    json_t *object = report_json_laws(laws);
    if (test)
      json_object_set_new(object, "test", report_json_text(test));
    cli_print_json(cli, object);
  } else if (test) {
    cli_write(cli, STDOUT_FILENO, bytes_of(test));
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    report_laws(&report, laws);
    cli_print(cli, STDOUT_FILENO, &report);
  }
}

int laws_command(Cli *cli) {
  const Options *given = &cli->options;
  LawsOptions options = {.size = given->size,
                         .top = given->top,
                         .all = given->all,
                         .explain = given->explain,
                         .tolerance = given->comparison.tolerance,
                         .undefined = given->undefined,
                         .most_file_size = given->most_input_size,
                         .jobs = given->jobs,
                         .seed = given->seed,
                         .deadline = &cli->deadline};
  g_autoptr(Subject) subject = load_subject(cli, &options);
  if (!subject)
    return cli_refuse(cli);
  Diag diag;
  const Laws *laws = answer(cli, subject, &diag);
  if (!laws) {
    g_array_append_val(cli->errors, diag);
    return cli_refuse(cli);
  }
  // Writing out a long list is no part of the search, and may outlast the deadline.
  watchdog_pause(cli->watchdog);
  show(cli, subject, laws);
  bool is_answered =
      laws->is_check ? laws->is_complete && !laws->broken_count : laws->count || laws->near_count;
  return is_answered ? STATUS_ANSWERED : STATUS_NO_ANSWER;
}
