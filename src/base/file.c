#include "base/base.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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

// Without a byte-order mark, the wide encodings show by the NULs beside each of ASCII's characters.
static const char *wide_encoding(Bytes text) {
  if (text.size < 4)
    return bytes_is(text, "\xFF\xFE") || bytes_is(text, "\xFE\xFF") ? "UTF-16" : NULL;
  if (!memcmp(text.data, "\xFF\xFE\0\0", 4) || !memcmp(text.data, "\0\0\xFE\xFF", 4))
    return "UTF-32";
  if (!memcmp(text.data, "\xFF\xFE", 2) || !memcmp(text.data, "\xFE\xFF", 2))
    return "UTF-16";
  size_t high = text.data[0] != 0; // where the zero byte of each pair is
  for (size_t at = 0; at + 1 < MIN(text.size, 8); at += 2)
    if (text.data[at + high] ||
        !(g_ascii_isgraph(text.data[at + !high]) || g_ascii_isspace(text.data[at + !high])))
      return NULL;
  return "UTF-16";
}

bool file_check_encoding(const char *path, Bytes text, Diag *diag) {
  const char *encoding = wide_encoding(text);
  return !encoding || diag_fail(diag, DIAG_FILE, (Span){0}, "%s is saved as %s; save it as UTF-8",
                                path, encoding);
}

bool file_read_text(Arena *out, const char *path, size_t limit, Bytes *text, Diag *diag) {
  if (!file_read(out, path, limit, text, diag) || !file_check_encoding(path, *text, diag))
    return false;
  if (g_str_has_prefix(text->data, BYTE_ORDER_MARK))
    *text = bytes_slice(*text, strlen(BYTE_ORDER_MARK), text->size);
  return true;
}
