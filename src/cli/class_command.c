// darn class: all of this, for a folder of submissions.
#include "cli/class_cli.h"

#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, MOST_SHARDS = 1000000 };

// ---- Progress -----------------------------------------------------------------------------------

typedef struct {
  Cli *cli;
  double shown_time; // 0 until something is shown
} Progress;

static void show_progress(void *context, uint32_t done, uint32_t count) {
  Progress *progress = context;
  double elapsed = deadline_now() - progress->cli->start_time;
  if (progress->shown_time > 0 && elapsed < progress->shown_time + 0.1)
    return;
  progress->shown_time = elapsed;
  g_autoptr(GString) line = g_string_new("\r[");
  for (uint64_t cell = 0; cell < BAR_WIDTH; cell++)
    g_string_append_c(line, (cell + 1) * count <= (uint64_t)done * BAR_WIDTH ? '#' : '-');
  g_string_append_printf(line, "] %u of %u, %.0f s; Ctrl-C loses nothing\033[K", done, count,
                         elapsed);
  cli_write(progress->cli, STDERR_FILENO, bytes_of(line->str));
}

static void show_waiting(void *context) {
  Cli *cli = ((Progress *)context)->cli;
  Report report = cli_report(cli, STDERR_FILENO);
  report_print(&report, STYLE_PLAIN, "Waiting for another darn to finish with %s.\n",
               cli->options.out);
  cli_print(cli, STDERR_FILENO, &report);
}

// ---- The request --------------------------------------------------------------------------------

static bool parse_shard(Cli *cli, const char *text, BatchRequest *request) {
  g_auto(GStrv) parts = g_strsplit(text, "/", 0);
  guint64 shard = 0;
  guint64 count = 0;
  if (g_strv_length(parts) != 2 ||
      !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
      !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &shard, NULL))
    return cli_fail(cli, DIAG_USAGE, "--shard takes K/N, with K from 1 to N, as in 2/4; not `%s`",
                    text);
  request->shard = (uint32_t)shard;
  request->shard_count = (uint32_t)count;
  return true;
}

// A merge may name the folders that shards wrote, as well as the submissions or in their place.
static bool take_operands(Cli *cli, BatchRequest *request, const char **reports) {
  const Options *options = &cli->options;
  for (const char *const *path = options->paths; *path; path++) {
    if (options->merge && batch_is_report(*path))
      *reports++ = *path;
    else if (options->merge && (request->submissions || !class_find_tests(cli, *path)))
      return cli_fail(cli, DIAG_USAGE,
                      "no shard wrote %s; if it holds the submissions, give --tests too", *path);
    else if (request->submissions)
      return cli_fail(cli, DIAG_USAGE,
                      "name the one folder that holds the submissions, not both %s "
                      "and %s",
                      request->submissions, *path);
    else
      request->submissions = *path;
  }
  return request->submissions || options->merge ||
         cli_fail(
             cli, DIAG_USAGE,
             "name the submissions, as in `darn class submissions --tests tests --out report`");
}

static bool check_options(Cli *cli, BatchRequest *request) {
  const Options *options = &cli->options;
  if (!options->out || !*options->out)
    return cli_fail(cli, DIAG_USAGE, "name a folder for the report with --out%s",
                    request->has_gradescope ? "; for one submission, use `darn grade`" : "");
  if ((options->shard != NULL) + options->merge + options->slurm > 1)
    return cli_fail(cli, DIAG_USAGE, "give only one of --shard, --merge and --slurm");
  if ((options->tasks || options->sbatch_options) && !options->slurm)
    return cli_fail(cli, DIAG_USAGE, "--tasks and --sbatch go with --slurm");
  return !options->shard || parse_shard(cli, options->shard, request);
}

// ---- Slurm --------------------------------------------------------------------------------------

// The command line as it was given, but for what only concerns submitting it.
static const char *const *task_words(Cli *cli) {
  const char *const *given = cli->options.words;
  const char **words = ARENA_ARRAY(cli->arena, const char *, g_strv_length((char **)given) + 1);
  for (size_t count = 0; *given; given++) {
    if ((g_str_equal(*given, "--tasks") || g_str_equal(*given, "--sbatch")) && given[1])
      given++;
    else if (!g_str_equal(*given, "--slurm") && !g_str_has_prefix(*given, "--tasks=") &&
             !g_str_has_prefix(*given, "--sbatch="))
      words[count++] = *given;
  }
  return words;
}

static int submit(Cli *cli, const Assignment *assignment, BatchRequest *request) {
  SlurmJobs jobs;
  Diag diag;
  request->shard_count = (uint32_t)cli->options.tasks;
  if (!batch_submit(cli->arena, assignment, request, task_words(cli), cli->options.sbatch_options,
                    &jobs, &diag))
    return class_refuse(cli, &diag);
  if (cli->options.format == FORMAT_JSON) {
    cli_print_json(cli, class_slurm_json(&jobs));
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    class_slurm_text(&report, &jobs);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return STATUS_ANSWERED;
}

// ---- The command --------------------------------------------------------------------------------

static int answer(Cli *cli, const ClassSummary *summary) {
  double seconds = deadline_now() - cli->start_time;
  if (cli->options.format == FORMAT_JSON) {
    cli_print_json(cli, class_summary_json(summary, seconds));
  } else {
    Report report = cli_report(cli, STDOUT_FILENO);
    class_summary_text(&report, summary, seconds);
    cli_print(cli, STDOUT_FILENO, &report);
  }
  return summary->unfinished_count ? STATUS_NO_ANSWER : STATUS_ANSWERED;
}

int class_command(Cli *cli) {
  const Options *options = &cli->options;
  Progress progress = {cli, 0};
  bool shows_progress = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  BatchRequest request = {.report = options->out,
                          .jobs = (uint32_t)options->jobs,
                          .hint = (Hint)options->hint,
                          .has_gradescope = options->format == FORMAT_GRADESCOPE,
                          .deadline = &cli->deadline,
                          .progress = shows_progress ? show_progress : NULL,
                          .waits = show_waiting,
                          .context = &progress};
  const char **reports =
      ARENA_ARRAY(cli->arena, const char *, g_strv_length((char **)options->paths) + 1);
  Assignment assignment;
  if (!take_operands(cli, &request, reports) || !check_options(cli, &request) ||
      (request.submissions && !class_load(cli, request.submissions, &assignment)))
    return cli_refuse(cli);
  if (!request.submissions)
    class_lift_deadline(cli);
  if (options->slurm)
    return submit(cli, &assignment, &request);
  ClassSummary summary = {
      .report = options->out, .shard = request.shard, .shard_count = request.shard_count};
  Diag diag;
  bool is_done = options->merge ? batch_merge(cli->arena, request.submissions ? &assignment : NULL,
                                              &request, reports, &summary, &diag)
                                : batch_run(cli->arena, &assignment, &request, &summary, &diag);
  if (progress.shown_time > 0)
    cli_write(cli, STDERR_FILENO, bytes_of("\r\033[K"));
  int status = is_done ? answer(cli, &summary) : class_refuse(cli, &diag);
  g_clear_pointer(&summary.tally, class_tally_free);
  return status;
}
