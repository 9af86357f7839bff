// Private to report: SARIF's ways to name a file, a part of it, and a change to it.
#ifndef DARN_REPORT_SARIF_PLACES_H
#define DARN_REPORT_SARIF_PLACES_H

#include "edit/edit.h"

#include <jansson.h>

// Each returns a new reference.

// The properties of a run that say how its places are to be read.
json_t *sarif_conventions(const Sources *sources);
// Whether the span is in a file that the user has.
bool sarif_can_place(const Sources *sources, Span span);
// A span that cannot be placed stands for the whole of the first file.
json_t *sarif_location(const Sources *sources, Span span);
// With no columns, which would say more than a hint may.
json_t *sarif_line_location(const Sources *sources, uint32_t file, uint32_t line);
// The `artifactChanges` of a fix.
json_t *sarif_changes(const Sources *sources, Patch patch);

#endif
