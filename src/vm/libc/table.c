// Finding a library function by name.
#include "vm/libc/libc.h"

#define AS_TABLE(name) libc_##name##_functions,
static const LibraryFunction *const tables[] = {LIBC_TABLES(AS_TABLE)};

// The tables are short and the common names come first, so a scan beats building an index.
const LibraryFunction *library_find(const char *name) {
  for (size_t table = 0; table < G_N_ELEMENTS(tables); table++)
    for (const LibraryFunction *row = tables[table]; row->name; row++)
      if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
        return row;
  // gcc also knows each library function as a builtin.
  return g_str_has_prefix(name, "__builtin_") ? library_find(name + strlen("__builtin_")) : NULL;
}

const char *library_nearest(const char *name) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  Bytes wanted = bytes_of(lower);
  const char *nearest = NULL;
  size_t least = wanted.size <= 2 ? 1 : wanted.size <= 6 ? 2 : 3;
  for (size_t table = 0; table < G_N_ELEMENTS(tables); table++) {
    for (const LibraryFunction *row = tables[table]; row->name; row++) {
      size_t distance = bytes_distance(wanted, bytes_of(row->name));
      if (distance < least && row->name[0] != '_') {
        least = distance;
        nearest = row->name;
      }
    }
  }
  return nearest;
}
