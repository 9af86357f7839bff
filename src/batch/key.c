#include "batch/key.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

GChecksum *key_start(void) {
  return g_checksum_new(G_CHECKSUM_SHA256);
}

void key_add(GChecksum *sum, Bytes bytes) {
  uint64_t size = GUINT64_TO_LE(bytes.size);
  g_checksum_update(sum, (const guchar *)&size, sizeof size);
  g_checksum_update(sum, (const guchar *)bytes.data, (gssize)bytes.size);
}

void key_add_text(GChecksum *sum, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  key_add(sum, bytes_of(text));
}

BatchKey key_finish(GChecksum *sum) {
  BatchKey key;
  g_strlcpy(key.text, g_checksum_get_string(sum), sizeof key.text);
  g_checksum_free(sum);
  return key;
}

bool key_of_file(const char *path, BatchKey *key) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0)
    return false;
  GChecksum *sum = key_start();
  struct stat status;
  guchar chunk[16 * 1024];
  ssize_t size = -1;
  errno = EINVAL;
  if (!fstat(file, &status) && S_ISREG(status.st_mode))
    while ((size = read(file, chunk, sizeof chunk)) > 0)
      g_checksum_update(sum, chunk, size);
  int error = errno;
  *key = key_finish(sum);
  close(file);
  errno = error;
  return size == 0;
}

bool key_equal(const BatchKey *left, const BatchKey *right) {
  return g_str_equal(left->text, right->text);
}
