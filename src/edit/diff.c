// A patch as changed lines, and as a unified diff.
#include "edit/generator.h"

#include <string.h>

enum { CONTEXT_LINES = 3 };

static size_t line_start(Bytes text, size_t offset) {
  const char *found = memrchr(text.data, '\n', offset);
  return found ? (size_t)(found + 1 - text.data) : 0;
}

static size_t line_end(Bytes text, size_t offset) {
  const char *found = memchr(text.data + offset, '\n', text.size - offset);
  return found ? (size_t)(found + 1 - text.data) : text.size;
}

static uint32_t count_lines(Bytes text) {
  uint32_t count = 0;
  for (size_t at = 0; at < text.size; at = line_end(text, at))
    count++;
  return count;
}

static Bytes first_line(Bytes text) {
  return bytes_slice(text, 0, line_end(text, 0));
}

static Bytes last_line(Bytes text) {
  return bytes_slice(text, text.size ? line_start(text, text.size - 1) : 0, text.size);
}

static void trim_unchanged(Hunk *hunk) {
  while (hunk->removed.size && bytes_equal(first_line(hunk->removed), first_line(hunk->added))) {
    size_t size = first_line(hunk->removed).size;
    hunk->removed = bytes_slice(hunk->removed, size, hunk->removed.size);
    hunk->added = bytes_slice(hunk->added, size, hunk->added.size);
    hunk->old_line++;
    hunk->new_line++;
  }
  while (hunk->removed.size && bytes_equal(last_line(hunk->removed), last_line(hunk->added))) {
    size_t size = last_line(hunk->removed).size;
    hunk->removed.size -= size;
    hunk->added.size -= size;
  }
}

// A line that one hunk adds and the very next removes has not changed.
static void join_previous(Arena *out, GArray *hunks, Hunk *hunk) {
  const Hunk *last = hunks->len ? &g_array_index(hunks, Hunk, hunks->len - 1) : NULL;
  if (!last || last->removed.data + last->removed.size != hunk->removed.data)
    return;
  g_autoptr(GString) added = g_string_new_len(last->added.data, (gssize)last->added.size);
  g_string_append_len(added, hunk->added.data, (gssize)hunk->added.size);
  *hunk = (Hunk){last->file,
                 last->old_line,
                 last->new_line,
                 {last->removed.data, last->removed.size + hunk->removed.size},
                 bytes_copy(out, (Bytes){added->str, added->len})};
  g_array_set_size(hunks, hunks->len - 1);
  trim_unchanged(hunk);
}

void patch_hunks(Arena *out, const Sources *sources, Patch patch, GArray *hunks) {
  int64_t shift = 0;
  for (uint32_t index = 0; index < patch.count;) {
    uint32_t file = patch.replacements[index].span.file;
    Bytes text = sources_file(sources, file)->text;
    shift = index && patch.replacements[index - 1].span.file == file ? shift : 0;
    size_t begin = line_start(text, patch.replacements[index].span.begin);
    size_t at = begin;
    g_autoptr(GString) added = g_string_new(NULL);
    bool is_whole = false; // the lines so far
    do {
      const Replacement *replacement = &patch.replacements[index++];
      g_string_append_len(added, text.data + at, (gssize)(replacement->span.begin - at));
      g_string_append_len(added, replacement->text.data, (gssize)replacement->text.size);
      at = replacement->span.end;
      is_whole = at > begin && text.data[at - 1] == '\n' &&
                 (!added->len || added->str[added->len - 1] == '\n');
    } while (!is_whole && index < patch.count && patch.replacements[index].span.file == file &&
             line_start(text, patch.replacements[index].span.begin) <= at);
    size_t end = is_whole ? at : line_end(text, at);
    g_string_append_len(added, text.data + at, (gssize)(end - at));
    uint32_t line = 1 + count_lines(bytes_slice(text, 0, begin));
    Hunk hunk = {file, line, (uint32_t)(line + shift), bytes_slice(text, begin, end),
                 bytes_copy(out, (Bytes){added->str, added->len})};
    trim_unchanged(&hunk);
    shift += (int64_t)count_lines(hunk.added) - count_lines(hunk.removed);
    join_previous(out, hunks, &hunk);
    Hunk *last = hunks->len ? &g_array_index(hunks, Hunk, hunks->len - 1) : NULL;
    if (last && last->file == file &&
        last->removed.data + last->removed.size == hunk.removed.data) {
      last->removed.size += hunk.removed.size;
      last->added = bytes_splice(out, last->added, last->added.size, last->added.size, hunk.added);
    } else if (hunk.removed.size || hunk.added.size) {
      g_array_append_val(hunks, hunk);
    }
  }
}

static void append_lines(GString *diff, char mark, Bytes text) {
  for (size_t at = 0; at < text.size; at = line_end(text, at)) {
    g_string_append_c(diff, mark);
    g_string_append_len(diff, text.data + at, (gssize)(line_end(text, at) - at));
  }
  if (text.size && text.data[text.size - 1] != '\n')
    g_string_append(diff, "\n\\ No newline at end of file\n");
}

// A name with unusual bytes is quoted as in C, which `patch` and git both read.
static void append_name(GString *diff, const char *mark, char side, const char *path) {
  g_autoptr(GString) escaped = g_string_new(NULL);
  while (g_str_has_prefix(path, "./") || path[0] == '/')
    path++;
  bytes_append_escaped(escaped, bytes_of(path), '"');
  const char *quote = escaped->len != strlen(path) || strchr(path, ' ') ? "\"" : "";
  g_string_append_printf(diff, "%s %s%c/%s%s\n", mark, quote, side, escaped->str, quote);
}

// Appends hunks from the first for as long as their contexts touch, and returns how many.
static guint append_group(GString *diff, Bytes text, const Hunk *hunks, guint count) {
  size_t at = (size_t)(hunks[0].removed.data - text.data);
  uint32_t before = 0;
  for (; before < CONTEXT_LINES && at; before++)
    at = line_start(text, at - 1);
  size_t begin = at;
  int64_t growth = 0;
  g_autoptr(GString) body = g_string_new(NULL);
  guint index = 0;
  for (; index < count && hunks[index].file == hunks[0].file; index++) {
    Bytes between = bytes_slice(text, at, (size_t)(hunks[index].removed.data - text.data));
    if (count_lines(between) > 2 * CONTEXT_LINES)
      break;
    append_lines(body, ' ', between);
    append_lines(body, '-', hunks[index].removed);
    append_lines(body, '+', hunks[index].added);
    at += between.size + hunks[index].removed.size;
    growth += (int64_t)count_lines(hunks[index].added) - count_lines(hunks[index].removed);
  }
  size_t end = at;
  for (int line = 0; line < CONTEXT_LINES; line++)
    end = line_end(text, end);
  append_lines(body, ' ', bytes_slice(text, at, end));
  uint32_t lines = count_lines(bytes_slice(text, begin, end));
  g_string_append_printf(diff, "@@ -%u,%u +%u,%u @@\n", hunks[0].old_line - before, lines,
                         hunks[0].new_line - before, (uint32_t)(lines + growth));
  g_string_append_len(diff, body->str, (gssize)body->len);
  return index;
}

Bytes patch_diff(Arena *out, const Sources *sources, Patch patch) {
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(Hunk));
  g_autoptr(GString) diff = g_string_new(NULL);
  patch_hunks(out, sources, patch, found);
  const Hunk *hunks = (const Hunk *)found->data;
  for (guint index = 0; index < found->len;) {
    const SourceFile *file = sources_file(sources, hunks[index].file);
    if (!index || hunks[index - 1].file != hunks[index].file) {
      append_name(diff, "---", 'a', file->path);
      append_name(diff, "+++", 'b', file->path);
    }
    index += append_group(diff, file->text, hunks + index, found->len - index);
  }
  return bytes_copy(out, (Bytes){diff->str, diff->len});
}
