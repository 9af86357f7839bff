// From the options of `darn class` and `darn grade` to an assignment.
#include "cli/class_cli.h"

#include <unistd.h>

int class_refuse(Cli *cli, const Diag *diag) {
  g_array_append_vals(cli->errors, diag, 1);
  int status = cli_refuse(cli);
  return watchdog_was_interrupted() ? STATUS_INTERRUPTED : status;
}

void class_lift_deadline(Cli *cli) {
  const double for_ever = 1e9;
  deadline_extend(&cli->deadline, for_ever);
}

// The command's own program is the reference. Without one, an empty program serves to load libclang
// once, for all the processes that are forked from this one.
static bool load_own_program(Cli *cli) {
  Options *options = &cli->options;
  const char *const *paths = options->paths;
  options->paths = (const char *[]){options->reference, NULL};
  if (!options->reference) {
    cli->sources = sources_new();
    sources_add(cli->sources, "empty.c", bytes_of("int main(void) { return 0; }\n"), true);
  }
  bool is_loaded = cli_load_program(cli);
  options->paths = paths;
  return is_loaded && (tree_find_function(cli->program, "main") ||
                       cli_fail(cli, DIAG_LINK, "the reference has no `main` function"));
}

bool class_find_tests(Cli *cli, const char *path) {
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  g_autofree char *parent = g_path_get_dirname(whole);
  const char *usual = arena_printf(cli->arena, "%s/tests", parent);
  if (!cli->options.tests && g_file_test(usual, G_FILE_TEST_IS_DIR))
    cli->options.tests = usual;
  return cli->options.tests != NULL;
}

// For a report that is yet to be made: the folder that will hold it.
static const char *nearest_existing(Arena *out, const char *path) {
  while (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_str_equal(path, ".")) {
    g_autofree char *parent = g_path_get_dirname(path);
    path = arena_string(out, parent);
  }
  return path;
}

static const char *const *list_secrets(Cli *cli) {
  const Options *options = &cli->options;
  const char *report = options->out ? nearest_existing(cli->arena, options->out) : NULL;
  const char *paths[] = {options->tests, options->reference, options->out, report};
  const char **secrets = ARENA_ARRAY(cli->arena, const char *, G_N_ELEMENTS(paths) + 1);
  for (size_t index = 0, count = 0; index < G_N_ELEMENTS(paths); index++)
    if (paths[index])
      secrets[count++] = paths[index];
  return secrets;
}

static void warn_of_reference(Cli *cli, const Assignment *assignment) {
  const Test *failed = assignment->reference_fails;
  if (!failed && !assignment->is_short_of_time)
    return;
  Report report = cli_report(cli, STDERR_FILENO);
  report_print(&report, STYLE_STRONG, "darn: ");
  report_print(&report, STYLE_NOTE, "warning: ");
  if (failed)
    report_print(&report, STYLE_PLAIN, "the reference fails test %s; `darn test` shows how\n",
                 failed->name);
  else
    report_print(&report, STYLE_PLAIN,
                 "the reference needs over half of the steps that --timeout %g allows, so a slower "
                 "solution may fail\n",
                 assignment->seconds);
  cli_print(cli, STDERR_FILENO, &report);
}

bool class_load(Cli *cli, const char *path, Assignment *assignment) {
  const Options *options = &cli->options;
  class_lift_deadline(cli);
  if (!class_find_tests(cli, path))
    return cli_fail(cli, DIAG_USAGE, "name the folder of tests with --tests");
  if (!load_own_program(cli) || !cli_load_suite(cli))
    return false;
  *assignment = (Assignment){.version = DARN_VERSION,
                             .suite = cli->suite,
                             .hidden = options->hidden,
                             .reference = options->reference ? cli->code : NULL,
                             .front = cli->front_options,
                             .limits = options->limits,
                             .judging = cli->judging,
                             .seconds = options->timeout,
                             .seed = options->seed,
                             .secrets = list_secrets(cli)};
  Diag diag;
  if (!batch_prepare(cli->arena, cli->vm, assignment, &diag)) {
    g_array_append_val(cli->errors, diag);
    return false;
  }
  g_clear_pointer(&cli->vm, vm_free);
  warn_of_reference(cli, assignment);
  return true;
}
