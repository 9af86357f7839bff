// All that darn says about itself. It comes from the tables of commands, options and lessons.
#ifndef DARN_CLI_HELP_H
#define DARN_CLI_HELP_H

#include "cli/cli.h"

#define HELP_TAGLINE "a debugger for C that answers back"
#define HELP_GENERATED "man|bash|zsh|fish"

enum { LESSON_MOST_FORMS = 3, LESSON_MOST_EXAMPLES = 5 };

typedef struct {
  const char *purpose;
  const char *words; // after the command's name; they work in the folder of examples
} Example;

// Both lists end with a null entry.
typedef struct {
  const char *command;
  const char *forms[LESSON_MOST_FORMS + 1]; // of the words after the command's name
  Example examples[LESSON_MOST_EXAMPLES + 1];
} Lesson;

const Lesson *help_lesson(const Command *command);

void help_overview(Report *report);
void help_command(Report *report, const Command *command);
// Appends the one of HELP_GENERATED that `name` gives, if it gives one. `name` may be NULL.
bool help_generate(GString *out, const char *name);

void help_manual(Arena *scratch, GString *out);
void help_bash(Arena *scratch, GString *out);
void help_zsh(Arena *scratch, GString *out);
void help_fish(Arena *scratch, GString *out);

#endif
