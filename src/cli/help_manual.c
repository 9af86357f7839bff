// The manual page, in the macros of man(7).
#include "cli/help.h"

static const char opening[] =
    ".TH DARN 1 \"\" \"darn " DARN_VERSION "\" \"User Commands\"\n"
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "darn \\- " HELP_TAGLINE "\n"
    ".SH SYNOPSIS\n"
    ".B darn\n"
    ".I COMMAND FILE.c...\n"
    ".RI [ options ]\n"
    ".br\n"
    ".B darn\n"
    ".RI [ COMMAND ]\n"
    ".B \\-\\-help\n"
    ".br\n"
    ".B darn \\-\\-version\n"
    ".br\n"
    ".B darn \\-\\-generate " HELP_GENERATED "\n"
    ".SH DESCRIPTION\n"
    "darn runs a C program on its own checked machine.\n"
    "Tell it what should have happened, and it shows where the program went wrong\n"
    "and the smallest change that mends it.\n"
    ".PP\n"
    "Name every .c file of the program; headers are found through #include.\n"
    "A test is a pair of files, NAME.in and NAME.out, with an optional NAME.args and NAME.status.\n"
    "An option's value follows a space or an equals sign.\n"
    "The examples below use the files in the folder of examples, which\n"
    ".B darn \\-\\-help\n"
    "names.\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n"
    ".B NO_COLOR\n"
    "Unless it is empty, turns off the colour that text has at a terminal.\n"
    ".TP\n"
    ".B TERM\n"
    "The value dumb turns it off too.\n"
    ".SH SEE ALSO\n"
    "The full manual, with a page for each command, is beside the folder of examples, in\n"
    ".IR share/doc/darn .\n";

static const struct {
  int status;
  const char *meaning;
} statuses[] = {
    {STATUS_ANSWERED, "Answered. darn run passes on the program's own status instead."},
    {STATUS_NO_ANSWER, "Tests fail, or no answer was found."},
    {STATUS_BAD_INPUT, "Bad usage or input."},
    {STATUS_UNDEFINED, "darn run met undefined behaviour."},
    {STATUS_LIMIT, "darn run reached a limit."},
    {STATUS_CANNOT_START, "darn run cannot start the program."},
    {STATUS_INTERRUPTED, "Interrupted, with no answer to give."},
};

// Left alone, these would be read as requests, or be set as signs that a shell does not know.
static const char *escaped(Arena *out, const char *plain) {
  static const char *const spellings[][2] = {{"\\", "\\e"},  {"-", "\\-"},   {"'", "\\(aq"},
                                             {"`", "\\(ga"}, {"^", "\\(ha"}, {"~", "\\(ti"}};
  g_autoptr(GString) text = g_string_new(plain);
  for (size_t index = 0; index < G_N_ELEMENTS(spellings); index++)
    g_string_replace(text, spellings[index][0], spellings[index][1], 0);
  return arena_printf(out, "%s%s", plain[0] == '.' ? "\\&" : "", text->str);
}

static void write_option(Arena *scratch, GString *out, const OptionHelp *option) {
  g_string_append(out, ".TP\n");
  if (option->letter)
    g_string_append_printf(out, "\\fB\\-%c\\fR, ", option->letter);
  g_string_append_printf(out, "\\fB\\-\\-%s\\fR", escaped(scratch, option->name));
  if (option->placeholder)
    g_string_append_printf(out, " \\fI%s\\fR", escaped(scratch, option->placeholder));
  g_string_append_printf(out, "\n%s.%s\n", escaped(scratch, option->description),
                         option->may_repeat ? " It may be repeated." : "");
}

// A shared option is told again under a command that gives it other values or another default.
static bool is_among(const OptionHelp *option, const OptionHelp *shared) {
  for (; shared->name; shared++)
    if (g_str_equal(shared->name, option->name))
      return g_str_equal(shared->description, option->description) &&
             !g_strcmp0(shared->placeholder, option->placeholder);
  return false;
}

static void write_command(Arena *scratch, GString *out, const Command *command,
                          const OptionHelp *shared) {
  const Lesson *lesson = help_lesson(command);
  for (const char *const *form = lesson->forms; *form; form++)
    g_string_append_printf(out, ".SS darn %s %s\n", command->name, escaped(scratch, *form));
  g_string_append_printf(out, "%s.\n", escaped(scratch, command->summary));
  for (const Example *example = lesson->examples; example->words; example++)
    g_string_append_printf(out, ".PP\n%s:\n.RS 4\n\\fBdarn %s %s\\fR\n.RE\n",
                           escaped(scratch, example->purpose), command->name,
                           escaped(scratch, example->words));
  for (const OptionHelp *option = options_list(scratch, command); option->name; option++)
    if (!is_among(option, shared))
      write_option(scratch, out, option);
}

void help_manual(Arena *scratch, GString *out) {
  const OptionHelp *shared = options_list(scratch, &(Command){.name = "", .takes = TAKES_PROGRAM});
  g_string_append(out, opening);
  g_string_append(out, ".SH COMMANDS\n");
  for (const Command *command = cli_commands; command->name; command++)
    write_command(scratch, out, command, shared);
  g_string_append(out, ".SH SHARED OPTIONS\n");
  for (const OptionHelp *option = shared; option->name; option++)
    write_option(scratch, out, option);
  g_string_append(out, ".SH EXIT STATUS\n");
  for (size_t index = 0; index < G_N_ELEMENTS(statuses); index++)
    g_string_append_printf(out, ".TP\n.B %d\n%s\n", statuses[index].status,
                           escaped(scratch, statuses[index].meaning));
  g_string_append(out, closing);
}
