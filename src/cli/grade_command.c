// darn grade: what is one student told, as by `darn class`?
#include "cli/class_cli.h"

#include <unistd.h>

static void print_record(Cli *cli, const json_t *record) {
  const Options *options = &cli->options;
  if (options->format == FORMAT_JSON) {
    cli_print_json(cli,
                   class_json_record(&(ClassMember){.name = options->paths[0], .record = record}));
    return;
  }
  Hint hint = options->hint ? (Hint)options->hint : CLASS_DEFAULT_HINT;
  Report report = cli_report(cli, STDOUT_FILENO);
  if (options->format == FORMAT_GRADESCOPE)
    class_gradescope(report.text, record, hint);
  else
    class_feedback_text(&report, record, hint);
  cli_print(cli, STDOUT_FILENO, &report);
}

int grade_command(Cli *cli) {
  const char *const *paths = cli->options.paths;
  Assignment assignment;
  if (!paths[0] || paths[1])
    cli_fail(cli, DIAG_USAGE, "name one submission: a C file, or the folder of its files");
  if (cli->errors->len || !class_load(cli, paths[0], &assignment))
    return cli_refuse(cli);
  Diag diag;
  json_t *record = batch_examine_one(&assignment, paths[0], &cli->deadline, &diag);
  if (!record)
    return class_refuse(cli, &diag);
  print_record(cli, record);
  bool passes = class_record_status(record) == CLASS_PASSED;
  json_decref(record);
  return passes ? STATUS_ANSWERED : STATUS_NO_ANSWER;
}
