// darn test: which tests fail, and where does the output first differ?
#include "cli/cli.h"

#include <unistd.h>

int test_command(Cli *cli) {
  if (!cli_load_program(cli) || !cli_load_suite(cli))
    return cli_refuse(cli);
  const Results *results = suite_run(cli->arena, cli->vm, cli->code, cli->suite, &cli->judging);
  if (watchdog_was_interrupted()) {
    cli_fail(cli, DIAG_TIME_LIMIT, "interrupted before every test had run");
    cli_refuse(cli);
    return STATUS_INTERRUPTED;
  }
  if (cli->options.format == FORMAT_JSON) {
    cli_print_json(cli, report_json_results(cli->sources, results));
  } else if (cli->options.format == FORMAT_SARIF) {
    Sarif *log = sarif_new(cli->sources);
    sarif_add_failed_tests(log, results);
    cli_print_sarif(cli, log);
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    report_results(&report, results);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return results->failed_count ? STATUS_NO_ANSWER : STATUS_ANSWERED;
}
