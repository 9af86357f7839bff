// Writing answers and errors.
#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_ERRORS_SHOWN = 10 };

static int refusal_status(const Cli *cli) {
  return cli->command ? cli->command->refusal : STATUS_BAD_INPUT;
}

static void write_all(Cli *cli, int stream, Bytes bytes) {
  if (!bytes.size)
    return;
  watchdog_pause(cli->watchdog);
  for (size_t at = 0; at < bytes.size;) {
    ssize_t written = write(stream, bytes.data + at, bytes.size - at);
    if (written >= 0) {
      at += (size_t)written;
    } else if (stream == STDERR_FILENO) {
      break;
    } else if (errno != EINTR) {
      // An answer that was lost must not look like a success.
      (void)fprintf(stderr, "darn: error: cannot write the output: %s\n", g_strerror(errno));
      _exit(refusal_status(cli));
    }
  }
  watchdog_resume(cli->watchdog);
}

void cli_flush(Cli *cli) {
  write_all(cli, cli->pending_stream, (Bytes){cli->pending_output->str, cli->pending_output->len});
  g_string_truncate(cli->pending_output, 0);
}

void cli_write(Cli *cli, int stream, Bytes bytes) {
  cli_flush(cli);
  write_all(cli, stream, bytes);
}

Report cli_report(const Cli *cli, int stream) {
  const char *no_colour = g_getenv("NO_COLOR");
  return (Report){.text = g_string_new(NULL),
                  .sources = cli->sources,
                  .has_colour = isatty(stream) && !(no_colour && *no_colour) &&
                                g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}

void cli_print(Cli *cli, int stream, Report *report) {
  cli_write(cli, stream, (Bytes){report->text->str, report->text->len});
  g_string_free(g_steal_pointer(&report->text), true);
}

void cli_print_json(Cli *cli, json_t *answer) {
  Report report = cli_report(cli, STDOUT_FILENO);
  watchdog_pause(cli->watchdog);
  report_json_dump(report.text, answer);
  watchdog_resume(cli->watchdog);
  cli_print(cli, STDOUT_FILENO, &report);
}

void cli_print_sarif(Cli *cli, Sarif *log) {
  Report report = cli_report(cli, STDOUT_FILENO);
  watchdog_pause(cli->watchdog);
  sarif_dump(report.text, log, DARN_VERSION);
  watchdog_resume(cli->watchdog);
  cli_print(cli, STDOUT_FILENO, &report);
}

void cli_print_diag(Cli *cli, const Diag *diag) {
  Report report = cli_report(cli, STDERR_FILENO);
  report_diag(&report, diag);
  cli_print(cli, STDERR_FILENO, &report);
}

static void refuse_in_sarif(Cli *cli) {
  Sarif *log = sarif_new(cli->sources);
  for (guint i = 0; i < cli->errors->len; i++)
    sarif_add_refusal(log, &g_array_index(cli->errors, Diag, i));
  cli_print_sarif(cli, log);
}

int cli_refuse(Cli *cli) {
  const GArray *errors = cli->errors;
  Report report = cli_report(cli, STDERR_FILENO);
  for (guint i = 0; i < MIN(errors->len, MOST_ERRORS_SHOWN); i++)
    report_diag(&report, &g_array_index(errors, Diag, i));
  if (errors->len > MOST_ERRORS_SHOWN) {
    report_print(&report, STYLE_PLAIN, "… and ");
    report_count(&report, errors->len - MOST_ERRORS_SHOWN, "more error");
    report_print(&report, STYLE_PLAIN, "\n");
  }
  cli_print(cli, STDERR_FILENO, &report);
  if (cli->options.format == FORMAT_JSON)
    cli_print_json(cli, json_pack("{ss so}", "status", "error", "errors",
                                  report_json_diags(cli->sources, errors)));
  if (cli->options.format == FORMAT_SARIF)
    refuse_in_sarif(cli);
  return refusal_status(cli);
}

void cli_suggest_word(GString *line, const char *flag, const char *word) {
  if (!word)
    return;
  bool is_plain = g_regex_match_simple("^[\\w./=+-]+\\z", word, G_REGEX_RAW, 0);
  g_autofree char *quoted = g_shell_quote(word);
  g_string_append_printf(line, " %s%s", flag, is_plain ? word : quoted);
}

GString *cli_suggest(const Cli *cli, const char *command) {
  const Options *options = &cli->options;
  GString *line = g_string_new("darn");
  cli_suggest_word(line, "", command);
  for (const char *const *path = options->paths; *path; path++)
    cli_suggest_word(line, "", *path);
  for (const char *const *folder = options->include_folders; folder && *folder; folder++)
    cli_suggest_word(line, "-I", *folder);
  for (const char *const *macro = options->definitions; macro && *macro; macro++)
    cli_suggest_word(line, "-D", *macro);
  return line;
}
