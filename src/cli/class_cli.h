// What `darn class` and `darn grade` share.
#ifndef DARN_CLI_CLASS_CLI_H
#define DARN_CLI_CLASS_CLI_H

#include "batch/batch.h"
#include "cli/cli.h"

// Whether --tests is given, or there is a folder `tests` beside `path` to take its place.
bool class_find_tests(Cli *cli, const char *path);
// The tests, the reference and the rest, for the submissions at `path`. On failure it adds to
// `errors`. After it, only Ctrl-C ends the command's deadline.
bool class_load(Cli *cli, const char *path, Assignment *assignment);
// --timeout is for each submission, not for the command.
void class_lift_deadline(Cli *cli);
// Shows the error, and returns the status.
int class_refuse(Cli *cli, const Diag *diag);

#endif
