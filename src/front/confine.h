// The files that a confined parse may see. Private to front.
#ifndef DARN_FRONT_CONFINE_H
#define DARN_FRONT_CONFINE_H

#include "front/front.h"

typedef struct Confinement Confinement;

// Lists the files in `confined_to` and the include folders. Fails if there are too many.
Confinement *confinement_new(const FrontOptions *options, Diag *diag);
void confinement_free(Confinement *confinement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Confinement, confinement_free)

// Where the file called `path` really is, or NULL if it is not among them. It does not look at the
// disk, so the answer says nothing of what lies outside.
const char *confinement_find(const Confinement *confinement, const char *path);
// Writes an overlay that hides all but those files and `sources`.
bool confinement_prepare(Confinement *confinement, const Sources *sources, Diag *diag);
// Its path, for clang's -ivfsoverlay.
const char *confinement_overlay(const Confinement *confinement);

#endif
