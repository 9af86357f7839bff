// darn locate: which lines are to blame?
#include "cli/cli.h"
#include "fix/leads.h"
#include "report/locate_report.h"

#include <unistd.h>

// A short search for a patch shows where edits help.
static bool find_leads(Cli *cli, LocateRequest *request, Diag *diag) {
  const uint64_t most_work = 40000000;
  Deadline deadline;
  deadline_start(&deadline, deadline_remaining(&cli->deadline) / 2, &cli->deadline);
  FixRequest search = {.code = cli->code,
                       .front_options = &cli->front_options,
                       .limits = cli->options.limits,
                       .judging = cli->judging,
                       .suite = cli->suite,
                       .jobs = (uint32_t)cli->options.jobs,
                       .patches = 1,
                       .seed = cli->options.seed,
                       .most_work = most_work};
  search.judging.setup.deadline = &deadline;
  const FixResult *result = fix_search(cli->arena, &search, diag);
  if (result)
    fix_give_leads(cli->arena, result, request);
  return result != NULL;
}

int locate_command(Cli *cli) {
  const Options *options = &cli->options;
  if (!cli_load_program(cli) || !cli_load_suite(cli))
    return cli_refuse(cli);
  LocateRequest request = {.vm = cli->vm,
                           .code = cli->code,
                           .suite = cli->suite,
                           .judging = cli->judging,
                           .method = options->locate_method};
  Diag diag;
  const LocateResult *result = NULL;
  if (request.method != LOCATE_AUTO || find_leads(cli, &request, &diag))
    result = locate_rank(cli->arena, &request, &diag);
  if (!result) {
    g_array_append_val(cli->errors, diag);
    return cli_refuse(cli);
  }
  if (options->format == FORMAT_JSON) {
    cli_print_json(cli, report_json_locate(cli->sources, result, options->explain,
                                           deadline_now() - cli->start_time));
  } else if (options->format == FORMAT_SARIF) {
    Sarif *log = sarif_new(cli->sources);
    sarif_add_suspects(log, result, options->suspects);
    cli_print_sarif(cli, log);
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    report_locate(&report, result, options->suspects, options->explain);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return result->count || !result->failed_count ? STATUS_ANSWERED : STATUS_NO_ANSWER;
}
