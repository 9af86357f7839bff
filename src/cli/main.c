#include "cli/cli.h"

#include <unistd.h>

#define AS_ROW(name, takes, refusal, summary) {#name, name##_command, takes, refusal, summary},
static const Command commands[] = {CLI_COMMANDS(AS_ROW)};

static void print_overview(Cli *cli, int stream) {
  Report report = cli_report(cli, stream);
  report_print(&report, STYLE_PLAIN,
               "darn is a debugger for C that answers back.\n\n"
               "Usage: darn COMMAND FILE.c... [options]\n\nCommands:\n");
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    report_print(&report, STYLE_PLAIN, "  %-12s%s\n", commands[i].name, commands[i].summary);
  report_print(&report, STYLE_PLAIN,
               "\n`darn COMMAND --help` lists a command's options, and `darn --version` gives the "
               "version.\n");
  cli_print(cli, stream, &report);
}

static bool find_command(Cli *cli, const char *name, Diag *diag) {
  diag_fail(diag, DIAG_USAGE, (Span){0}, "there is no command `%s`", name);
  if (g_str_has_suffix(name, ".c"))
    diag_help(diag, "the command comes first, as in `darn run %s`", name);
  else
    diag_help(diag, "`darn --help` lists the commands");
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    size_t distance = bytes_distance(bytes_of(name), bytes_of(commands[i].name));
    if (distance == 0)
      cli->command = &commands[i];
    else if (distance == 1)
      diag_help(diag, "did you mean `darn %s`?", commands[i].name);
  }
  return cli->command != NULL;
}

static int print_text(Cli *cli, const char *text) {
  cli_write(cli, STDOUT_FILENO, bytes_of(text));
  return STATUS_ANSWERED;
}

static int dispatch(Cli *cli, char **words) {
  if (!words[0]) {
    print_overview(cli, STDERR_FILENO);
    return STATUS_BAD_INPUT;
  }
  if (g_str_equal(words[0], "--version"))
    return print_text(cli, "darn " DARN_VERSION "\n");
  bool wants_help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, words[0]);
  if (wants_help && !words[1]) {
    print_overview(cli, STDOUT_FILENO);
    return STATUS_ANSWERED;
  }
  Diag diag;
  if (!find_command(cli, words[wants_help], &diag)) {
    Diag ignored; // the parse is only to learn the format
    options_parse(cli->arena, &(Command){.name = ""}, words + 1, &cli->options, &ignored);
  } else if (wants_help ||
             options_parse(cli->arena, cli->command, words + 1, &cli->options, &diag)) {
    if (wants_help || cli->options.help)
      return print_text(cli, options_help(cli->arena, cli->command));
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
