// Source to tree. The only user of libclang, which it loads on first use.
#ifndef DARN_FRONT_H
#define DARN_FRONT_H

#include "front/lexer.h"
#include "tree/tree.h"

enum { FRONT_DEFAULT_SOURCE_SIZE = 4 << 20, FRONT_DEFAULT_NESTING = 1000 };

typedef struct {
  const char *const *include_folders; // each list ends with NULL, or is NULL
  const char *const *definitions;     // NAME or NAME=VALUE
  size_t most_source_size;            // of each file, in bytes; 0 for the default
  uint32_t most_nesting;              // the depth of the tree; 0 for the default
  // For untrusted text: no file exists but darn's headers, those already in the sources and, where
  // `confined_to` names a file or a folder, the regular files in it and in the include folders. A
  // link counts only if it leads to one of those, and `confined_to` may not itself be a link.
  bool is_confined;
  const char *confined_to;
} FrontOptions;

// One for each thread.
typedef struct Front Front;

// `options` is borrowed until `front_free`.
Front *front_new(const FrontOptions *options);
void front_free(Front *front);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Front, front_free)

// Reads the files named in `paths`, which ends with NULL, as a program's units. Refuses what is
// plainly not C: a binary, C++, an encoding that darn does not read; and, if confined, a file that
// is outside.
Sources *front_read(const FrontOptions *options, const char *const *paths, Diag *diag);

// Parses and links the units. Files already in `sources` are taken from there and not from disk;
// the user's other headers are added as they are met. The program borrows `sources`. On failure it
// returns NULL and appends at least one Diag to `errors`, which may be NULL.
Program *front_parse(Front *front, Sources *sources, GArray *errors);

// One part of what clang proposes for an error: `text` in place of `span`.
typedef struct {
  Span error;
  Span span;
  char text[32];
} FrontFixit;

// The FrontFixits for the errors of the last parse.
const GArray *front_fixits(const Front *front);

typedef struct {
  const char *name;
  const char *header; // as in "stdio.h"
  bool is_everyday;   // the header is one that a first course uses
} LibraryName;

// Appends a LibraryName for all that darn's headers declare, the everyday ones first.
void front_library_names(Arena *out, GArray *names);

#endif
