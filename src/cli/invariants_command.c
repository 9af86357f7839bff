// darn invariants: what is always true here?
#include "cli/cli.h"

#include <unistd.h>

static const Invariants *refuse(Cli *cli, const Diag *diag) {
  g_array_append_vals(cli->errors, diag, 1);
  return NULL;
}

static const Invariants *learn_from_traces(Cli *cli, const InvariantOptions *settings) {
  const Options *options = &cli->options;
  for (const char *const *path = options->paths; *path; path++)
    if (!invariants_is_trace(*path))
      cli_fail(cli, DIAG_USAGE, "%s is no .dtrace or .decls file, as %s is", *path,
               options->paths[0]);
  if (options->tests || options->challenge || options->challenge_tests || options->input_path ||
      options->emitted == EMIT_ASSERT)
    cli_fail(cli, DIAG_USAGE,
             "--tests, --stdin, --challenge and --emit assert need a C program, not a trace");
  if (cli->errors->len)
    return NULL;
  Diag diag;
  const Invariants *invariants =
      invariants_of_traces(cli->arena, options->paths, settings, &cli->deadline, &diag);
  return invariants ? invariants : refuse(cli, &diag);
}

// One run's input makes a suite of one test, which only has to end cleanly.
static bool load_runs(Cli *cli) {
  const Options *options = &cli->options;
  if (!options->input_path && !options->arguments && !options->call)
    return cli_load_suite(cli);
  RunSetup setup;
  if (!cli_load_input(cli, &setup))
    return false;
  while (options->input_path && setup.more_input && setup.more_input(cli, &setup.input))
    continue;
  if (cli->input_error.kind)
    return refuse(cli, &cli->input_error);
  Test test = {.name = "1", .input = setup.input, .arguments = setup.arguments};
  Suite suite = {.count = 1, .tests = arena_copy(cli->arena, &test, sizeof test)};
  cli->suite = arena_copy(cli->arena, &suite, sizeof suite);
  cli->judging = (Judging){.setup = cli->setup};
  return true;
}

static const Invariants *learn_from_program(Cli *cli, InvariantOptions *settings) {
  const Options *options = &cli->options;
  if (!cli_load_program(cli) || !load_runs(cli))
    return NULL;
  Diag diag;
  if (options->challenge_tests) {
    settings->fresh =
        suite_load(cli->arena, options->challenge_tests, options->most_input_size, &diag);
    if (!settings->fresh)
      return refuse(cli, &diag);
  }
  const Invariants *invariants = invariants_of_program(cli->arena, cli->vm, cli->code, cli->suite,
                                                       &cli->judging, settings, &diag);
  return invariants ? invariants : refuse(cli, &diag);
}

int invariants_command(Cli *cli) {
  const Options *options = &cli->options;
  InvariantOptions settings = {.keeps_all = options->all,
                               .is_unsplit = options->no_split,
                               .splits = options->splits,
                               .challenges = options->challenge,
                               .seed = options->seed};
  if (options->emitted && options->format == FORMAT_JSON) {
    cli_fail(cli, DIAG_USAGE,
             "--emit is for text; the JSON has the assertions and machines anyway");
    return cli_refuse(cli);
  }
  const Invariants *invariants = invariants_is_trace(options->paths[0])
                                     ? learn_from_traces(cli, &settings)
                                     : learn_from_program(cli, &settings);
  if (!invariants)
    return cli_refuse(cli);
  bool is_answered = invariants->samples && !invariants->failed_count;
  if (options->format == FORMAT_JSON) {
    cli_print_json(cli, report_json_invariants(cli->sources, invariants));
    return is_answered ? STATUS_ANSWERED : STATUS_NO_ANSWER;
  }
  Report report = cli_report(cli, STDOUT_FILENO);
  if (options->emitted == EMIT_DOT && invariants->samples)
    is_answered &= report_invariant_machines(&report, invariants) > 0;
  else if (options->emitted == EMIT_ASSERT && invariants->samples)
    report_invariant_assertions(&report, invariants);
  else
    report_invariants(&report, invariants);
  cli_print(cli, STDOUT_FILENO, &report);
  return is_answered ? STATUS_ANSWERED : STATUS_NO_ANSWER;
}
