// Private to batch: which submissions there are, and what each holds.
#ifndef DARN_BATCH_SUBMISSION_H
#define DARN_BATCH_SUBMISSION_H

#include "batch/key.h"

// ---- One submission -----------------------------------------------------------------------------

typedef struct {
  const char *folder;       // that its files are named from
  const char *root;         // likewise named: all that it may read, "." or its one file
  const char *const *files; // its C files and headers; ends with NULL
  const Diag *problem;      // why it cannot be examined, or NULL
  BatchKey key;
} Submission;

// Looks through it without following a link, opening a special file or parsing anything.
Submission submission_survey(Arena *out, const Assignment *assignment, const char *path);
// In its folder: reads its units, and adds the folders of its headers to `options`.
Sources *submission_read(Arena *out, const Submission *submission, FrontOptions *options,
                         Diag *diag);
// In its folder, after a parse: fails if a header came from a folder that is litter.
bool submission_check_headers(const Sources *sources, Diag *diag);
// What systems, archivers and build tools leave behind.
bool submission_is_litter(const char *name);

// The first of `paths`, which ends with NULL, that is `folder` or lies in it; or NULL.
const char *path_find_inside(const char *folder, const char *const *paths);
// The names in a folder, in natural order; or NULL, with errno set. It stops past `most`.
GPtrArray *path_list(const char *folder, uint32_t most);

// ---- The class ----------------------------------------------------------------------------------

typedef struct {
  const char *entry; // its name in the folder of submissions
  const char *name;  // in the report
  const char *stem;  // of its files in the report
  BatchKey key;
} Member;

typedef struct {
  uint32_t count;
  Member *members; // in natural order
  BatchKey key;    // of their entries
  // The entries that are or hold the teacher's files. Ends with NULL, or is NULL.
  const char *const *passed_over;
} Roster;

// Leaves the members' keys empty. The teacher's own files are no members.
bool roster_list(Arena *out, const Assignment *assignment, const BatchRequest *request,
                 Roster *roster, Diag *diag);
// From the entries.
void roster_name(Arena *out, Roster *roster);

#endif
