// darn fix: what is the smallest change?
#include "cli/cli.h"
#include "report/fix_report.h"

#include <inttypes.h>
#include <unistd.h>

typedef struct {
  Cli *cli;
  double shown_time; // 0 until something is shown
} Progress;

static void show_progress(void *context, uint64_t candidates) {
  Progress *progress = context;
  double elapsed = deadline_now() - progress->cli->start_time;
  if (elapsed < MAX(0.5, progress->shown_time + 0.1))
    return;
  progress->shown_time = elapsed;
  g_autofree char *line = g_strdup_printf(
      "\rTried %" PRIu64 " patches in %.1f s; Ctrl-C shows the best so far", candidates, elapsed);
  cli_write(progress->cli, STDERR_FILENO, bytes_of(line));
}

static void print_text(Cli *cli, const FixResult *result, double seconds, bool was_applied) {
  Report report = cli_report(cli, STDOUT_FILENO);
  report_fix(&report, result, seconds);
  if (was_applied)
    report_print(&report, STYLE_PLAIN, "Applied patch 1.\n");
  else if (result->status == FIX_FIXED && !cli->options.apply)
    report_print(&report, STYLE_PLAIN, "Apply %s with --apply.\n",
                 result->fix_count > 1 ? "the first" : "it");
  else if (result->status == FIX_PARTIAL && cli->options.apply)
    report_print(&report, STYLE_PLAIN,
                 "Nothing was applied, since this patch leaves tests failing.\n");
  cli_print(cli, STDOUT_FILENO, &report);
}

static int answer(Cli *cli, const FixResult *result) {
  double seconds = deadline_now() - cli->start_time;
  bool applies = cli->options.apply && result->status == FIX_FIXED;
  Diag diag;
  bool is_refused = applies && !patch_write(cli->sources, result->fixes[0].patch, &diag);
  if (cli->options.format == FORMAT_JSON) {
    json_t *json = report_json_fix(cli->sources, result, seconds);
    json_object_set_new(json, "applied", json_boolean(applies && !is_refused));
    cli_print_json(cli, json);
  } else {
    print_text(cli, result, seconds, applies && !is_refused);
  }
  if (is_refused) {
    cli_print_diag(cli, &diag);
    return STATUS_BAD_INPUT;
  }
  return result->status == FIX_FIXED || result->status == FIX_NOTHING_TO_FIX ? STATUS_ANSWERED
                                                                             : STATUS_NO_ANSWER;
}

int fix_command(Cli *cli) {
  if (!cli_load_program(cli) || !cli_load_suite(cli))
    return cli_refuse(cli);
  const Options *options = &cli->options;
  Progress progress = {cli, 0};
  FixRequest request = {.code = cli->code,
                        .front_options = &cli->front_options,
                        .limits = options->limits,
                        .judging = cli->judging,
                        .suite = cli->suite,
                        .jobs = (uint32_t)options->jobs,
                        .patches = (uint32_t)options->patches,
                        .seed = options->seed,
                        .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                        .context = &progress};
  // A loop that never ends is a common bug, and to wait out the usual limit would take seconds.
  if (request.limits.steps == VM_DEFAULT_LIMITS.steps)
    request.limits.steps = FIX_DEFAULT_STEPS;
  Diag diag;
  const FixResult *result = fix_search(cli->arena, &request, &diag);
  if (progress.shown_time > 0)
    cli_write(cli, STDERR_FILENO, bytes_of("\r\033[K"));
  if (!result) {
    g_array_append_val(cli->errors, diag);
    return cli_refuse(cli);
  }
  return answer(cli, result);
}
