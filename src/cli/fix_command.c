// darn fix: what is the smallest change?
#include "cli/fix_cli.h"
#include "report/locate_report.h"

#include <inttypes.h>
#include <poll.h>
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

// Returns whether the user prefers the rival's output.
static bool ask(Cli *cli, const Dilemma *dilemma) {
  Report report = cli_report(cli, STDOUT_FILENO);
  report_fix_dilemma(&report, dilemma);
  report_print(&report, STYLE_STRONG, "Which output is right: 1, 2, or Enter if you cannot say? ");
  cli_print(cli, STDOUT_FILENO, &report);
  char reply[64] = "";
  watchdog_pause(cli->watchdog);
  // A Ctrl-C that comes just before a read would not end it.
  const int milliseconds = 50;
  struct pollfd terminal = {.fd = STDIN_FILENO, .events = POLLIN};
  while (!watchdog_was_interrupted() && poll(&terminal, 1, milliseconds) == 0)
    continue;
  ssize_t size = watchdog_was_interrupted() ? 0 : read(STDIN_FILENO, reply, sizeof reply - 1);
  watchdog_resume(cli->watchdog);
  return size > 0 && g_strstrip(reply)[0] == '2';
}

static void prefer_rival(Cli *cli, FixResult *result) {
  const Fix *rival = &result->dilemma->rival;
  Fix *fixes = ARENA_ARRAY(cli->arena, Fix, result->fix_count);
  uint32_t count = 0;
  fixes[count++] = *rival;
  for (uint32_t index = 1; index < result->fix_count; index++)
    if (!g_str_equal(result->fixes[index].id, rival->id))
      fixes[count++] = result->fixes[index];
  result->fixes = fixes;
  result->fix_count = count;
}

static void print_text(Cli *cli, FixResult *result, double seconds) {
  Report report = cli_report(cli, STDOUT_FILENO);
  report_fix_failure(&report, result);
  cli_print(cli, STDOUT_FILENO, &report);
  bool is_torn = result->dilemma && cli->options.hint == HINT_PATCH;
  bool asks =
      is_torn && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !watchdog_was_interrupted();
  if (asks && ask(cli, result->dilemma))
    prefer_rival(cli, result);
  report = cli_report(cli, STDOUT_FILENO);
  report_fix_answer(&report, result, (Hint)cli->options.hint, seconds);
  if (is_torn && !asks) {
    report_fix_dilemma(&report, result->dilemma);
    report_print(
        &report, STYLE_PLAIN,
        "Patch 1 gives output 1. If that is wrong, add this as a test, or use --reject %s.\n",
        result->fixes[0].id);
  }
  cli_print(cli, STDOUT_FILENO, &report);
}

static const char *open_line(Cli *cli) {
  const Options *options = &cli->options;
  g_autoptr(GString) line = cli_suggest(cli, "open");
  cli_suggest_word(line, "--tests ", options->tests);
  cli_suggest_word(line, "--stdin ", options->input_path);
  cli_suggest_word(line, "--call ", options->call);
  return arena_string(cli->arena, line->str);
}

static void print_next_step(Cli *cli, const FixResult *result, bool was_applied) {
  Report report = cli_report(cli, STDOUT_FILENO);
  if (was_applied)
    report_print(&report, STYLE_PLAIN, "Applied patch 1.\n");
  else if (result->fix_count && cli->options.hint < HINT_PATCH)
    report_print(&report, STYLE_PLAIN, "For more, use --hint %d.\n", (int)cli->options.hint + 1);
  else if (result->status == FIX_FIXED && !cli->options.apply)
    report_print(&report, STYLE_PLAIN, "Apply %s with --apply, or step through it: %s\n",
                 result->fix_count > 1 || result->dilemma ? "patch 1" : "it", open_line(cli));
  else if (result->status == FIX_PARTIAL && cli->options.apply)
    report_print(&report, STYLE_PLAIN, "Nothing was applied, since this patch is only partial.\n");
  cli_print(cli, STDOUT_FILENO, &report);
}

// A diagnostic's help often spells out the patch.
static const Diag *without_help(Arena *out, const Diag *diag) {
  Diag *copy = diag ? arena_copy(out, diag, sizeof *diag) : NULL;
  if (copy)
    copy->help[0] = '\0';
  return copy;
}

static void withhold_help(Arena *out, FixResult *result) {
  WishReport *wishes = arena_copy(out, result->wishes, result->wish_count * sizeof *wishes);
  for (uint32_t index = 0; index < result->wish_count; index++)
    wishes[index].fault = without_help(out, wishes[index].fault);
  result->wishes = wishes;
  result->compile_error = without_help(out, result->compile_error);
  if (result->story) {
    Story story = *result->story;
    story.fault = without_help(out, story.fault);
    result->story = arena_copy(out, &story, sizeof story);
  }
}

static int answer(Cli *cli, FixResult result, LogicCost cost) {
  double seconds = deadline_now() - cli->start_time;
  Format format = cli->options.format;
  bool was_interrupted = watchdog_was_interrupted();
  if (cli->options.hint < HINT_PATCH)
    withhold_help(cli->arena, &result);
  if (format == FORMAT_TEXT)
    print_text(cli, &result, seconds);
  if (watchdog_was_interrupted() && !was_interrupted) // at the question, which is to back out
    return STATUS_INTERRUPTED;
  bool applies = cli->options.apply && result.status == FIX_FIXED;
  Diag diag;
  bool is_refused = applies && !patch_write(cli->sources, result.fixes[0].patch, &diag);
  if (format == FORMAT_JSON) {
    json_t *json = report_json_fix(cli->sources, &result, (Hint)cli->options.hint, seconds);
    if (cost.checks)
      json_object_set_new(json, "solver", report_json_cost(cost));
    json_object_set_new(json, "applied", json_boolean(applies && !is_refused));
    cli_print_json(cli, json);
  } else if (format == FORMAT_SARIF) {
    Sarif *log = sarif_new(cli->sources);
    sarif_add_fix(log, &result, (Hint)cli->options.hint);
    sarif_set_property(log, "applied", json_boolean(applies && !is_refused));
    if (is_refused)
      sarif_add_refusal(log, &diag);
    cli_print_sarif(cli, log);
  } else {
    print_next_step(cli, &result, applies && !is_refused);
  }
  if (is_refused) {
    cli_print_diag(cli, &diag);
    return STATUS_BAD_INPUT;
  }
  return result.status == FIX_FIXED || result.status == FIX_NOTHING_TO_FIX ? STATUS_ANSWERED
                                                                           : STATUS_NO_ANSWER;
}

int fix_command(Cli *cli) {
  FixRequest request;
  if (!fix_load(cli, &request))
    return cli_refuse(cli);
  Progress progress = {cli, 0};
  request.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
  request.context = &progress;
  Diag diag;
  LogicCost cost = {0};
  FixMethod method = cli->options.fix_method;
  const FixResult *result = method == FIX_BY_SEARCH
                                ? fix_search(cli->arena, &request, &diag)
                                : fix_by_formula(cli->arena, &request, method, &cost, &diag);
  if (progress.shown_time > 0)
    cli_write(cli, STDERR_FILENO, bytes_of("\r\033[K"));
  if (!result) {
    g_array_append_val(cli->errors, diag);
    return cli_refuse(cli);
  }
  return answer(cli, *result, cost);
}
