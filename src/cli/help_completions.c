// Completions for bash, zsh and fish.
#include "cli/help.h"

#include <string.h>

typedef enum { OFFER_NOTHING, OFFER_CHOICES, OFFER_FOLDERS, OFFER_FILES } Offer;

static const OptionHelp first_options[] = {
    {.name = "help", .description = "List the commands"},
    {.name = "version", .description = "Show the version"},
    {.name = "generate",
     .placeholder = HELP_GENERATED,
     .description = "Print the manual page, or a shell's completions",
     .is_choice = true},
    {0},
};

static Offer offer_for(const OptionHelp *option) {
  const char *placeholder = option->placeholder;
  if (option->is_choice)
    return OFFER_CHOICES;
  if (g_str_equal(placeholder, "DIR"))
    return OFFER_FOLDERS;
  return g_str_has_prefix(placeholder, "FILE") || g_str_has_suffix(placeholder, "PATH")
             ? OFFER_FILES
             : OFFER_NOTHING;
}

static const char *choices(Arena *out, const OptionHelp *option) {
  return g_strdelimit(arena_string(out, option->placeholder), "|", ' ');
}

// All three shells read this form.
static const char *quoted(Arena *out, const char *text) {
  g_autofree char *word = g_shell_quote(text);
  return arena_string(out, word);
}

// ---- bash ---------------------------------------------------------------------------------------

// bash splits `--name=value` into three words.
static const char bash_opening[] =
    "# Completions of darn for bash, from `darn --generate bash`.\n"
    "_darn() {\n"
    "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
    "  local command=${COMP_WORDS[1]} names='' options='' action=file earlier\n"
    "  if [[ $word == = ]]; then\n"
    "    word=\n"
    "  elif [[ $before == = ]]; then\n"
    "    before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "  fi\n"
    "  ((COMP_CWORD > 1)) || command=\n"
    "  for earlier in \"${COMP_WORDS[@]:0:COMP_CWORD}\"; do\n"
    "    [[ $earlier != -- ]] || command=--\n"
    "  done\n"
    "  case $command in\n"
    "  --) ;;\n";

static const char bash_closing[] =
    "  esac\n"
    "  if [[ $word == -* && -n $options ]]; then\n"
    "    names=$options action=\n"
    "  fi\n"
    "  if [[ -n $action ]]; then\n"
    "    compopt -o filenames 2>/dev/null\n"
    "    mapfile -t COMPREPLY < <(compgen -A \"$action\" -- \"$word\")\n"
    "  else\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$names\" -- \"$word\")\n"
    "  fi\n"
    "}\n"
    "complete -F _darn darn\n";

static void write_bash_value(Arena *scratch, GString *out, const OptionHelp *option) {
  Offer offer = offer_for(option);
  g_string_append_printf(out, "    --%s", option->name);
  if (option->letter)
    g_string_append_printf(out, " | -%c", option->letter);
  if (offer == OFFER_CHOICES)
    g_string_append_printf(out, ") names='%s' action='' ;;\n", choices(scratch, option));
  else
    g_string_append_printf(out, ") action='%s' ;;\n",
                           offer == OFFER_FOLDERS ? "directory"
                           : offer == OFFER_FILES ? "file"
                                                  : "");
}

static void write_bash_options(Arena *scratch, GString *out, const OptionHelp *options) {
  g_string_append(out, "    case $before in\n");
  for (const OptionHelp *option = options; option->name; option++)
    if (option->placeholder)
      write_bash_value(scratch, out, option);
  g_string_append(out, "    *) options='");
  for (const OptionHelp *option = options; option->name; option++)
    g_string_append_printf(out, " --%s", option->name);
  g_string_append(out, "' ;;\n    esac ;;\n");
}

void help_bash(Arena *scratch, GString *out) {
  g_string_append(out, bash_opening);
  const char *names = "";
  for (const Command *command = cli_commands; command->name; command++) {
    names = arena_printf(scratch, "%s %s", names, command->name);
    g_string_append_printf(out, "  %s)\n", command->name);
    write_bash_options(scratch, out, options_list(scratch, command));
  }
  g_string_append_printf(out, "  *)\n    names='%s' action=''\n", names);
  write_bash_options(scratch, out, first_options);
  g_string_append(out, bash_closing);
}

// ---- zsh ----------------------------------------------------------------------------------------

static const char *zsh_escaped(Arena *out, const char *plain) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (; *plain; plain++)
    g_string_append_printf(text, "%s%c", strchr("\\[]:", *plain) ? "\\" : "", *plain);
  return arena_string(out, text->str);
}

static const char *zsh_value(Arena *out, const OptionHelp *option) {
  if (!option->placeholder)
    return "";
  Offer offer = offer_for(option);
  return arena_printf(out, ":%s:%s", zsh_escaped(out, option->placeholder),
                      offer == OFFER_CHOICES   ? arena_printf(out, "(%s)", choices(out, option))
                      : offer == OFFER_FOLDERS ? "_files -/"
                      : offer == OFFER_FILES   ? "_files"
                                               : " ");
}

static void write_zsh_option(Arena *scratch, GString *out, const OptionHelp *option,
                             const char *spelling, const char *joint) {
  const char *rule =
      arena_printf(scratch, "%s%s%s[%s]%s", option->may_repeat ? "*" : "", spelling,
                   option->placeholder ? joint : "", zsh_escaped(scratch, option->description),
                   zsh_value(scratch, option));
  g_string_append_printf(out, "    %s \\\n", quoted(scratch, rule));
}

static void write_zsh_options(Arena *scratch, GString *out, const OptionHelp *options) {
  g_string_append(out, "  _arguments -S \\\n");
  for (const OptionHelp *option = options; option->name; option++) {
    write_zsh_option(scratch, out, option, arena_printf(scratch, "--%s", option->name), "=");
    if (option->letter)
      write_zsh_option(scratch, out, option, arena_printf(scratch, "-%c", option->letter), "+");
  }
}

void help_zsh(Arena *scratch, GString *out) {
  g_string_append(out, "#compdef darn\n"
                       "# Completions of darn for zsh, from `darn --generate zsh`.\n"
                       "local -a known=(\n");
  for (const Command *command = cli_commands; command->name; command++)
    g_string_append_printf(out, "  %s:%s\n", command->name, quoted(scratch, command->summary));
  g_string_append(out, ")\n"
                       "local command=\n"
                       "if ((CURRENT > 2)) && [[ $words[2] != -* ]]; then\n"
                       "  command=$words[2]\n"
                       "  shift words\n"
                       "  ((CURRENT--))\n"
                       "fi\n"
                       "case $command in\n");
  for (const Command *command = cli_commands; command->name; command++) {
    g_string_append_printf(out, "%s)\n", command->name);
    write_zsh_options(scratch, out, options_list(scratch, command));
    g_string_append(out, "    '*:file:_files' ;;\n");
  }
  g_string_append(out, "*)\n");
  write_zsh_options(scratch, out, first_options);
  g_string_append(out, "    '1:command:{_describe command known}' ;;\nesac\n");
}

// ---- fish ---------------------------------------------------------------------------------------

static const char *fish_value(Arena *out, const OptionHelp *option) {
  if (!option->placeholder)
    return "";
  Offer offer = offer_for(option);
  return offer == OFFER_CHOICES   ? arena_printf(out, " -x -a '%s'", choices(out, option))
         : offer == OFFER_FOLDERS ? " -x -a '(__fish_complete_directories)'"
         : offer == OFFER_FILES   ? " -r -F"
                                  : " -x";
}

static void write_fish_options(Arena *scratch, GString *out, const char *condition,
                               const OptionHelp *options) {
  for (const OptionHelp *option = options; option->name; option++) {
    g_string_append_printf(out, "complete -c darn -n '%s' -l %s", condition, option->name);
    if (option->letter)
      g_string_append_printf(out, " -s %c", option->letter);
    g_string_append_printf(out, "%s -d %s\n", fish_value(scratch, option),
                           quoted(scratch, option->description));
  }
}

void help_fish(Arena *scratch, GString *out) {
  // fish's own test for a subcommand would take a folder named `test` for the command.
  g_string_append(out, "# Completions of darn for fish, from `darn --generate fish`.\n"
                       "function __darn_command_is\n"
                       "    set -l words (commandline -opc)\n"
                       "    test \"$words[2]\" = \"$argv[1]\"\n"
                       "end\n");
  write_fish_options(scratch, out, "__fish_use_subcommand", first_options);
  for (const Command *command = cli_commands; command->name; command++) {
    g_string_append_printf(out, "complete -c darn -n __fish_use_subcommand -f -a %s -d %s\n",
                           command->name, quoted(scratch, command->summary));
    write_fish_options(scratch, out, arena_printf(scratch, "__darn_command_is %s", command->name),
                       options_list(scratch, command));
  }
}
