// darn input: what is wrong with what I typed?
#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  Cli *cli;
  double last_time;
  bool is_shown;
} Progress;

static void show_progress(void *context, uint64_t probes) {
  static const double interval_seconds = 0.3;
  Progress *progress = context;
  if (deadline_now() - progress->last_time < interval_seconds)
    return;
  progress->last_time = deadline_now();
  progress->is_shown = true;
  g_autofree char *line = g_strdup_printf("\rSearching: %" PRIu64 " runs so far", probes);
  cli_write(progress->cli, STDERR_FILENO, bytes_of(line));
}

static bool is_named_file(const char *path) {
  return path && !g_str_equal(path, "-");
}

static bool read_input(Cli *cli, Bytes *input) {
  const char *path = cli->options.input_path;
  if (!path && isatty(STDIN_FILENO))
    return cli_fail(cli, DIAG_USAGE, "name the input to mend, as in `--stdin typed.txt`");
  if (cli->options.apply && !(is_named_file(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR)))
    return cli_fail(cli, DIAG_USAGE, "--apply needs an ordinary file, named with --stdin");
  Diag diag;
  watchdog_pause(cli->watchdog);
  bool is_read = file_read(cli->arena, is_named_file(path) ? path : "/dev/stdin",
                           MIN(cli->options.most_input_size, INPUT_MOST_SIZE), input, &diag);
  watchdog_resume(cli->watchdog);
  if (!is_read)
    g_array_append_val(cli->errors, diag);
  return is_read;
}

static bool load_subject(Cli *cli, InputQuery *query) {
  const Options *options = &cli->options;
  const char *path = options->paths[0];
  if (!path) {
    query->command = options->arguments;
    return true;
  }
  if (g_str_has_suffix(path, ".py") || g_str_has_suffix(path, ".java"))
    return cli_fail(cli, DIAG_USAGE, "%s is not C; give its command after `--`, as in `-- %s %s`",
                    path, g_str_has_suffix(path, ".py") ? "python3" : "java", path);
  if (!cli_load_program(cli))
    return false;
  query->code = cli->code;
  query->setup = cli->setup;
  query->setup.arguments = options->arguments;
  return tree_find_function(cli->program, "main") ||
         cli_fail(cli, DIAG_LINK, "the program has no `main` function");
}

// Replaces the file at once, through any link to it, and keeps its permissions.
static bool apply(Cli *cli, Bytes input) {
  const char *path = cli->options.input_path;
  g_autofree char *target = realpath(path, NULL);
  struct stat status;
  if (!target || stat(target, &status) || access(target, W_OK))
    return cli_fail(cli, DIAG_FILE, "cannot write %s: %s", path, g_strerror(errno));
  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents_full(target, input.data, (gssize)input.size,
                                G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
    return cli_fail(cli, DIAG_FILE, "cannot write %s: %s", path, error->message);
  chmod(target, status.st_mode & 0777);
  return true;
}

// A program may want such bytes. Where it does not, to mend them word by word would lose the text.
static bool check_encoding(Cli *cli, Bytes input, const InputRepair *repair) {
  const char *path = cli->options.input_path;
  Diag diag;
  if ((repair->status != INPUT_FIXED && repair->status != INPUT_NOT_FOUND) ||
      file_check_encoding(is_named_file(path) ? path : "the input", input, &diag))
    return true;
  g_array_append_val(cli->errors, diag);
  return false;
}

static void print_text(Cli *cli, const InputRepair *repair, double seconds) {
  const Options *options = &cli->options;
  Report report = cli_report(cli, STDOUT_FILENO);
  report_input(&report, repair, seconds);
  if (repair->status == INPUT_FIXED && is_named_file(options->input_path))
    report_print(&report, STYLE_PLAIN,
                 options->apply ? "Wrote it to %s.\n" : "Write it to %s with --apply.\n",
                 options->input_path);
  cli_print(cli, STDOUT_FILENO, &report);
}

int input_command(Cli *cli) {
  const Options *options = &cli->options;
  Progress progress = {.cli = cli, .last_time = deadline_now()};
  InputQuery query = {.is_unconfined = options->no_sandbox,
                      .limits = options->limits,
                      .most_probes = options->probes,
                      .jobs = (uint32_t)options->jobs,
                      .seed = options->seed,
                      .deadline = &cli->deadline,
                      .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                      .context = &progress};
  if (!read_input(cli, &query.input) || !load_subject(cli, &query))
    return cli_refuse(cli);
  Diag diag;
  const InputRepair *repair = input_repair(cli->arena, &query, &diag);
  if (progress.is_shown)
    cli_write(cli, STDERR_FILENO, bytes_of("\r\033[K"));
  if (!repair)
    g_array_append_val(cli->errors, diag);
  if (!repair || !check_encoding(cli, query.input, repair) ||
      (repair->status == INPUT_FIXED && options->apply && !apply(cli, repair->input)))
    return cli_refuse(cli);
  double seconds = deadline_now() - cli->start_time;
  if (options->format == FORMAT_JSON)
    cli_print_json(cli, report_json_input(repair, seconds));
  else
    print_text(cli, repair, seconds);
  if (repair->status == INPUT_FIXED || repair->status == INPUT_WORKS)
    return STATUS_ANSWERED;
  return watchdog_was_interrupted() ? STATUS_INTERRUPTED : STATUS_NO_ANSWER;
}
