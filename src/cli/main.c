#include "cli/help.h"

#include <unistd.h>

#define AS_ROW(name, takes, refusal, summary) {#name, name##_command, takes, refusal, summary},
const Command cli_commands[] = {CLI_COMMANDS(AS_ROW){0}};

#define AS_NAME(name, takes, refusal, summary) #name,
static const char *const first_words[] = {CLI_COMMANDS(AS_NAME) "--help", "--version", "--generate",
                                          NULL};

static bool find_command(Cli *cli, const char *name, Diag *diag) {
  for (const Command *command = cli_commands; command->name; command++) {
    if (g_str_equal(command->name, name)) {
      cli->command = command;
      return true;
    }
  }
  diag_fail(diag, DIAG_USAGE, (Span){0}, "there is no command `%s`", name);
  const char *meant = options_nearest(name, first_words);
  if (g_str_has_suffix(name, ".c"))
    diag_help(diag, "the command comes first, as in `darn run %s`", name);
  else if (meant)
    diag_help(diag, "did you mean `darn %s`?", meant);
  else if (name[0] == '-')
    diag_help(diag, "the command comes before its options; `darn --help` lists the commands");
  else
    diag_help(diag, "`darn --help` lists the commands");
  return false;
}

static int print_help(Cli *cli, int stream) {
  Report report = cli_report(cli, stream);
  if (cli->command)
    help_command(&report, cli->command);
  else
    help_overview(&report);
  cli_print(cli, stream, &report);
  return stream == STDOUT_FILENO ? STATUS_ANSWERED : STATUS_BAD_INPUT;
}

static int generate(Cli *cli, const char *name) {
  g_autoptr(GString) text = g_string_new(NULL);
  if (!help_generate(text, name)) {
    cli_fail(cli, DIAG_USAGE, "--generate takes %s", HELP_GENERATED);
    return cli_refuse(cli);
  }
  cli_write(cli, STDOUT_FILENO, (Bytes){text->str, text->len});
  return STATUS_ANSWERED;
}

static int dispatch(Cli *cli, char **words) {
  if (!words[0])
    return print_help(cli, STDERR_FILENO);
  if (g_str_equal(words[0], "--version")) {
    cli_write(cli, STDOUT_FILENO, bytes_of("darn " DARN_VERSION "\n"));
    return STATUS_ANSWERED;
  }
  if (g_str_equal(words[0], "--generate"))
    return generate(cli, words[1]);
  if (g_str_has_prefix(words[0], "--generate="))
    return generate(cli, strchr(words[0], '=') + 1);
  bool wants_help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, words[0]);
  if (wants_help && !words[1])
    return print_help(cli, STDOUT_FILENO);
  Diag diag;
  if (!find_command(cli, words[wants_help], &diag)) {
    Diag ignored; // the parse is only to learn the format
    options_parse(cli->arena, &(Command){.name = ""}, words + 1, &cli->options, &ignored);
  } else if (wants_help ||
             options_parse(cli->arena, cli->command, words + 1, &cli->options, &diag)) {
    if (wants_help || cli->options.help)
      return print_help(cli, STDOUT_FILENO);
    cli->watchdog = watchdog_new(cli);
    return cli->command->perform(cli);
  }
  g_array_append_val(cli->errors, diag);
  return cli_refuse(cli);
}

static void release(Cli *cli) {
  g_clear_pointer(&cli->watchdog, watchdog_free);
  g_clear_pointer(&cli->vm, vm_free);
  g_clear_pointer(&cli->program, tree_free);
  g_clear_pointer(&cli->reference, tree_free);
  g_clear_pointer(&cli->reference_sources, sources_free);
  g_clear_pointer(&cli->front, front_free);
  g_clear_pointer(&cli->mended, sources_free);
  g_clear_pointer(&cli->sources, sources_free);
  g_string_free(cli->input, true);
  g_string_free(cli->pending_output, true);
  g_array_unref(cli->errors);
  arena_free(cli->arena);
}

int main(int count, char **words) {
  Cli cli = {.arena = arena_new(),
             .start_time = deadline_now(),
             .errors = g_array_new(false, false, sizeof(Diag)),
             .input = g_string_new(NULL),
             .pending_output = g_string_new(NULL)};
  int status = dispatch(&cli, words + (count > 0));
  release(&cli);
#ifdef __SANITIZE_ADDRESS__
  return status; // leaks are looked for at exit
#else
  _exit(status); // nothing is buffered, and LLVM's destructors would only add to a short run
#endif
}
