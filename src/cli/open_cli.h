// What the parts of `darn open` share.
#ifndef DARN_OPEN_CLI_H
#define DARN_OPEN_CLI_H

#include "cli/cli.h"
#include "serve/serve.h"

// The files that `cli` was started with, with the texts that a request has for them in `field`.
// NULL unless it has one for each.
Sources *open_sources(const Cli *cli, const json_t *request, const char *field);
// A Service's `work`; `context` is the Cli.
void open_work(void *context, const char *name, const json_t *request);

#endif
