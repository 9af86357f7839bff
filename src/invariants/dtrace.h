// Private to invariants: reading Daikon's format 2.0.
#ifndef DARN_INVARIANTS_DTRACE_H
#define DARN_INVARIANTS_DTRACE_H

#include "invariants/model.h"

#include <zlib.h>

// One variable of a declared point, with the value that it had last. Most values repeat, and a line
// is compared much faster than it is parsed.
typedef struct {
  const char *name; // as the file spells it
  bool is_constant; // its value is in the declaration, and not in the records
  GString *text;
  Datum datum;
} Slot;

typedef struct Declared {
  Point *point;
  GArray *slots;
  struct Declared *entry; // of an exit
  Point *first_exit;      // of the union of exits
  GPtrArray *parents;     // names
  bool is_linked;
  GHashTable *calls; // of an entry: the values of calls in progress, by nonce
  GPtrArray *stack;  // likewise, for those with none
} Declared;

typedef struct {
  Model *model;
  Diag *diag;
  GHashTable *declared; // by name
  GHashTable *booleans; // their chains, by name
  Arena *scratch;       // for one record
  bool has_comparability;
  bool has_version;
  // The file in progress.
  const char *path;
  gzFile file;
  GString *buffer;
  size_t start;
  uint64_t line_number;
  bool has_failed;
} Reader;

// The next line without its ending, valid until the next call. NULL at the end, or on failure.
char *reader_line(Reader *reader);
// Names the current line. Keeps an earlier failure, and returns false.
bool reader_fail(Reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool reader_parse_value(Reader *reader, const Term *variable, char *text, Datum *datum);

// Reads the rest of the declaration that began with `ppt NAME`.
bool declaration_read(Reader *reader, const char *name);
// Ties a point to its entry, its parents and its chains, once they have all been declared.
void declaration_link(Reader *reader, Declared *declared);
void declaration_free(void *data);
const char *declaration_unescape(Arena *out, const char *name);
// For a GArray of Datum.
void values_free(void *values);

#endif
