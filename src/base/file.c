#include "base/base.h"

#include <errno.h>
#include <stdio.h>

// Not g_file_get_contents, which has no limit and so never returns from /dev/zero.
bool file_read(Arena *out, const char *path, size_t limit, Bytes *bytes, Diag *diag) {
  FILE *file = fopen(path, "rbe");
  if (!file)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot read %s: %s", path, g_strerror(errno));
  g_autoptr(GString) text = g_string_new(NULL);
  char chunk[16 * 1024];
  size_t count = 0;
  while (text->len <= limit && (count = fread(chunk, 1, sizeof chunk, file)) > 0)
    g_string_append_len(text, chunk, (gssize)count);
  int error = ferror(file) ? errno : 0;
  (void)fclose(file);
  if (error)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot read %s: %s", path, g_strerror(error));
  if (text->len > limit)
    return diag_fail(diag, DIAG_SOURCE_LIMIT, (Span){0}, "%s is larger than the limit of %zu bytes",
                     path, limit);
  *bytes = bytes_copy(out, (Bytes){text->str, text->len});
  return true;
}
