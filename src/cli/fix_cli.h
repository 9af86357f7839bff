// What the files of `darn fix` share.
#ifndef DARN_CLI_FIX_CLI_H
#define DARN_CLI_FIX_CLI_H

#include "cli/cli.h"
#include "report/fix_report.h"

// After the program. On failure it adds to `errors`.
bool fix_load_request(Cli *cli, FixRequest *request);
// The program, mended if it does not compile, and then the request.
bool fix_load(Cli *cli, FixRequest *request);

#endif
