// The page: its document, and what it is told of a run. docs/open.md has the fields.
#ifndef DARN_REPORT_HTML_H
#define DARN_REPORT_HTML_H

#include "report/report.h"
#include "trace/navigate.h"

enum { HTML_DEFAULT_STEPS = 10000, HTML_DEFAULT_PARTS = 100, HTML_ELEMENTS = 50 };

// The user's files, as [{"path", "text"}].
json_t *html_json_files(const Sources *sources);
// The whole run: its ending, its output and its outline.
json_t *html_json_run(const Program *program, Recording *recording);
// The state of `darn trace` with `steps` done. What differs from `since` is marked "changed", and
// "last" has the rows of the step before.
json_t *html_json_view(const Program *program, Recording *recording, uint64_t steps, uint64_t since,
                       const Extent *extent);

// Appends the page that talks to a server, and returns its content security policy.
const char *html_served_page(Arena *out, GString *page);
// Appends a page that holds the steps in `narrowing`, as far as time and room allow. Returns the
// last step that it holds.
uint64_t html_shared_page(GString *page, const Program *program, Recording *recording,
                          const Narrowing *narrowing);

#endif
