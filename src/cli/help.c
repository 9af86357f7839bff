// `darn --help` and `darn COMMAND --help`.
#include "cli/help.h"

enum { DESCRIPTION_COLUMN = 28 };

// The examples lie near the binary, both when it is installed and in the folder where it was built.
static char *find_examples(void) {
  static const char *const places[] = {"../../share/doc/darn/examples", "../../examples"};
  g_autofree char *binary = g_file_read_link("/proc/self/exe", NULL);
  for (size_t index = 0; binary && index < G_N_ELEMENTS(places); index++) {
    g_autofree char *folder = g_canonicalize_filename(places[index], binary);
    g_autofree char *sample = g_build_filename(folder, "clock", "clock.c", NULL);
    if (g_file_test(sample, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&folder);
  }
  return NULL;
}

static void draw_examples_heading(Report *report) {
  g_autofree char *folder = find_examples();
  report_print(report, STYLE_STRONG, "\nExamples");
  if (folder)
    report_print(report, STYLE_PLAIN, ", with the files in %s", folder);
  report_print(report, STYLE_PLAIN, ":\n");
}

static void draw_example(Report *report, const Command *command, const Example *example) {
  report_print(report, STYLE_FAINT, "  # %s\n", example->purpose);
  report_print(report, STYLE_PLAIN, "  darn %s %s\n", command->name, example->words);
}

void help_overview(Report *report) {
  report_print(report, STYLE_PLAIN, "darn is " HELP_TAGLINE ".\n\n");
  report_print(report, STYLE_STRONG, "Usage:");
  report_print(report, STYLE_PLAIN, " darn COMMAND FILE.c... [options]\n");
  report_print(report, STYLE_STRONG, "\nCommands:\n");
  for (const Command *command = cli_commands; command->name; command++)
    report_print(report, STYLE_PLAIN, "  %-12s%s\n", command->name, command->summary);
  draw_examples_heading(report);
  const int first_to_learn = 3;
  for (const Command *command = cli_commands; command < cli_commands + first_to_learn; command++)
    draw_example(report, command, help_lesson(command)->examples);
  report_print(report, STYLE_PLAIN,
               "\n`darn COMMAND --help` gives a command's options and more examples.\n"
               "`darn --version` gives the version, and `darn --generate " HELP_GENERATED
               "` the\nmanual page or a shell's completions.\n");
}

static void draw_option(Report *report, const OptionHelp *option) {
  g_autoptr(GString) label = g_string_new("  ");
  if (option->letter)
    g_string_append_printf(label, "-%c, ", option->letter);
  g_string_append_printf(label, "--%s", option->name);
  if (option->placeholder)
    g_string_append_printf(label, " %s", option->placeholder);
  if (label->len + 2 > DESCRIPTION_COLUMN) {
    report_print(report, STYLE_PLAIN, "%s\n", label->str);
    g_string_truncate(label, 0);
  }
  report_print(report, STYLE_PLAIN, "%-*s%s\n", DESCRIPTION_COLUMN, label->str,
               option->description);
}

static void draw_options(Report *report, const OptionHelp *options, bool are_shared) {
  report_print(report, STYLE_STRONG, "\n%s:\n", are_shared ? "Shared options" : "Options");
  for (const OptionHelp *option = options; option->name; option++)
    if (option->is_shared == are_shared)
      draw_option(report, option);
}

void help_command(Report *report, const Command *command) {
  const Lesson *lesson = help_lesson(command);
  for (const char *const *form = lesson->forms; *form; form++) {
    report_print(report, STYLE_STRONG, "%-6s", form == lesson->forms ? "Usage:" : "");
    report_print(report, STYLE_PLAIN, " darn %s %s\n", command->name, *form);
  }
  report_print(report, STYLE_PLAIN, "\n%s.\n", command->summary);
  draw_examples_heading(report);
  for (const Example *example = lesson->examples; example->words; example++)
    draw_example(report, command, example);
  g_autoptr(Arena) scratch = arena_new();
  const OptionHelp *options = options_list(scratch, command);
  draw_options(report, options, false);
  draw_options(report, options, true);
}

bool help_generate(GString *out, const char *name) {
  // In the order of HELP_GENERATED.
  static void (*const writers[])(Arena *, GString *) = {help_manual, help_bash, help_zsh,
                                                        help_fish};
  g_auto(GStrv) names = g_strsplit(HELP_GENERATED, "|", 0);
  g_autoptr(Arena) scratch = arena_new();
  for (size_t index = 0; index < G_N_ELEMENTS(writers); index++) {
    if (!g_strcmp0(name, names[index])) {
      writers[index](scratch, out);
      return true;
    }
  }
  return false;
}
