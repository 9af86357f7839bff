#include "base/base.h"

#include <string.h>

Bytes bytes_of(const char *text) {
  return (Bytes){text, strlen(text)};
}

Bytes bytes_slice(Bytes bytes, size_t begin, size_t end) {
  g_assert(begin <= end && end <= bytes.size);
  return (Bytes){bytes.data ? bytes.data + begin : "", end - begin};
}

bool bytes_equal(Bytes left, Bytes right) {
  return left.size == right.size && (!left.size || !memcmp(left.data, right.data, left.size));
}

bool bytes_is(Bytes bytes, const char *text) {
  return bytes_equal(bytes, bytes_of(text));
}

Bytes bytes_copy(Arena *out, Bytes bytes) {
  char *copy = arena_allocate(out, bytes.size + 1);
  if (bytes.size)
    memcpy(copy, bytes.data, bytes.size);
  return (Bytes){copy, bytes.size};
}

void bytes_append_escaped(GString *out, Bytes bytes, char quote) {
  static const char controls[] = "\a\b\f\n\r\t\v";
  static const char letters[] = "abfnrtv";
  for (size_t at = 0; at < bytes.size; at++) {
    const char *here = bytes.data + at;
    const char *control = *here ? strchr(controls, *here) : NULL;
    gunichar character = g_utf8_get_char_validated(here, (gssize)(bytes.size - at));
    bool digit_follows = at + 1 < bytes.size && g_ascii_isdigit(here[1]);
    if (control) {
      g_string_append_printf(out, "\\%c", letters[control - controls]);
    } else if (*here == quote || *here == '\\') {
      g_string_append_printf(out, "\\%c", *here);
    } else if (g_unichar_validate(character) && g_unichar_isprint(character)) {
      g_string_append_unichar(out, character);
      at += (size_t)g_unichar_to_utf8(character, NULL) - 1;
    } else {
      g_string_append_printf(out, digit_follows ? "\\%03o" : "\\%o", (unsigned char)*here);
    }
  }
}

size_t bytes_distance(Bytes left, Bytes right) {
  size_t width = right.size + 1;
  g_autofree size_t *rows = g_new0(size_t, 3 * width);
  for (size_t i = 0; i <= left.size; i++) {
    size_t *row = rows + i % 3 * width;
    const size_t *above = rows + (i + 2) % 3 * width;
    const size_t *two_above = rows + (i + 1) % 3 * width;
    for (size_t j = 0; j <= right.size; j++) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      size_t changed = above[j - 1] + (left.data[i - 1] != right.data[j - 1]);
      row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && left.data[i - 1] == right.data[j - 2] &&
          left.data[i - 2] == right.data[j - 1])
        row[j] = MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[left.size % 3 * width + right.size];
}
