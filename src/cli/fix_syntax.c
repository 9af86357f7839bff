// darn fix on a program that does not compile: mend that first, and search on from there.
#include "cli/fix_cli.h"
#include "fix/syntax.h"

// A moment of a run, or a call, means nothing in a program that has never run; and a mend goes
// where the error is, so it cannot be steered.
static bool may_mend(const Cli *cli) {
  const Options *options = &cli->options;
  if (!cli->front || options->call || options->at || options->manipulations || options->lines ||
      options->locked_lines || options->rejected)
    return false;
  if (cli->code)
    return !cli->errors->len && !tree_find_function(cli->program, "main");
  DiagKind kind = g_array_index(cli->errors, Diag, 0).kind;
  return kind == DIAG_COMPILE || kind == DIAG_LINK || kind == DIAG_UNSUPPORTED;
}

static const Diag *take_first_error(Cli *cli) {
  if (!cli->errors->len)
    cli_fail(cli, DIAG_LINK, "the program has no `main` function");
  const Diag *error = arena_copy(cli->arena, cli->errors->data, sizeof(Diag));
  g_array_set_size(cli->errors, 0);
  return error;
}

bool fix_load(Cli *cli, FixRequest *request) {
  bool is_loaded = cli_load_program(cli);
  Fix fixes[SYNTAX_MOST_FIXES];
  uint32_t count =
      may_mend(cli) ? syntax_mend(cli->arena, cli->front, cli->sources, &cli->deadline, fixes) : 0;
  if (!count)
    return is_loaded && fix_load_request(cli, request);
  const Diag *error = take_first_error(cli);
  if (!cli_load_mended(cli, patch_apply(cli->sources, fixes[0].patch)) ||
      !fix_load_request(cli, request))
    return false;
  request->sources = cli->sources;
  request->compile_error = error;
  uint32_t best = syntax_choose(cli->front, cli->vm, request, fixes, count);
  if (best && !cli_load_mended(cli, patch_apply(cli->sources, fixes[best].patch)))
    return false;
  request->start = fixes[best];
  request->code = cli->code;
  return true;
}
